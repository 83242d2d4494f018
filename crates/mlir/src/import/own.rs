//! Our own spelling of instructions and their operands.

use spirula_grammar::{Category, Op, OperandKind};
use spirula_spirv::{Id, Inst, binary};

use super::Importer;
use super::globals::is_on_demand;
use crate::dialect::{Kind, is_type};
use crate::findings::{Checked, fail};
use crate::ir::{Attribute, AttributeId, Draft, OperationId, TypeId, ValueId, key};

impl<'m> Importer<'m> {
    pub fn own_kind(&mut self, op: Op) -> Kind {
        self.own_spelling_if(true);
        *self.own_kinds.entry(op).or_insert_with(|| Kind::own(&mut self.ir.names, op))
    }

    /// The opcode to spell an instruction with. Export declares types and constants before their
    /// first use, and an instruction that says it refers forward must do so.
    pub fn own_op(&self, inst: Inst) -> Op {
        let stays_later = |(_, id)| {
            let later = self.module.definition(id).filter(|it| it.index() >= inst.index());
            later.is_some_and(|it| !is_type(it.op()) && !is_on_demand(it.op()))
        };
        match inst.op() {
            Op::ExtInstWithForwardRefsKHR if !inst.ids().any(stays_later) => Op::ExtInst,
            op => op,
        }
    }

    /// A decoration as an operation, for a value or a type that has no room for attributes.
    pub fn own_decoration(
        &mut self,
        inst: Inst<'m>,
        target: Attribute,
        value: Option<ValueId>,
    ) -> Checked<OperationId> {
        let mut items = vec![self.ir.intern(target)];
        items.extend(self.own_operands(inst, inst.first_argument() + 1, None)?);
        let attributes = vec![(key::OWN_OPERANDS, self.ir.intern(Attribute::Array(items.into())))];
        let kind = self.own_kind(inst.op());
        let operands = value.into_iter().collect();
        Ok(self.create(kind, Draft { attributes, operands, ..Draft::default() }))
    }

    /// Fills a draft with an instruction's arguments, in our own spelling.
    pub fn own_attributes(
        &mut self,
        inst: Inst<'m>,
        draft: &mut Draft,
        has_values: bool,
    ) -> Checked {
        let mut first = inst.first_argument();
        let is_extended = matches!(inst.op(), Op::ExtInst | Op::ExtInstWithForwardRefsKHR);
        if is_extended {
            let set = self.definition(inst.id(0))?.string(0);
            draft.attributes.push((key::OWN_SET, self.ir.intern_string(&set)));
            first += 1;
        }
        if is_extended || inst.op() == Op::SpecConstantOp {
            let instruction = match inst.inner_grammar() {
                Some(grammar) => self.ir.intern_string(grammar.name()),
                None => self.ir.intern_i32(inst.words()[first]),
            };
            draft.attributes.push((key::OWN_INSTRUCTION, instruction));
            first += 1;
        }
        let items = self.own_operands(inst, first, has_values.then_some(&mut draft.operands))?;
        if items.len() != draft.operands.len() {
            draft
                .attributes
                .push((key::OWN_OPERANDS, self.ir.intern(Attribute::Array(items.into()))));
        }
        Ok(())
    }

    /// One item for each operand from the word `first` on. With `values`, an id that is a value
    /// goes there, and leaves `unit`.
    pub fn own_operands(
        &mut self,
        inst: Inst<'m>,
        first: usize,
        mut values: Option<&mut Vec<ValueId>>,
    ) -> Checked<Vec<AttributeId>> {
        let mut items = Vec::new();
        for operand in inst.operands().filter(|operand| operand.word >= first) {
            match (operand.id(), operand.kind.category()) {
                (Some(id), _) => items.push(self.own_id(inst.op(), id, values.as_deref_mut())?),
                _ if operand.kind == OperandKind::LiteralString => {
                    items.push(self.ir.intern_string(&binary::string(operand.words)));
                }
                (_, Category::ValueEnum | Category::BitEnum) => {
                    items.push(
                        self.ir.intern(Attribute::OwnEnumerant(operand.kind, operand.words[0])),
                    );
                }
                _ => items.extend(
                    operand
                        .words
                        .iter()
                        .map(|&word| self.ir.intern_scalar(TypeId::I64, word.into())),
                ),
            }
        }
        Ok(items)
    }

    fn own_id(
        &mut self,
        user: Op,
        id: Id,
        values: Option<&mut Vec<ValueId>>,
    ) -> Checked<AttributeId> {
        let definition = self.definition(id)?;
        // All other values so far have become symbols.
        let is_local = definition.index() < self.current
            && !is_on_demand(definition.op())
            && !self.declared.contains(&id);
        let attribute = match (definition.op(), values) {
            (op, _) if is_type(op) => Attribute::Type(self.ty(id)?),
            (Op::String, _) => Attribute::OwnString(self.ir.names.intern(&definition.string(0))),
            (Op::Label, _) if matches!(user, Op::SelectionMerge | Op::LoopMerge) => {
                Attribute::OwnLabel(id.0)
            }
            (op @ (Op::Label | Op::ExtInstImport | Op::DecorationGroup), _) => {
                fail!(IMPORT, "`{id}` is an `{op}`, which this operand cannot be in the dialect")
            }
            (Op::Function | Op::GraphARM, _) => return self.reference(id),
            // What has no value, such as a debug scope, is referred to by name.
            _ if self.declared.contains(&id) && self.result_type(definition)? == TypeId::NONE => {
                return self.reference(id);
            }
            (_, Some(values)) => {
                values.push(self.value(id)?);
                Attribute::Unit
            }
            (_, None) => match self.constant(id)? {
                Some((value, ty)) => Attribute::OwnConstant { value, ty },
                None if is_local => {
                    fail!(IMPORT, "`{id}` belongs to a function, and cannot be named outside it")
                }
                None => return self.reference(id),
            },
        };
        Ok(self.ir.intern(attribute))
    }
}
