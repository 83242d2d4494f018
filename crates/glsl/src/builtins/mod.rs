//! The functions, variables and constants that the language declares.

use spirula_glsl_pp::{Name, Position};

use crate::check::{Checker, Symbol};
use crate::syntax::Identifier;
use crate::tree::{Node, NodeId, Parameter, Tree};

/// A built-in operation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct BuiltinFunction(u16);

impl BuiltinFunction {
    /// How the tree dump names `call`.
    pub fn tree_label(self, _tree: &Tree, _call: &Node) -> String {
        String::new()
    }
}

/// The meaning of a built-in variable or member.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum BuiltinVariable {
    /// `gl_Position`
    Position,
}

impl BuiltinVariable {
    /// How the tree dump names it.
    pub fn tree_label(self) -> &'static str {
        "Position"
    }
}

/// The built-ins that have been made so far.
#[derive(Debug, Default)]
pub(crate) struct State {}

impl Checker<'_> {
    /// Makes the built-in variable, constant or member of a nameless block called `name`.
    pub(crate) fn builtin_variable(&mut self, _name: Name) -> Option<Symbol> {
        None
    }

    /// Whether this dialect has built-in functions called `name`.
    pub(crate) fn is_builtin_function(&mut self, _name: Name) -> bool {
        false
    }

    /// Whether a built-in function has exactly this name and these parameter types.
    pub(crate) fn has_builtin_signature(&mut self, _name: Name, _parameters: &[Parameter]) -> bool {
        false
    }

    /// Adds the built-in overloads of `name` that `arguments` might match. They need last only
    /// until the call is checked.
    pub(crate) fn builtin_candidates(
        &mut self,
        _name: Name,
        _arguments: &[NodeId],
        _candidates: &mut Vec<crate::tree::FunctionId>,
    ) {
    }

    /// The node for a call of a built-in overload: checked, with its precision, and folded.
    ///
    /// The arguments are converted and known to be readable or writable, and `Function::requires`
    /// is met. `position` is that of the closing parenthesis.
    pub(crate) fn call_builtin(
        &mut self,
        _function: crate::tree::FunctionId,
        _name: Identifier,
        arguments: &[NodeId],
        _position: Position,
    ) -> NodeId {
        arguments[0]
    }

    /// The special rules for a use of a built-in variable or member, which `node` names.
    pub(crate) fn check_builtin_use(&mut self, _node: NodeId) {}

    /// The special rules for a write to `node`, which has `Qualifiers::builtin`. It gives why the
    /// variable cannot be written, if that is so.
    pub(crate) fn check_builtin_write(&mut self, _node: NodeId) -> Option<&'static str> {
        None
    }

    /// The limits on a constant index into `base`, which has `Qualifiers::builtin`.
    pub(crate) fn check_builtin_index(&mut self, _position: Position, _base: NodeId, _index: u32) {}
}
