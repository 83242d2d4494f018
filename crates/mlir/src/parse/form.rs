//! Reads a custom form by following its family's pieces, and infers the types that it leaves out.

use spirula_base::Span;
use spirula_grammar::StorageClass;

use super::scopes::ValueName;
use super::{Parsed, Parser};
use crate::dialect::{Count, Enumeration, Family, Holds, Inherent, Piece, Role, Tie};
use crate::findings::{Checked, Fault};
use crate::ir::{Attribute, AttributeId, Draft, Type, TypeId, key, lookup};
use crate::rules;
use crate::verify::composite::indexed_part;

/// What was read of an operation so far.
#[derive(Default)]
pub struct Form<'a> {
    pub draft: Draft,
    /// Names and types come apart, and in any order.
    pub operands: Vec<(Option<ValueName<'a>>, Option<TypeId>)>,
    pub result_types: Vec<TypeId>,
    storage: StorageClass,
}

impl<'a> Form<'a> {
    /// The draft is emptied when its operation is made.
    pub fn clear(&mut self) {
        self.operands.clear();
        self.result_types.clear();
    }

    fn operand(&mut self, index: usize) -> &mut (Option<ValueName<'a>>, Option<TypeId>) {
        while self.operands.len() <= index {
            self.operands.push((None, None));
        }
        &mut self.operands[index]
    }
}

impl<'a> Parser<'a> {
    pub fn follow(&mut self, family: &Family, pieces: &[Piece], form: &mut Form<'a>) -> Parsed {
        for &piece in pieces {
            match piece {
                Piece::Text(" ") => {}
                Piece::Text(text) => self.expect_tokens(text)?,
                Piece::Optional(inner) if self.at_start_of(inner) => {
                    self.follow(family, inner, form)?
                }
                Piece::Optional(_) => {}
                Piece::ByHand => self.by_hand(family, form)?,
                _ => self.piece(family, piece, form)?,
            }
        }
        Ok(())
    }

    fn at_start_of(&self, pieces: &[Piece]) -> bool {
        let first = pieces.iter().find_map(|piece| match piece {
            Piece::Text(text) => text.bytes().find(|&byte| byte != b' '),
            _ => Some(b'%'),
        });
        first == Some(self.peek())
    }

    fn piece(&mut self, family: &Family, piece: Piece, form: &mut Form<'a>) -> Parsed {
        let start = self.at;
        match piece {
            Piece::Operands => self.all_operands(family, form)?,
            Piece::Operand(index) => form.operand(index.into()).0 = Some(self.value_name()?),
            Piece::OperandsFrom(_) if self.peek() == b'%' => loop {
                form.operands.push((Some(self.value_name()?), None));
                if !self.eat(b',') {
                    break;
                }
            },
            Piece::TypeOf(index) => form.operand(index.into()).1 = Some(self.ty()?),
            Piece::TypesFrom(first) => {
                let mut types = smallvec::SmallVec::<[_; 8]>::new();
                if self.at_type() {
                    self.types(&mut types)?;
                }
                self.give_types(form, first.into(), &types, start)?;
            }
            Piece::ResultTypes if family.result.is_some_and(|it| it.count == Count::Any) => {
                self.types(&mut form.result_types)?;
            }
            Piece::ResultTypes => form.result_types.push(self.ty()?),
            Piece::FunctionType => {
                let (inputs, results) = self.function_type()?;
                self.give_types(form, 0, &inputs, start)?;
                form.result_types.extend(results);
            }
            Piece::Storage => {
                form.storage = self.quoted_enumerant(Enumeration::StorageClass)?.into()
            }
            Piece::Pointee => {
                let pointer = Type::Pointer { pointee: self.ty()?, storage: form.storage };
                form.operand(0).1 = Some(self.ir.intern_type(pointer));
            }
            Piece::Dictionary => self.optional_dictionary(form)?,
            Piece::Decorations => self.decorations(form)?,
            Piece::SymbolName => self.symbol_name(form)?,
            Piece::Successor(_) => form.draft.successors.push(self.successor()?),
            Piece::Attribute(index)
            | Piece::List(index)
            | Piece::Angled(index)
            | Piece::Quoted(index) => {
                let inherent = family.attributes[usize::from(index)];
                form.draft.attributes.push((inherent.key, self.inherent(piece, inherent)?));
            }
            Piece::OperandsFrom(_) | Piece::Text(_) | Piece::Optional(_) | Piece::ByHand => {}
        }
        Ok(())
    }

    fn all_operands(&mut self, family: &Family, form: &mut Form<'a>) -> Parsed {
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
            form.operands.push((Some(self.value_name()?), None));
        }
        Ok(())
    }

    fn give_types(
        &mut self,
        form: &mut Form,
        first: usize,
        types: &[TypeId],
        start: usize,
    ) -> Parsed {
        self.check_type_count(form.operands.len().saturating_sub(first), types.len(), start)?;
        for (operand, &ty) in form.operands.iter_mut().skip(first).zip(types) {
            operand.1 = Some(ty);
        }
        Ok(())
    }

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
    pub fn finish_form(&mut self, family: &Family, form: &mut Form<'a>, span: Span) -> Parsed {
        self.implied_attributes(family, form);
        if let Err(fault) = self.infer_types(family, form) {
            self.findings.add(span, *fault);
            return Err(super::Stop);
        }
        for operand in &form.operands {
            if let (Some(name), Some(ty)) = *operand {
                form.draft.operands.push(self.use_value(name, ty));
            }
        }
        Ok(())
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
