//! Calls of functions, and their arguments.

use spirula_glsl_pp::Position;

use super::Checker;
use crate::language::Extension;
use crate::rules;
use crate::syntax::Identifier;
use crate::tree::{FunctionId, NodeId, NodeKind, Origin, Parameter, Variable, VariableId};
use crate::types::{Contents, Flags, Qualifiers, Storage, Type, TypeId};

impl Checker<'_> {
    /// `name(arguments)`, whose closing parenthesis is at `position`. It converts in place.
    pub fn call(
        &mut self,
        position: Position,
        name: Identifier,
        arguments: &mut [NodeId],
    ) -> NodeId {
        let Some(function) = self.resolve_call(position, name, arguments) else {
            return self.stand_in(position);
        };
        let requires = self[function].requires;
        if !requires.is_empty() {
            self.require_extension(position, requires, &format!("`{}`", &self[name.name]));
        }
        let mut copies = Vec::new();
        for (index, argument) in arguments.iter_mut().enumerate() {
            let Some(&parameter) = self[function].parameters.get(index) else { break };
            self.check_argument(function, &parameter, *argument);
            if self[*argument].ty == parameter.ty {
                continue;
            }
            if !parameter.qualifiers.storage.is_copied_out() {
                *argument = self.implicit_convert(*argument, parameter.ty).unwrap_or(*argument);
            } else if self.converts_after_call(function, &parameter, *argument) {
                let temporary =
                    self.temporary("tempArg", parameter.ty, parameter.qualifiers, position);
                copies.push((*argument, temporary));
                *argument = self.variable_node(position, temporary);
            }
        }
        let call = if self[function].builtin.is_some() {
            self.relaxed_counter_call(position, name, arguments)
                .unwrap_or_else(|| self.call_builtin(function, arguments, position))
        } else {
            self.call_user(position, function, arguments)
        };
        if copies.is_empty() { call } else { self.copy_out(call, &copies).unwrap_or(call) }
    }

    /// Whether the tree gets an assignment after the call for an output of another type, as the
    /// tree dump shows it. That is wrong if the call can change what `argument` names.
    fn converts_after_call(
        &self,
        function: FunctionId,
        parameter: &Parameter,
        argument: NodeId,
    ) -> bool {
        let is_fixed = |step: NodeId| match self[step].kind {
            _ if matches!(self.tree.types[self[step].ty], Type::Reference(_)) => false,
            NodeKind::Index(_, index) => self.tree.constant(index).is_some(),
            _ => true,
        };
        self[function].builtin.is_some()
            || self[function].spirv_instruction.is_some()
            || parameter.qualifiers.storage == Storage::Out
                && self.tree.access_path(argument).all(is_fixed)
    }

    fn call_user(
        &mut self,
        position: Position,
        function: FunctionId,
        arguments: &[NodeId],
    ) -> NodeId {
        if self.function.is_none() && self.is_es() {
            let extension = &[Extension::EXT_shader_non_constant_global_initializers];
            self.require_extension(position, extension, "a call in a global initializer");
        }
        if self[function].spirv_instruction.is_none() {
            arguments.iter().for_each(|&argument| self.check_not_combining(position, argument));
            self.record_call(function, position);
        }
        let kind = NodeKind::Call(function, self.tree.node_list(arguments));
        let callee = &self[function];
        self.tree.add_node(kind, callee.result, callee.result_qualifiers, position)
    }

    pub(super) fn record_call(&mut self, function: FunctionId, position: Position) {
        match self.function {
            Some(_) => self.body.calls.push((function, position)),
            None => self.unit.initializer_calls.push(function),
        }
    }

    fn temporary(
        &mut self,
        name: &str,
        ty: TypeId,
        like: Qualifiers,
        position: Position,
    ) -> VariableId {
        let qualifiers = Qualifiers::TEMPORARY.with_precision(like.precision);
        let variable = Variable::new(self.tree.names.intern(name), ty, qualifiers, position);
        self.tree.variables.push(Variable { origin: Origin::Internal, used: true, ..variable })
    }

    /// `call`, followed by the conversions of its outputs from their temporaries.
    fn copy_out(&mut self, call: NodeId, copies: &[(NodeId, VariableId)]) -> Option<NodeId> {
        let node = self[call];
        let position = node.position;
        let result = (node.ty != TypeId::VOID)
            .then(|| self.temporary("tempReturn", node.ty, node.qualifiers, position));
        let mut sequence = call;
        if let Some(result) = result {
            let target = self.variable_node(position, result);
            self.tree[target].qualifiers = node.qualifiers;
            sequence = self.try_assign(position, None, target, call)?;
        }
        for &(target, temporary) in copies {
            let value = self.variable_node(position, temporary);
            let copy = self.try_assign(position, None, target, value)?;
            sequence = self.comma(position, sequence, copy);
        }
        if let Some(result) = result {
            let value = self.variable_node(position, result);
            self.tree[value].qualifiers = node.qualifiers;
            sequence = self.comma(position, sequence, value);
        }
        let whole = &mut self.tree[sequence];
        (whole.ty, whole.qualifiers) = (node.ty, node.qualifiers);
        Some(sequence)
    }

    fn check_argument(&mut self, function: FunctionId, parameter: &Parameter, argument: NodeId) {
        let (node, formal) = (self[argument], parameter.qualifiers);
        let is_builtin = self[function].builtin.is_some();
        if formal.storage.is_copied_out() {
            self.check_writable(node.position, "assign", argument);
        }
        if formal.has(Flags::SPIRV_LITERAL) && !is_builtin && self.tree.constant(argument).is_none()
        {
            let text = "the argument of a `spirv_literal` parameter must be a known constant";
            self.error(rules::NOT_CONSTANT, node.position, "spirv_literal", text);
        }
        if is_builtin {
            let feature = "passing narrow numbers to a built-in function";
            if node.ty.is_numeric() {
                self.require_arithmetic(node.position, node.ty, feature);
            }
        } else if self.tree.types.contains(node.ty, Contents::OPAQUE | Contents::REFERENCE) {
            self.check_handle_argument(parameter, argument);
        } else if formal.storage != Storage::Out && !formal.has(Flags::SPIRV_BY_REFERENCE) {
            self.warn_if_unreadable(argument);
        }
    }

    /// A parameter must keep the promises that were made about an image or a reference.
    fn check_handle_argument(&mut self, parameter: &Parameter, argument: NodeId) {
        let (node, formal) = (self[argument], parameter.qualifiers);
        if self.is_bindless(node.ty) && self.tree.types.contains(node.ty, Contents::SAMPLER) {
            return;
        }
        let mut dropped = (node.qualifiers.flags & Flags::MEMORY) - formal.flags - Flags::RESTRICT;
        if formal.has(Flags::COHERENT) {
            dropped -= Flags::ANY_COHERENT;
        }
        if let Some((flag, _)) = (dropped - Flags::NON_PRIVATE).iter_names().next() {
            let word = flag.replace('_', "").to_lowercase();
            let text = format!("the argument is `{word}`, so the parameter must be too");
            self.error(rules::ARGUMENT, node.position, &word, text)
                .related(parameter.position, "the parameter is declared here");
        }
        let formats = [node.qualifiers, formal].map(|it| self.tree.types[it.layout].format);
        let is_unknown = formal.has(Flags::WRITE_ONLY) && formats.contains(&None);
        if formats[0] != formats[1] && !is_unknown {
            let text = "the argument and the parameter must have the same image format";
            self.error(rules::ARGUMENT, node.position, "format", text)
                .related(parameter.position, "the parameter is declared here");
        }
    }
}
