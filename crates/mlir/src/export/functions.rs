//! Functions and graphs.

use spirula_grammar::{FunctionControl, Op};
use spirula_spirv::Id;

use super::Exporter;
use crate::dialect::Role;
use crate::findings::{Checked, require};
use crate::ir::{OperationId, TypeId, key};

impl Exporter<'_> {
    pub fn function(&mut self, function: OperationId) -> Checked {
        let ir = self.ir;
        let (inputs, results) = ir.function_signature(function).unwrap_or_default();
        let signature =
            self.ty(ir.type_attribute(function, key::FUNCTION_TYPE).unwrap_or(TypeId::NONE))?;
        let result = self.ty(results.first().copied().unwrap_or(TypeId::NONE))?;
        let decorations = self.decorations_of(function)?;
        let id = self.define_symbol(function)?;
        self.decorate(id, None, decorations);
        let control =
            FunctionControl(ir.word_attribute(function, key::FUNCTION_CONTROL).unwrap_or(0));
        self.builder.begin_function(id, result, control, signature);
        let entry = ir.blocks_of(function).first();
        for (index, &input) in inputs.iter().enumerate() {
            let ty = self.ty(input)?;
            let attributes = ir.parameter_attributes(function, key::ARGUMENT_ATTRIBUTES, index);
            let decorations = self.decorations(attributes, |_| false)?;
            let parameter = self.builder.parameter(ty);
            self.decorate(parameter, None, decorations);
            if let Some(&entry) = entry {
                self.values[ir[entry].arguments[index]] = Some(parameter);
            }
        }
        let outcome = self.function_body(function);
        self.builder.end_function();
        outcome
    }

    pub fn graph(&mut self, graph: OperationId) -> Checked {
        let ir = self.ir;
        require!(ir.blocks_of(graph).len() == 1, EXPORT, "a graph must have exactly one block");
        let (inputs, results) = ir.function_signature(graph).unwrap_or_default();
        let types: Vec<Id> =
            inputs.iter().chain(results).map(|&ty| self.ty(ty)).collect::<Checked<_>>()?;
        let ty = self.builder.intern_type(Op::TypeGraphARM, (inputs.len() as u32, &types[..]));
        let id = self.symbol(ir.symbol_name(graph))?;
        self.builder.function.body.define(Op::GraphARM, Some(ty), id, ());
        for ((&argument, &ty), index) in
            ir[ir.blocks_of(graph)[0]].arguments.iter().zip(&types).zip(0..)
        {
            let index = self.number(index);
            self.values[argument] = Some(self.builder.value(Op::GraphInputARM, ty, index));
        }
        for &operation in ir.body(graph) {
            if ir[operation].role() != Role::GraphOutputs {
                self.attempt(operation, |exporter| exporter.instruction(operation));
                continue;
            }
            for (&output, index) in ir.operands(operation).iter().zip(0..) {
                let operands = (self.value(output), self.number(index));
                self.emit(Op::GraphSetOutputARM, operands);
            }
        }
        self.emit(Op::GraphEndARM, ());
        self.graphs.append(&std::mem::take(&mut self.builder.function).body);
        Ok(())
    }
}
