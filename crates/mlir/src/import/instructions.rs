//! The instructions inside a block, and the values that they use.

use spirula_grammar::{Category, MemoryAccess, Op, OperandKind};
use spirula_spirv::{Id, Inst, binary};

use super::Importer;
use crate::dialect::{Enumeration, Holds, Inherent, Kind, Opcode, Role, is_type};
use crate::findings::{Checked, fail};
use crate::ir::{Attribute, AttributeId, Draft, Named, OperationId, TypeId, ValueId, key};
use crate::verify::constant::is_specializable;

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

    /// Adds an operation that has one result and no operands.
    fn append_value(&mut self, name: &str, ty: TypeId, attributes: Vec<Named>) -> ValueId {
        let value = self.ir.new_value(ty);
        self.append(
            self.kinds[name],
            Draft { attributes, results: vec![value], ..Draft::default() },
        );
        value
    }

    /// The value for a use of `id` in the current block.
    pub fn value(&mut self, id: Id) -> Checked<ValueId> {
        if let Some(&value) = self.body.values.get(&id) {
            return Ok(self.bring_out(value));
        }
        if let Some((value, ty)) = self.constant(id)? {
            return Ok(self.append_value("Constant", ty, vec![(key::VALUE, value)]));
        }
        let inst = self.definition(id)?;
        let ty = self.result_type(inst)?;
        let inline = match inst.op() {
            _ if self.declared.contains(&id) => None,
            Op::Undef => Some(self.append_value("Undef", ty, Vec::new())),
            Op::GraphConstantARM => {
                let number = self.ir.intern_i32(inst.arg(0));
                Some(self.append_value(
                    "ARM.GraphConstant",
                    ty,
                    vec![(key::GRAPH_CONSTANT_ID, number)],
                ))
            }
            Op::ConstantCompositeReplicateEXT => {
                self.or_undo(|importer| importer.replicated_value(inst, ty))?
            }
            Op::SpecConstantOp => {
                self.nested(|importer| importer.or_undo(|it| it.specialization(id, inst, ty)))?
            }
            op if super::globals::is_on_demand(op) => None,
            _ => fail!(IMPORT, "`{id}` is no value that is defined before this use"),
        };
        if let Some(value) = inline {
            return Ok(value);
        }
        let symbol = self.reference(id)?;
        let definition = self.ir.name(symbol).and_then(|name| self.symbols.get(&name));
        let role = definition.map(|&it| self.ir[it].role());
        self.own_spelling_if(role == Some(Role::SpecReplicate));
        let (name, key) = match role {
            Some(Role::GlobalVariable) => ("mlir.addressof", key::VARIABLE),
            _ => ("mlir.referenceof", key::SPEC_CONSTANT),
        };
        Ok(self.append_value(name, ty, vec![(key, symbol)]))
    }

    /// Takes back what an attempt has added to the block, if it gives up.
    fn or_undo<T>(
        &mut self,
        attempt: impl FnOnce(&mut Self) -> Checked<Option<T>>,
    ) -> Checked<Option<T>> {
        let length = self.ir[self.body.block].operations.len();
        let outcome = attempt(self)?;
        if outcome.is_none() {
            self.ir[self.body.block].operations.truncate(length);
        }
        Ok(outcome)
    }

    fn replicated_value(&mut self, inst: Inst, ty: TypeId) -> Checked<Option<ValueId>> {
        let Some(part) = self.replicated(inst)? else { return Ok(None) };
        let value =
            self.append_value("EXT.ConstantCompositeReplicate", ty, vec![(key::VALUE, part)]);
        Ok(Some(value).filter(|_| {
            self.ir[value].operation.is_some_and(|it| self.verifies(it, self.body.function))
        }))
    }

    fn specialization(&mut self, id: Id, inst: Inst<'m>, ty: TypeId) -> Checked<Option<ValueId>> {
        let kind = self.kinds_by_opcode.get(&Opcode::Core(Op(inst.arg::<u32>(0) as u16))).copied();
        let Some(kind) = kind.filter(|kind| is_specializable(self.ir.names.text(kind.name))) else {
            return Ok(None);
        };
        let Some(mut draft) = self.mlir_parts(kind, inst, 1)? else { return Ok(None) };
        let (inner, result) = (self.ir.new_value(ty), self.ir.new_value(ty));
        draft.results.push(inner);
        let region = self.ir.new_region();
        let block = self.ir.append_block(region);
        let wrapped = self.create(kind, draft);
        let end = self
            .create(self.kinds["mlir.yield"], Draft { operands: vec![inner], ..Draft::default() });
        self.ir.append(block, wrapped);
        self.ir.append(block, end);
        let attributes = self.decoration_attributes(id)?;
        let draft =
            Draft { attributes, results: vec![result], region: Some(region), ..Draft::default() };
        let outer = self.append(self.kinds["SpecConstantOperation"], draft);
        Ok([wrapped, outer]
            .iter()
            .all(|&it| self.verifies(it, self.body.function))
            .then_some(result))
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
            let kind = self.own_kind(if is_plain_copy { Op::CopyObject } else { inst.op() });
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
    fn mlir_parts(&mut self, kind: Kind, inst: Inst<'m>, first: usize) -> Checked<Option<Draft>> {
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
                (Some(id), _) => items.push(self.own_id(id, values.as_deref_mut())?),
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

    fn own_id(&mut self, id: Id, values: Option<&mut Vec<ValueId>>) -> Checked<AttributeId> {
        let definition = self.definition(id)?;
        let attribute = match (definition.op(), values) {
            (op, _) if is_type(op) => Attribute::Type(self.ty(id)?),
            (Op::String, _) => Attribute::OwnString(self.ir.names.intern(&definition.string(0))),
            (Op::Label, _) => Attribute::OwnLabel(id.0),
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
                None => return self.reference(id),
            },
        };
        Ok(self.ir.intern(attribute))
    }
}
