//! Calls of the shader's own functions.

use smallvec::SmallVec;
use spirula_glsl::Position;
use spirula_glsl::tree::{FunctionId, NodeId, NodeKind, Parameter, VariableId};
use spirula_glsl::types::Storage;
use spirula_grammar::{Op, StorageClass};
use spirula_spirv::Id;

use super::{Handles, Passing};
use crate::generator::{Generator, Typed};
use crate::limits;
use crate::mode::is_relaxed;
use crate::place::Place;
use crate::types::Form;

/// How much of a call's later arguments is read to save the copy of an earlier one.
const MAX_INSPECTED_NODES: usize = 256;

/// The evaluated arguments of a call.
#[derive(Default)]
struct Given {
    operands: SmallVec<[Id; 8]>,
    handles: Handles,
    /// Each argument that is copied back afterwards, with its copy.
    copies: Vec<(Place, Place)>,
}

impl Generator<'_> {
    /// Evaluates the arguments from left to right, calls, and copies the outputs back.
    pub fn call(&mut self, source: FunctionId, arguments: &[NodeId], position: Position) -> Id {
        let function = &self.tree[source];
        if let Some(instruction) = &function.spirv_instruction {
            return self.spirv_instruction(function, instruction, arguments);
        }
        if !self.is_within(limits::PARAMETERS, arguments.len()) {
            return self.module.id();
        }
        let mut given = Given::default();
        for (number, parameter) in function.parameters.iter().enumerate() {
            let operand = match self.passing(parameter) {
                Passing::Value => self.value(arguments[number]),
                Passing::Handle => self.give_handle(arguments[number], &mut given),
                Passing::Copy => self.give_variable(parameter, arguments, number, &mut given),
            };
            given.operands.push(operand);
        }
        self.locate(position);
        self.finish_call(source, &mut given)
    }

    fn give_handle(&mut self, argument: NodeId, given: &mut Given) -> Id {
        let place = self.place(argument);
        let is_untyped = place.untyped.is_some();
        given
            .handles
            .push((place.class, Form { is_untyped, ..self.relevant(place.ty, place.form) }));
        self.pointer(&place)
    }

    /// A variable for the `out` or `inout` argument with this number.
    fn give_variable(
        &mut self,
        parameter: &Parameter,
        arguments: &[NodeId],
        number: usize,
        given: &mut Given,
    ) -> Id {
        let mut place = self.place(arguments[number]);
        let is_alike = place.ty == parameter.ty
            && (!place.relaxed || is_relaxed(parameter.qualifiers.precision));
        if is_alike && self.may_lend(&place, arguments, number) {
            return place.base;
        }
        let copy = self.copy_in(&mut place, parameter);
        let pointer = copy.base;
        given.copies.push((place, copy));
        pointer
    }

    fn finish_call(&mut self, source: FunctionId, given: &mut Given) -> Id {
        let callee =
            self.instance(source, std::mem::take(&mut given.handles), self.flow.is_reachable);
        let result =
            self.op(Op::FunctionCall, self.tree[source].result, (callee, &given.operands[..]));
        for (place, copy) in &given.copies {
            let value = Typed { id: self.load(copy), ty: copy.ty };
            let value = self.convert(value, self.place_type(place));
            self.store(place, value);
        }
        result
    }

    fn copy_in(&mut self, argument: &mut Place, parameter: &Parameter) -> Place {
        let mut copy = self.temporary(parameter.ty);
        copy.relaxed = is_relaxed(parameter.qualifiers.precision);
        if copy.relaxed {
            self.relax(copy.base);
        }
        if parameter.qualifiers.storage != Storage::Out {
            self.pin(argument);
            let value = Typed { id: self.load(argument), ty: self.place_type(argument) };
            let value = self.convert(value, parameter.ty);
            self.store(&copy, value);
        }
        copy
    }

    /// Whether the callee may work on the argument itself. It must be a whole local, which the
    /// callee cannot name, and which no other argument changes or lends.
    fn may_lend(&self, place: &Place, arguments: &[NodeId], number: usize) -> bool {
        let tree = self.tree;
        let NodeKind::Variable(variable) = tree[arguments[number]].kind else { return false };
        let others = || arguments.iter().enumerate().filter(|&(other, _)| other != number);
        place.class == StorageClass::Function
            && others().all(|(_, &other)| tree.root_variable(other) != Some(variable))
            && !self.may_write(variable, &arguments[number + 1..])
    }

    /// Whether evaluating `nodes` might write to a local variable. Long ones are taken to.
    fn may_write(&self, variable: VariableId, nodes: &[NodeId]) -> bool {
        let tree = self.tree;
        let writes =
            |node| tree.written_by(node).any(|it| tree.root_variable(it) == Some(variable));
        let mut all = nodes.iter().flat_map(|&node| tree.subtree(node));
        all.by_ref().take(MAX_INSPECTED_NODES).any(writes) || all.next().is_some()
    }
}
