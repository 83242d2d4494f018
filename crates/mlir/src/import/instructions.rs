//! The instructions inside a block: as MLIR's operations if those verify, and else as our own.

use spirula_grammar::{Category, MemoryAccess, Op};
use spirula_spirv::{Id, Inst};

use super::Importer;
use crate::dialect::{Enumeration, Holds, Inherent, Kind, Opcode};
use crate::findings::Checked;
use crate::ir::{Attribute, AttributeId, Draft, OperationId, TypeId};

/// The memory accesses that bring no operand, or one that MLIR has an attribute for.
const PLAIN_ACCESS: MemoryAccess = MemoryAccess::Volatile
    .union(MemoryAccess::Aligned)
    .union(MemoryAccess::Nontemporal)
    .union(MemoryAccess::NonPrivatePointer);

fn is_id(inst: Inst, argument: usize) -> bool {
    inst.kinds()
        .get(inst.first_argument() + argument)
        .is_some_and(|kind| kind.category() == Category::Id)
}

impl<'m> Importer<'m> {
    pub fn append(&mut self, kind: Kind, draft: Draft) -> OperationId {
        let operation = self.create(kind, draft);
        self.ir.append(self.body.block, operation);
        operation
    }

    /// Imports an instruction that has no successors.
    pub fn instruction(&mut self, inst: Inst<'m>) -> Checked {
        self.current = inst.index();
        if inst.op() == Op::Undef || self.drops(inst) {
            return Ok(());
        }
        let ty = self.result_type(inst)?;
        let is_value =
            ty != TypeId::NONE || inst.result().is_some_and(|id| self.used_voids.contains(&id));
        let result = is_value.then(|| self.ir.new_value(ty));
        let decorations =
            inst.result().map(|id| self.decoration_attributes(id)).transpose()?.unwrap_or_default();
        let finish = |mut draft: Draft| {
            draft.results.extend(result);
            draft.attributes.extend(&decorations);
            draft
        };
        let mlir = self.or_undo(|importer| {
            let Some((kind, first)) = importer.mlir_kind(inst) else { return Ok(None) };
            let Some(draft) = importer.mlir_parts(kind, inst, first)? else { return Ok(None) };
            // The decoration `Alignment` has the name of a load's own attribute.
            if decorations.iter().any(|&(name, _)| kind.family.is_inherent(name)) {
                return Ok(None);
            }
            let operation = importer.append(kind, finish(draft));
            Ok(importer.verifies(operation, importer.body.function).then_some(()))
        })?;
        if mlir.is_none() {
            let mut draft = Draft::default();
            self.own_attributes(inst, &mut draft, true)?;
            // Structs without names that differ only in their ids have become one type.
            let is_plain_copy =
                inst.op() == Op::CopyLogical && self.ir.types_of(&draft.operands).eq([ty]);
            let kind =
                self.own_kind(if is_plain_copy { Op::CopyObject } else { self.own_op(inst) });
            self.append(kind, finish(draft));
        }
        self.body.values.extend(inst.result().zip(result));
        Ok(())
    }

    /// MLIR's operation for an instruction, and the first argument that is that operation's.
    fn mlir_kind(&self, inst: Inst) -> Option<(Kind, usize)> {
        let (opcode, first) = match inst.op() {
            Op::ExtInst => (Opcode::Extended(inst.ext_set()?, inst.arg(1)), 2),
            op => (Opcode::Core(op), 0),
        };
        Some((*self.kinds_by_opcode.get(&opcode)?, first))
    }

    /// Sorts the arguments from `first` on into operands and attributes, as the family says.
    pub fn mlir_parts(
        &mut self,
        kind: Kind,
        inst: Inst<'m>,
        first: usize,
    ) -> Checked<Option<Draft>> {
        let mut draft = Draft::default();
        // That cast repeats its result's storage class.
        let end = inst.args().len() - usize::from(inst.op() == Op::GenericCastToPtrExplicit);
        let mut attributes = kind.family.attributes.iter().peekable();
        let mut at = first;
        while at < end {
            let Some(&inherent) =
                attributes.next_if(|it| usize::from(it.position) <= draft.operands.len())
            else {
                if !is_id(inst, at) {
                    return Ok(None);
                }
                draft.operands.push(self.value(inst.id(at))?);
                at += 1;
                continue;
            };
            if inherent.holds == Holds::Alignment
                && !MemoryAccess(inst.arg(at - 1)).contains(MemoryAccess::Aligned)
            {
                continue;
            }
            let Some(value) = self.inherent(inherent, inst, at)? else { return Ok(None) };
            draft.attributes.push((inherent.key, value));
            at = if inherent.holds == Holds::I32Array { end } else { at + 1 };
        }
        Ok(Some(draft))
    }

    fn inherent(
        &mut self,
        inherent: Inherent,
        inst: Inst,
        at: usize,
    ) -> Checked<Option<AttributeId>> {
        let word: u32 = inst.arg(at);
        let known = |enumeration: Enumeration, value| {
            enumeration.knows(value).then_some(Attribute::Enum(enumeration, value))
        };
        let attribute = match inherent.holds {
            Holds::Enum(Enumeration::MemoryAccess) if !PLAIN_ACCESS.contains(word.into()) => None,
            Holds::Enum(enumeration) => known(enumeration, word),
            Holds::EnumConstant(enumeration) => {
                self.number(Id(word)).and_then(|value| known(enumeration, value))
            }
            Holds::Alignment | Holds::I32 => return Ok(Some(self.ir.intern_i32(word))),
            Holds::I32Array => Some(Attribute::Array(
                inst.args_from(at).iter().map(|&it| self.ir.intern_i32(it)).collect(),
            )),
            Holds::Symbol => return self.reference(Id(word)).map(Some),
            Holds::Type => Some(Attribute::Type(self.ty(Id(word))?)),
            _ => None,
        };
        Ok(attribute.map(|attribute| self.ir.intern(attribute)))
    }
}
