//! Debug info for functions and variables.

use spirula_glsl::tree::{FunctionId, VariableId};
use spirula_grammar::{ShaderDebugInfo as Debug, ShaderDebugInfoFlags as DebugFlags};
use spirula_spirv::Id;

use crate::generator::Generator;

impl Generator<'_> {
    /// Describes the function whose first block has just begun, and enters its scope.
    pub fn describe_function(&mut self, source: FunctionId, id: Id) {
        if !self.options.debug_info.non_semantic {
            return;
        }
        let function = &self.tree[source];
        let position = function.body.as_ref().map_or(function.position, |body| body.position);
        let parameters = function.parameters.iter().map(|parameter| parameter.ty);
        let types: Vec<_> = std::iter::once(function.result)
            .chain(parameters)
            .map(|ty| self.debug_type(ty))
            .collect();
        let flags = self.uint(DebugFlags::FlagIsPublic.0);
        let signature = self.debug_interned(Debug::DebugTypeFunction, (flags, &types[..]));
        let name = self.module.string(&self.tree[function.name]);
        let (place @ [_, line, _], unit) = (self.debug_place(position), self.debugger.unit);
        let operands = ([name, signature], place, [unit, name, flags, line]);
        self.debugger.scope = self.debug_global(Debug::DebugFunction, operands);
        if Some(source) == self.unit.entry_point {
            let [compiler, arguments] = ["spirula", ""].map(|text| self.module.string(text));
            self.debug_global(
                Debug::DebugEntryPoint,
                [self.debugger.scope, unit, compiler, arguments],
            );
        }
        self.locate(position);
        self.debug_local(Debug::DebugFunctionDefinition, [self.debugger.scope, id]);
    }

    /// Describes a local, or the parameter with this number, that `pointer` points to.
    pub fn describe_local(&mut self, id: VariableId, pointer: Id, parameter: Option<u32>) {
        if self.options.debug_info.non_semantic {
            self.bind_debug_local(Debug::DebugDeclare, id, pointer, parameter);
        }
    }

    fn bind_debug_local(&mut self, binding: Debug, id: VariableId, to: Id, parameter: Option<u32>) {
        let (head, flags) = (self.debug_variable(id), self.uint(DebugFlags::FlagIsLocal.0));
        let operands =
            (head, self.debugger.scope, flags, parameter.map(|number| self.uint(number)));
        let variable = self.debug_global(Debug::DebugLocalVariable, operands);
        let expression = self.debug_interned(Debug::DebugExpression, ());
        self.locate(self.tree[id].position);
        self.debug_local(binding, [variable, to, expression]);
    }

    /// Describes a constant, if it is local. No instruction mentions it by name.
    pub fn describe_constant(&mut self, id: VariableId) {
        if self.options.debug_info.non_semantic && !self.debugger.is_at_global_scope {
            let value = self.read_variable(id);
            self.bind_debug_local(Debug::DebugValue, id, value, None);
        }
    }

    /// Describes a global. `definition` is its `OpVariable` or its constant.
    pub fn describe_global(&mut self, id: VariableId, definition: Id) {
        if self.options.debug_info.non_semantic {
            let (head @ ([name, _], _), unit) = (self.debug_variable(id), self.debugger.unit);
            let flags = self.uint(DebugFlags::FlagIsDefinition.0);
            self.debug_global(Debug::DebugGlobalVariable, (head, [unit, name, definition, flags]));
        }
    }

    /// The name, the type and the place.
    fn debug_variable(&mut self, id: VariableId) -> ([Id; 2], [Id; 3]) {
        let variable = &self.tree[id];
        let name = if variable.anonymous.is_some() { "" } else { &self.tree[variable.name] };
        (
            [self.module.string(name), self.debug_type(variable.ty)],
            self.debug_place(variable.position),
        )
    }
}
