//! The operations that are one instruction each, or that stand for a global id.

use spirula_grammar::Op;
use spirula_spirv::Id;
use spirula_spirv::builder::{OperandList, Operands};

use super::Exporter;
use crate::dialect::{Holds, Opcode, Role};
use crate::findings::{Checked, fail};
use crate::ir::{Ir, OperationId, TypeId, ValueId, key};

impl Exporter<'_> {
    /// The id of a value. One that is used before its definition is given its id then.
    pub fn value(&mut self, value: ValueId) -> Id {
        *self.values[value].get_or_insert_with(|| self.builder.id())
    }

    /// Adds an instruction without a result to the current block.
    pub fn emit(&mut self, op: Op, operands: impl Operands) {
        self.origins.add(op, self.span);
        self.builder.emit(op, operands);
    }

    fn opcode(&mut self, operation: OperationId) -> Checked<Opcode> {
        let (name, text) = (self.ir[operation].name, self.ir.operation_name(operation));
        let Some(opcode) = self.opcodes.get(&name).copied().or_else(|| Opcode::of(text)) else {
            fail!(EXPORT, "`{text}` has no SPIR-V instruction");
        };
        self.opcodes.insert(name, opcode);
        Ok(opcode)
    }

    pub fn instruction(&mut self, operation: OperationId) -> Checked {
        let ir = self.ir;
        let result = ir.results(operation).first().copied();
        let ty = result.map_or(TypeId::NONE, |result| ir[result].ty);
        let has_id = result.is_some() || self.opcode(operation)?.has_result();
        let mut decorations = if has_id { self.decorations_of(operation)? } else { Vec::new() };
        if let Some((result, id)) = result.zip(self.global_id(operation, ty)?) {
            self.values[result] = Some(id);
            decorations.retain(|it| !self.decorated.contains(&(id, it.0)));
            self.decorated.extend(decorations.iter().map(|it| (id, it.0)));
            self.decorate(id, None, decorations);
            return Ok(());
        }
        let (op, operands) = self.encode(operation)?;
        let Some(info) = op.info().filter(|info| info.has_result) else {
            match self.home(op) {
                Some(code) => code.push(op, operands),
                None => self.emit(op, operands),
            }
            return Ok(());
        };
        let type_id = info.has_result_type.then(|| self.ty(ty)).transpose()?;
        let id = match result {
            Some(result) => self.value(result),
            None => self.builder.id(),
        };
        let code = match op {
            Op::Variable | Op::UntypedVariableKHR => &mut self.builder.function.variables,
            _ => &mut self.builder.function.body,
        };
        code.define(op, type_id, id, operands);
        self.decorate(id, None, decorations);
        Ok(())
    }

    /// The id that an operation stands for, if its instruction is outside all functions.
    fn global_id(&mut self, operation: OperationId, ty: TypeId) -> Checked<Option<Id>> {
        let ir = self.ir;
        let first =
            ir[operation].family.attributes.first().and_then(|it| ir.attribute(operation, it.key));
        let (op, operands) = match (ir[operation].role(), first) {
            (Role::Constant, Some(value)) => return self.constant(value, ty).map(Some),
            (Role::ReplicatedConstant, Some(value)) => return self.replicated(value, ty).map(Some),
            (Role::AddressOf | Role::ReferenceOf, Some(symbol)) => {
                return self.symbol(ir.name(symbol)).map(Some);
            }
            (Role::Undefined | Role::GraphConstant, _) => self.encode(operation)?,
            (Role::SpecOperation, _) => {
                let (inner, operands) = self.encode(ir.body(operation)[0])?;
                let ty = self.ty(ty)?;
                let operands = (u32::from(inner.0), operands);
                return Ok(Some(self.builder.intern_constant(Op::SpecConstantOp, ty, operands)));
            }
            _ => return Ok(None),
        };
        let ty = self.ty(ty)?;
        Ok(Some(self.builder.intern_constant(op, ty, operands)))
    }

    /// The opcode, and the operands after the result.
    pub fn encode(&mut self, operation: OperationId) -> Checked<(Op, OperandList)> {
        let ir = self.ir;
        let mut operands = OperandList::default();
        let op = match self.opcode(operation)? {
            Opcode::Core(op) => op,
            Opcode::Extended(set, number) => {
                operands.id(self.builder.import(set.name()));
                operands.literal(number);
                Op::ExtInst
            }
        };
        if ir[operation].role().is_own() {
            self.own_instruction(operation, &mut operands)?;
            return Ok((op, operands));
        }
        self.add_operands(operation, &mut operands)?;
        if op == Op::GenericCastToPtrExplicit
            && let Some((_, storage)) = ir.pointer(ir[ir.results(operation)[0]].ty)
        {
            operands.enumerant(storage);
        }
        Ok((op, operands))
    }

    pub fn operands(&mut self, operation: OperationId) -> Checked<OperandList> {
        let mut operands = OperandList::default();
        self.add_operands(operation, &mut operands).map(|()| operands)
    }

    /// Puts the values and the attributes in the order that the family gives.
    fn add_operands(&mut self, operation: OperationId, operands: &mut OperandList) -> Checked {
        let ir = self.ir;
        let values = ir.operands(operation);
        let mut done = 0;
        for inherent in ir[operation].family.attributes {
            if inherent.key == key::SOURCE_MEMORY_ACCESS && repeats_target_access(ir, operation) {
                break;
            }
            let Some(value) = ir.attribute(operation, inherent.key) else {
                // The source's access can only be given after the target's.
                if inherent.key == key::MEMORY_ACCESS
                    && ir.attribute(operation, key::SOURCE_MEMORY_ACCESS).is_some()
                {
                    self.add_values(
                        &values[std::mem::replace(&mut done, values.len())..],
                        operands,
                    );
                    operands.literal(0);
                }
                continue;
            };
            let position = usize::from(inherent.position).max(done);
            self.add_values(&values[std::mem::replace(&mut done, position)..position], operands);
            match (inherent.holds, ir.word(value)) {
                (Holds::EnumConstant(_), Some(word)) => operands.id(self.number(word)),
                (Holds::I32Array, _) => self.own_operands(ir.items(value), &[], operands)?,
                _ => self.own_operands(&[value], &[], operands)?,
            }
        }
        self.add_values(&values[done..], operands);
        Ok(())
    }

    pub fn add_values(&mut self, values: &[ValueId], operands: &mut OperandList) {
        for &value in values {
            operands.id(self.value(value));
        }
    }
}

/// The custom form of a copy shows one access twice. SPIR-V before 1.4 must have it once.
fn repeats_target_access(ir: &Ir, copy: OperationId) -> bool {
    let pairs =
        [(key::MEMORY_ACCESS, key::SOURCE_MEMORY_ACCESS), (key::ALIGNMENT, key::SOURCE_ALIGNMENT)];
    pairs.iter().all(|&(target, source)| ir.attribute(copy, target) == ir.attribute(copy, source))
}
