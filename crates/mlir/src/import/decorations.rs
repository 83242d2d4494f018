//! Names and decorations. Decorations become attributes, or parts of a struct type.

use std::collections::BTreeMap;

use spirula_grammar::{Decoration, Op, OperandKind};
use spirula_spirv::{Id, Inst};

use super::Importer;
use crate::dialect::decoration::{self, implies_block, is_block};
use crate::dialect::{Enumeration, Record};
use crate::findings::{Checked, require};
use crate::ir::{Attribute, AttributeId, Named, TypeDecoration, TypeId, key, lookup};
use crate::limits;

/// The argument of a decorating instruction that is its decoration.
fn decoration_index(inst: Inst) -> usize {
    match inst.op() {
        Op::MemberDecorate | Op::MemberDecorateString | Op::MemberDecorateIdEXT => 2,
        _ => 1,
    }
}

fn decoration_of(inst: Inst) -> Decoration {
    inst.arg(decoration_index(inst))
}

impl<'m> Importer<'m> {
    /// Collects the names and decorations of all ids, and what later instructions need of them.
    pub fn annotations(&mut self) -> Checked {
        let mut applied = 0;
        for inst in self.module.insts() {
            let target = inst.id(0);
            match inst.op() {
                Op::Name if !inst.string(1).is_empty() => {
                    self.names.insert(target, self.ir.names.intern(&inst.string(1)));
                }
                Op::Decorate | Op::DecorateId | Op::DecorateString => {
                    self.note((target, None), &[inst])
                }
                Op::MemberDecorate | Op::MemberDecorateString | Op::MemberDecorateIdEXT => {
                    self.note((target, inst.try_arg(1)), &[inst]);
                }
                Op::GroupDecorate | Op::GroupMemberDecorate => {
                    self.apply_group(inst, &mut applied)?;
                }
                Op::ExtInst | Op::ExtInstWithForwardRefsKHR => {
                    let is_void = |id: &Id| {
                        let ty = self.module.definition(*id).and_then(|it| it.result_type());
                        ty.and_then(|ty| self.module.definition(ty))
                            .is_some_and(|it| it.op() == Op::TypeVoid)
                    };
                    self.used_voids.extend(inst.ids().map(|(_, id)| id).filter(is_void));
                }
                Op::TypeForwardPointer => {
                    self.types
                        .recursive
                        .extend(self.module.definition(target).map(|pointer| pointer.id(1)));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Gives a group's decorations to its targets. `applied` counts those of all groups.
    fn apply_group(&mut self, inst: Inst, applied: &mut usize) -> Checked {
        self.current = inst.index();
        let places = inst.args_from(1).chunks(if inst.op() == Op::GroupDecorate { 1 } else { 2 });
        let Some(group) = self.decorations.get(&(inst.id(0), None)).filter(|_| places.len() > 0)
        else {
            return Ok(());
        };
        *applied += group.len() * places.len();
        let most = limits::GROUP_DECORATIONS;
        require!(*applied <= most, LIMIT, "groups apply more than {most} decorations");
        let group = group.clone();
        for place in places.filter(|place| Id(place[0]) != inst.id(0)) {
            self.note((Id(place[0]), place.get(1).copied()), &group);
        }
        Ok(())
    }

    /// Export adds `Block` to the structs in buffers, but not under our own spelling. So a module
    /// that it would change needs that spelling. Only the types that were imported count.
    pub fn missing_blocks(&mut self, globals: &[Inst]) {
        let ir = &self.ir;
        let imported = |id: Option<Id>| self.types.known.get(&id?).copied();
        let has_blocks = self.types.known.values().any(|&ty| is_block(ir, ty));
        let changed = globals.iter().find(|inst| {
            let ty = match inst.op() {
                Op::Variable => imported(inst.result_type()),
                _ => imported(inst.result()).filter(|_| !has_blocks),
            };
            ty.and_then(|ty| ir.pointer(ty)).is_some_and(|(pointee, storage)| {
                implies_block(storage)
                    && ir.struct_body(pointee).is_some()
                    && !is_block(ir, pointee)
            })
        });
        self.first_own_use = self.first_own_use.or(changed.map(Inst::index));
    }

    fn note(&mut self, place: (Id, Option<u32>), decorations: &[Inst<'m>]) {
        self.decorations.entry(place).or_default().extend(decorations);
    }

    pub fn decorations_at(&self, id: Id, member: Option<u32>) -> Vec<(Decoration, Inst<'m>)> {
        let all = self.decorations.get(&(id, member)).into_iter().flatten();
        all.map(|&inst| (decoration_of(inst), inst)).collect()
    }

    pub fn has_decoration_with_ids(&self, id: Id) -> bool {
        self.decorations.get(&(id, None)).into_iter().flatten().any(|inst| inst.ids().count() > 1)
    }

    pub fn type_decorations(
        &mut self,
        id: Id,
        member: Option<u32>,
    ) -> Checked<Vec<TypeDecoration>> {
        let mut list = Vec::new();
        for (decoration, inst) in self.decorations_at(id, member) {
            self.enumerant(Enumeration::Decoration, decoration.0);
            let value = match inst.args_from(decoration_index(inst) + 1) {
                [] => None,
                &[word]
                    if inst.ids().count() == 1
                        && inst.kinds().last() != Some(&OperandKind::LiteralString) =>
                {
                    Some(self.ir.intern_scalar(TypeId::I64, word.into()))
                }
                _ => Some(self.own_parameters(inst)?),
            };
            list.push((decoration, value));
        }
        Ok(list)
    }

    pub fn decoration_attributes(&mut self, id: Id) -> Checked<Vec<Named>> {
        let (mut attributes, mut repeats) = (Vec::new(), Vec::new());
        // MLIR lists all cache controls of a kind in one attribute.
        let mut lists = BTreeMap::<_, Vec<_>>::new();
        for (decoration, inst) in self.decorations_at(id, None) {
            let (name, value) = self.decoration_attribute(decoration, inst)?;
            match lookup(&attributes, name) {
                _ if is_cache_control(decoration) => {
                    lists.entry(name).or_default().extend(self.ir.items(value));
                }
                None => attributes.push((name, value)),
                Some(earlier) => repeats.extend((earlier != value).then_some((name, value))),
            }
        }
        for (name, items) in lists {
            attributes.push((name, self.ir.intern(Attribute::Array(items.into()))));
        }
        attributes.extend(self.own_decorations(repeats));
        Ok(attributes)
    }

    /// The attribute that lists the decorations for which there is no other place.
    fn own_decorations(&mut self, decorations: Vec<Named>) -> Option<Named> {
        self.own_spelling_if(!decorations.is_empty());
        let items: Box<[_]> =
            decorations.into_iter().map(|entry| self.ir.intern_dictionary(vec![entry])).collect();
        (!items.is_empty()).then(|| (key::OWN_DECORATIONS, self.ir.intern(Attribute::Array(items))))
    }

    /// MLIR has room for one decoration of a parameter, and demands the one about aliasing.
    pub fn parameter_attributes(&mut self, id: Id) -> Checked<Vec<Named>> {
        use Decoration as D;
        let mut decorations = self.decorations_at(id, None);
        decorations.sort_by_key(|it| {
            !matches!(it.0, D::Aliased | D::Restrict | D::AliasedPointer | D::RestrictPointer)
        });
        let mut attributes = Vec::new();
        if let Some(position) = decorations.iter().position(|it| it.1.args().len() == 2) {
            let decoration = decorations.remove(position).0;
            attributes.push((
                key::DECORATION,
                self.enum_attribute(Enumeration::Decoration, decoration.0),
            ));
        }
        let others = decorations
            .into_iter()
            .map(|(decoration, inst)| self.decoration_attribute(decoration, inst));
        let others = others.collect::<Checked<_>>()?;
        attributes.extend(self.own_decorations(others));
        Ok(attributes)
    }

    fn decoration_attribute(&mut self, decoration: Decoration, inst: Inst<'m>) -> Checked<Named> {
        self.enumerant(Enumeration::Decoration, decoration.0);
        let name =
            self.ir.names.intern(&decoration::attribute_name(decoration).unwrap_or_default());
        let first = decoration_index(inst) + 1;
        let value = match (decoration, inst.args_from(first)) {
            (_, []) => self.ir.intern(Attribute::Unit),
            (Decoration::BuiltIn, &[built_in]) => {
                self.enumerant(Enumeration::BuiltIn, built_in);
                self.ir.intern_string(Enumeration::BuiltIn.name(built_in).unwrap_or_default())
            }
            (Decoration::FPFastMathMode, &[mode]) => {
                self.enum_attribute(Enumeration::FastMathMode, mode)
            }
            (Decoration::FPRoundingMode, &[mode]) => {
                self.enum_attribute(Enumeration::RoundingMode, mode)
            }
            (Decoration::LinkageAttributes, &[.., kind]) => {
                let name = self.ir.intern_string(&inst.string(first));
                self.record(Record::Linkage, name, Enumeration::LinkageType, kind)
            }
            (_, &[level, control]) if is_cache_control(decoration) => {
                let level = self.ir.intern_i32(level);
                let (record, enumeration) = match decoration {
                    Decoration::CacheControlLoadINTEL => {
                        (Record::CacheControlLoad, Enumeration::LoadCacheControl)
                    }
                    _ => (Record::CacheControlStore, Enumeration::StoreCacheControl),
                };
                let record = self.record(record, level, enumeration, control);
                self.ir.intern(Attribute::Array([record].into()))
            }
            (_, &[word]) if inst.kinds().last() == Some(&OperandKind::LiteralInteger) => {
                self.ir.intern_i32(word)
            }
            _ => self.own_parameters(inst)?,
        };
        Ok((name, value))
    }

    fn record(
        &mut self,
        record: Record,
        first: AttributeId,
        enumeration: Enumeration,
        value: u32,
    ) -> AttributeId {
        let fields = [Some(first), Some(self.enum_attribute(enumeration, value))];
        self.ir.intern(Attribute::Record(record, fields.into()))
    }

    fn own_parameters(&mut self, inst: Inst<'m>) -> Checked<AttributeId> {
        self.own_spelling_if(true);
        let items =
            self.own_operands(inst, inst.first_argument() + decoration_index(inst) + 1, None)?;
        Ok(self.ir.intern(Attribute::Array(items.into())))
    }
}

fn is_cache_control(decoration: Decoration) -> bool {
    matches!(decoration, Decoration::CacheControlLoadINTEL | Decoration::CacheControlStoreINTEL)
}
