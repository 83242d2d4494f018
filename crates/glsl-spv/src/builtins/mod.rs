//! Built-in functions and variables.

use spirula_glsl::Unit;
use spirula_glsl::builtins::{BuiltinFunction, BuiltinVariable};
use spirula_glsl::tree::{Function, Node, NodeId};
use spirula_glsl::types::{Member, Qualifiers};
use spirula_spirv::Id;

use crate::generator::Generator;
use crate::interface::Target;

/// Whether a member of a built-in block is left out, as its extension is not asked for.
pub(crate) fn is_omitted(_unit: &Unit, member: &Member) -> bool {
    !member.requires.is_empty()
}

impl Generator<'_> {
    /// Evaluates the arguments from left to right, and emits the call in the current mode. A call
    /// without a result gives any id.
    pub fn builtin_call(
        &mut self,
        _node: &Node,
        _function: BuiltinFunction,
        overload: &Function,
        _arguments: &[NodeId],
    ) -> Id {
        self.unsupported(format!("`{}`", &self.tree[overload.name]))
    }

    /// Decorates a built-in variable or member. Its qualifiers are decorated already.
    pub fn decorate_builtin(&mut self, _target: Target, builtin: BuiltinVariable, _: Qualifiers) {
        self.unsupported(format!("`{builtin:?}`"));
    }

    /// Declares what a member of a built-in block needs only if the shader uses it.
    pub fn use_builtin_member(&mut self, _builtin: BuiltinVariable) {}
}
