//! Reads a custom form by following its family's pieces, and infers the types that it leaves out.

use spirula_base::Span;
use spirula_grammar::StorageClass;

use super::scopes::ValueName;
use super::{Parsed, Parser, Stop};
use crate::dialect::{Count, Enumeration, Family, Holds, Inherent, Piece, Role, Tie};
use crate::findings::{Checked, Fault};
use crate::ir::{Attribute, AttributeId, Draft, Type, TypeId, key, lookup};
use crate::rules;
use crate::verify::composite::indexed_part;

/// What was read of an operation so far.
#[derive(Default)]
pub struct Form {
    pub draft: Draft,
    /// Names and types come apart, and in any order.
    pub operands: Vec<(Option<ValueName>, Option<TypeId>)>,
    /// The names before `=`, and how many results each stands for.
    pub result_names: Vec<(ValueName, u32)>,
    pub result_types: Vec<TypeId>,
    storage: StorageClass,
}

impl Form {
    #[inline]
    pub fn clear(&mut self) {
        self.draft.clear();
        self.operands.clear();
        self.result_names.clear();
        self.result_types.clear();
    }

    #[inline]
    fn operand(&mut self, index: u8) -> &mut (Option<ValueName>, Option<TypeId>) {
        while self.operands.len() <= index.into() {
            self.operands.push((None, None));
        }
        &mut self.operands[usize::from(index)]
    }
}

impl Parser<'_> {
    pub fn follow(&mut self, family: &Family, pieces: &[Piece], form: &mut Form) -> Parsed {
        for piece in pieces {
            match *piece {
                Piece::Optional(inner) if self.at_start_of(inner) => {
                    self.follow(family, inner, form)?
                }
                Piece::ByHand => self.by_hand(family, form)?,
                _ => self.piece(family, piece, form)?,
            }
        }
        Ok(())
    }

    fn at_start_of(&self, pieces: &[Piece]) -> bool {
        let first = pieces.iter().find_map(|piece| match piece {
            Piece::Space => None,
            Piece::Comma => Some(b','),
            Piece::Text(text) => text.bytes().find(|&byte| byte != b' '),
            _ => Some(b'%'),
        });
        first == Some(self.peek())
    }

    /// Apart from [`follow`](Self::follow), so that nested regions do not pay for its frame.
    #[inline]
    fn piece(&mut self, family: &Family, piece: &Piece, form: &mut Form) -> Parsed {
        match *piece {
            Piece::Space | Piece::Optional(_) | Piece::ByHand => {}
            Piece::Comma => self.expect(b',')?,
            Piece::Colon => self.expect(b':')?,
            Piece::Arrow => self.expect_arrow()?,
            Piece::Text(text) => self.expect_tokens(text)?,
            Piece::Operands => self.all_operands(family, form)?,
            Piece::Operand(index) => form.operand(index).0 = Some(self.value_name()?),
            Piece::OperandsFrom(_) => {
                let mut is_due = self.peek() == b'%';
                while is_due {
                    self.next_operand(form)?;
                    is_due = self.eat(b',');
                }
            }
            Piece::TypeOf(index) => form.operand(index).1 = Some(self.ty()?),
            Piece::TypesFrom(first) => self.operand_types(form, first.into())?,
            Piece::ResultTypes if family.result.is_some_and(|it| it.count == Count::Any) => {
                self.types(&mut form.result_types)?;
            }
            Piece::ResultTypes => form.result_types.push(self.ty()?),
            Piece::FunctionType => self.operation_type(form)?,
            Piece::Storage => {
                form.storage = self.quoted_enumerant(Enumeration::StorageClass)?.into()
            }
            Piece::Pointee => self.pointee(form)?,
            Piece::Dictionary => self.optional_dictionary(form)?,
            Piece::Decorations => self.decorations(form)?,
            Piece::SymbolName => self.symbol_name(form)?,
            Piece::Successor(_) => form.draft.successors.push(self.successor()?),
            Piece::Attribute(index)
            | Piece::List(index)
            | Piece::Angled(index)
            | Piece::Quoted(index) => {
                let (start, inherent) = (self.at, family.attributes[usize::from(index)]);
                let value = self.inherent(*piece, inherent)?;
                if lookup(&form.draft.attributes, inherent.key).is_some() {
                    self.repeated_attribute(inherent.key, self.span_from(start));
                }
                form.draft.attributes.push((inherent.key, value));
            }
        }
        Ok(())
    }

    #[inline]
    pub fn next_operand(&mut self, form: &mut Form) -> Parsed {
        form.operands.push((Some(self.value_name()?), None));
        Ok(())
    }

    fn all_operands(&mut self, family: &Family, form: &mut Form) -> Parsed {
        let fewest = family.fewest_operands();
        for index in 0.. {
            if index >= fewest {
                let next = if index == 0 { b'%' } else { b',' };
                if family.operand(index).is_none() || self.peek() != next {
                    break;
                }
            }
            if index > 0 {
                self.expect(b',')?;
            }
            self.next_operand(form)?;
        }
        Ok(())
    }

    /// The types of the operands from `first` on, with commas. There may be none.
    fn operand_types(&mut self, form: &mut Form, first: usize) -> Parsed {
        let (start, values) = (self.at, form.operands.len().saturating_sub(first));
        let (mut count, mut is_due) = (0, self.at_type());
        while is_due {
            let ty = self.ty()?;
            if let Some(operand) = form.operands.get_mut(first + count) {
                operand.1 = Some(ty);
            }
            (count, is_due) = (count + 1, self.eat(b','));
        }
        self.check_type_count(values, count, start)
    }

    /// `(operand types) -> result types`
    pub fn operation_type(&mut self, form: &mut Form) -> Parsed {
        self.expect(b'(')?;
        self.operand_types(form, 0)?;
        self.expect(b')')?;
        self.result_types(&mut form.result_types)
    }

    /// The type that the first operand points to.
    fn pointee(&mut self, form: &mut Form) -> Parsed {
        let (pointee, storage) = (self.ty()?, form.storage);
        let (name, ty) = form.operand(0);
        let known = name.and_then(|name| self.known_type(name));
        *ty = known
            .filter(|&known| self.ir.pointer(known) == Some((pointee, storage)))
            .or_else(|| Some(self.ir.intern_type(Type::Pointer { pointee, storage })));
        Ok(())
    }

    #[inline]
    pub fn optional_dictionary(&mut self, form: &mut Form) -> Parsed {
        if self.peek() == b'{' { self.dictionary(&mut form.draft.attributes) } else { Ok(()) }
    }

    pub fn symbol_name(&mut self, form: &mut Form) -> Parsed {
        let name = Attribute::String(self.symbol()?);
        form.draft.attributes.push((key::SYMBOL_NAME, self.ir.intern(name)));
        Ok(())
    }

    fn decorations(&mut self, form: &mut Form) -> Parsed {
        let attributes = &mut form.draft.attributes;
        if self.eat_word("bind") {
            self.expect(b'(')?;
            attributes.push((key::DESCRIPTOR_SET, self.bare_i32()?));
            self.expect(b',')?;
            attributes.push((key::BINDING, self.bare_i32()?));
            self.expect(b')')?;
        }
        if self.eat_word("built_in") {
            self.expect(b'(')?;
            let name = Attribute::String(self.string_name()?);
            attributes.push((key::BUILT_IN, self.ir.intern(name)));
            self.expect(b')')?;
        }
        self.optional_dictionary(form)
    }

    fn inherent(&mut self, piece: Piece, inherent: Inherent) -> Parsed<AttributeId> {
        let attribute = match (piece, inherent.holds) {
            (Piece::Quoted(_), Holds::Enum(enumeration)) => {
                Attribute::Enum(enumeration, self.quoted_enumerant(enumeration)?)
            }
            (_, Holds::Enum(enumeration) | Holds::EnumConstant(enumeration)) => {
                return self.angled_enumerant(enumeration);
            }
            (Piece::List(_), holds) => {
                let holds = if holds == Holds::Symbols { Holds::Symbol } else { Holds::I32 };
                let mut items = Vec::new();
                while items.is_empty() || self.eat(b',') {
                    items.push(self.inherent(Piece::Attribute(0), Inherent { holds, ..inherent })?);
                }
                Attribute::Array(items.into())
            }
            (_, Holds::I32 | Holds::Alignment) => return self.bare_i32(),
            (_, Holds::Symbol) => Attribute::Symbol(self.symbol()?),
            (_, Holds::Type) => Attribute::Type(self.ty()?),
            _ => return self.attribute(),
        };
        Ok(self.ir.intern(attribute))
    }

    /// Supplies what a custom form leaves out, and looks its operands up.
    pub fn finish_form(&mut self, family: &Family, form: &mut Form, span: Span) -> Parsed {
        self.implied_attributes(family, form);
        if let Err(fault) = self.infer_types(family, form) {
            self.findings.add(span, *fault);
            return Err(Stop::Operation);
        }
        self.use_operands(form);
        Ok(())
    }

    #[inline]
    pub fn use_operands(&mut self, form: &mut Form) {
        for operand in &form.operands {
            if let (Some(name), Some(ty)) = *operand {
                form.draft.operands.push(self.use_value(name, ty));
            }
        }
    }

    fn implied_attributes(&mut self, family: &Family, form: &mut Form) {
        for inherent in family.attributes.iter().filter(|inherent| inherent.required) {
            if lookup(&form.draft.attributes, inherent.key).is_some() {
                continue;
            }
            let attribute = match (inherent.holds, family.role) {
                (Holds::Symbols | Holds::I32Array, _) => Attribute::Array(Box::default()),
                (Holds::Enum(enumeration), Role::Variable) => {
                    let pointer = self.ir.pointer(form.result_types[0]);
                    Attribute::Enum(enumeration, pointer.map_or(0, |(_, storage)| storage.0))
                }
                (Holds::Enum(enumeration), Role::Selection | Role::Loop) => {
                    Attribute::Enum(enumeration, 0)
                }
                _ => continue,
            };
            form.draft.attributes.push((inherent.key, self.ir.intern(attribute)));
        }
    }

    fn infer_types(&mut self, family: &Family, form: &mut Form) -> Checked {
        for index in 0..form.operands.len() {
            if let (None, Some(slot)) = (form.operands[index].1, family.operand(index)) {
                form.operands[index].1 = Some(self.tied_type(slot.tie, form)?);
            }
        }
        if let Some(slot) = family.result.filter(|slot| slot.count == Count::One)
            && form.result_types.is_empty()
        {
            let ty = self.tied_type(slot.tie, form)?;
            form.result_types.push(ty);
        }
        Ok(())
    }

    fn tied_type(&mut self, tie: Tie, form: &Form) -> Checked<TypeId> {
        let operand = |index: u8| form.operands.get(usize::from(index)).and_then(|it| it.1);
        let source = match tie {
            Tie::Operand(index) => operand(index),
            Tie::Result | Tie::ResultPointee | Tie::ResultMember => {
                form.result_types.first().copied()
            }
            _ => operand(0),
        };
        let source = source.unwrap_or(TypeId::NONE);
        let ir = &mut self.ir;
        let (ty, needed) = match tie {
            Tie::Free | Tie::Operand(_) | Tie::Result => return Ok(source),
            Tie::Bool => return Ok(TypeId::BOOL),
            Tie::I32 => return Ok(TypeId::I32),
            Tie::Component => return Ok(ir.component(source)),
            Tie::Comparison => {
                let Some(length) = ir.vector_length(source) else { return Ok(TypeId::BOOL) };
                return Ok(ir.intern_type(Type::Vector { element: TypeId::BOOL, length }));
            }
            Tie::Extracted => {
                let indices = lookup(&form.draft.attributes, key::INDICES);
                return indexed_part(ir, source, indices.map_or(&[], |it| ir.items(it)));
            }
            Tie::Pointee | Tie::ResultPointee => (ir.pointee(source), "a pointer"),
            Tie::ResultMember => {
                (ir.struct_body(source).and_then(|_| ir.part_type(source, 0)), "a struct")
            }
            Tie::Image => match ir[source] {
                Type::SampledImage(image) => return Ok(image),
                _ => (None, "a sampled image"),
            },
        };
        ty.ok_or_else(|| {
            let message = format!("expected {needed}, found `{}`", self.show(source));
            Fault::new(rules::OPERAND_TYPE, message)
        })
    }
}
