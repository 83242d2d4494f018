//! The values that instructions use. A constant or a symbol gets an operation at each use.

use spirula_grammar::Op;
use spirula_spirv::{Id, Inst};

use super::Importer;
use super::globals::is_on_demand;
use crate::dialect::{Opcode, Role};
use crate::findings::{Checked, fail};
use crate::ir::{Draft, Named, TypeId, ValueId, key};
use crate::verify::constant::is_specializable;

impl<'m> Importer<'m> {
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
            op if is_on_demand(op) => None,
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
    pub fn or_undo<T>(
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
}
