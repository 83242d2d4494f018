//! Decorations, from attributes. They are worked out before their target is declared, because
//! the constants among their parameters must come before it.

use spirula_grammar::{Category, Decoration, Enum, Op, OperandKind};
use spirula_spirv::Id;
use spirula_spirv::builder::{OperandList, Section};

use super::Exporter;
use crate::dialect::{Enumeration, Record, Role, decoration};
use crate::findings::{Checked, fail, require};
use crate::ir::{Attribute, AttributeId, Name, Named, OperationId, TypeDecoration, key};

pub type Decorations = Vec<(Decoration, OperandList)>;

impl Exporter<'_> {
    pub fn decorations_of(&mut self, operation: OperationId) -> Checked<Decorations> {
        let ir = self.ir;
        let family = ir[operation].family;
        self.decorations(ir.attributes(operation), |name| match name {
            key::LOCATION | key::BINDING | key::DESCRIPTOR_SET | key::LINKAGE | key::SPEC_ID => {
                true
            }
            key::SYMBOL_VISIBILITY => false,
            key::SYMBOL_NAME
            | key::TYPE
            | key::OWN_OPERANDS
            | key::OWN_SET
            | key::OWN_INSTRUCTION
                if family.role.is_own() =>
            {
                false
            }
            // Passes leave all sorts of notes on functions.
            _ if family.role == Role::Function => {
                decoration::from_attribute_name(ir.names.text(name)).is_some()
            }
            _ => !family.is_inherent(name),
        })
    }

    /// The decorations among the attributes that `takes` accepts.
    pub fn decorations(
        &mut self,
        entries: &[Named],
        takes: impl Fn(Name) -> bool,
    ) -> Checked<Decorations> {
        let ir = self.ir;
        let mut list = Vec::new();
        for &(name, value) in entries {
            if name == key::OWN_DECORATIONS {
                for &(name, value) in ir.items(value).iter().flat_map(|&more| ir.entries(more)) {
                    self.named_decoration(name, value, &mut list)?;
                }
            } else if name == key::DECORATION {
                list.extend(ir.word(value).map(|word| (Decoration(word), OperandList::default())));
            } else if takes(name) && !ir.names.text(name).contains('.') {
                self.named_decoration(name, value, &mut list)?;
            }
        }
        Ok(list)
    }

    fn named_decoration(
        &mut self,
        name: Name,
        value: AttributeId,
        list: &mut Decorations,
    ) -> Checked {
        let ir = self.ir;
        let name = ir.names.text(name);
        let Some(decoration) = decoration::from_attribute_name(name) else {
            fail!(
                EXPORT,
                "the attribute `{name}` is no decoration; give it a dialect prefix to have it ignored"
            );
        };
        let is_cache_control = |item: &AttributeId| {
            matches!(
                ir[*item],
                Attribute::Record(Record::CacheControlLoad | Record::CacheControlStore, _)
            )
        };
        let values = match ir.items(value) {
            items if items.first().is_some_and(is_cache_control) => items,
            _ => &[value],
        };
        for &value in values {
            list.push((decoration, self.parameters(decoration, Some(value))?));
        }
        Ok(())
    }

    pub fn type_decorations(&mut self, list: &[TypeDecoration]) -> Checked<Decorations> {
        list.iter()
            .map(|&(decoration, value)| Ok((decoration, self.parameters(decoration, value)?)))
            .collect()
    }

    pub fn own_type_decorations(
        &mut self,
        dictionary: Option<AttributeId>,
    ) -> Checked<Decorations> {
        self.decorations(dictionary.map_or(&[], |it| self.ir.entries(it)), |_| true)
    }

    fn parameters(
        &mut self,
        decoration: Decoration,
        value: Option<AttributeId>,
    ) -> Checked<OperandList> {
        let ir = self.ir;
        let mut operands = OperandList::default();
        let value = value.filter(|&value| ir[value] != Attribute::Unit);
        let needs_value = decoration.info().is_some_and(|info| !info.parameters().is_empty());
        let verdict = if needs_value { "needs a value" } else { "takes no value" };
        require!(value.is_some() == needs_value, EXPORT, "the decoration `{decoration}` {verdict}");
        let Some(value) = value else { return Ok(operands) };
        let items = match &ir[value] {
            Attribute::String(name) if decoration == Decoration::BuiltIn => {
                let name = ir.names.text(*name);
                let built_in =
                    Enumeration::BuiltIn.value(name).or(Enumeration::BuiltIn.own_value(name));
                let Some(built_in) = built_in else {
                    fail!(EXPORT, "SPIR-V has no built-in `{name}`")
                };
                operands.literal(built_in);
                return Ok(operands);
            }
            Attribute::Record(_, fields) => fields.iter().flatten().copied().collect(),
            Attribute::Array(items) => items.to_vec(),
            _ => vec![value],
        };
        self.own_operands(&items, &[], &mut operands)?;
        Ok(operands)
    }

    /// Decorates an id, or one of its members.
    pub fn decorate(&mut self, target: Id, member: Option<u32>, decorations: Decorations) {
        for (decoration, operands) in decorations {
            let first =
                decoration.info().and_then(|info| info.parameters().first()).map(|it| it.kind);
            let (whole, part) = match first {
                Some(kind) if kind.category() == Category::Id => {
                    (Op::DecorateId, Op::MemberDecorateIdEXT)
                }
                Some(OperandKind::LiteralString) if decoration != Decoration::LinkageAttributes => {
                    (Op::DecorateString, Op::MemberDecorateString)
                }
                _ => (Op::Decorate, Op::MemberDecorate),
            };
            let op = if member.is_some() { part } else { whole };
            self.builder
                .section(Section::Annotations)
                .push(op, (target, member, decoration, operands));
        }
    }
}
