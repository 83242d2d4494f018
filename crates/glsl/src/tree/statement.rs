//! Statements.

use spirula_base::index_type;
use spirula_glsl_pp::Position;

use super::{List, NodeId, VariableId};

index_type! {
    /// A [`Statement`].
    pub struct StatementId;
}
index_type! {
    /// A [`Loop`].
    pub struct LoopId;
}

/// A statement, and where it starts.
#[derive(Debug, Clone, Copy)]
pub struct Statement {
    /// What it does.
    pub kind: StatementKind,
    /// Where its first token stands.
    pub position: Position,
}

/// The kinds of [`Statement`].
#[derive(Debug, Clone, Copy)]
pub enum StatementKind {
    /// An expression whose value is dropped.
    Expression(NodeId),
    /// One declared variable, and the [`Assign`](super::NodeKind::Assign) that initializes it.
    ///
    /// A constant has no such node: its value is in the [`Variable`](super::Variable).
    Declare(VariableId, Option<NodeId>),
    /// The [`Self::Declare`] statements of one declaration. It opens no scope.
    Declarations(List<StatementId>),
    /// `{ ... }`
    Block(List<StatementId>),
    /// `if`. A chain of `else if` nests in `otherwise` to any depth, so walk it in a loop.
    If {
        /// A `bool`.
        condition: NodeId,
        /// What runs if it is true.
        then: Option<StatementId>,
        /// What runs if it is false.
        otherwise: Option<StatementId>,
        /// Whether `[[flatten]]` or `[[dont_flatten]]` was given.
        flatten: Option<bool>,
    },
    /// `switch`
    Switch {
        /// An integer.
        selector: NodeId,
        /// The labels and the statements between them, in order. The first is a label.
        body: List<StatementId>,
        /// Whether `[[flatten]]` or `[[dont_flatten]]` was given.
        flatten: Option<bool>,
    },
    /// `case`, with an integer constant, directly in the body of a switch.
    Case(NodeId),
    /// `default`, directly in the body of a switch.
    Default,
    /// `for`, `while` or `do`.
    Loop(LoopId),
    /// `return`, with a value of exactly the function's type.
    Return(Option<NodeId>),
    /// A jump without an operand.
    Jump(Jump),
}

/// The statements that are one keyword.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Jump {
    /// `break`
    Break,
    /// `continue`
    Continue,
    /// `discard`
    Discard,
    /// `demote`, after which execution goes on.
    Demote,
    /// `terminateInvocation`
    TerminateInvocation,
    /// `terminateRayEXT`
    TerminateRay,
    /// `ignoreIntersectionEXT`
    IgnoreIntersection,
}

/// A loop.
#[derive(Debug, Clone, Copy)]
pub struct Loop {
    /// Its keyword.
    pub form: LoopForm,
    /// The first clause of a `for`.
    pub start: Option<StatementId>,
    /// The condition. If it declares a variable, it is the assignment to that.
    pub condition: Option<NodeId>,
    /// The last clause of a `for`.
    pub step: Option<NodeId>,
    /// The body.
    pub body: Option<StatementId>,
    /// Its attributes.
    pub hints: LoopHints,
    /// Where the `for` or the `while` before its condition stands.
    pub keyword: Position,
}

/// The keyword of a loop.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LoopForm {
    /// `for`
    For,
    /// `while`
    While,
    /// `do`, which tests after the body.
    DoWhile,
}

/// The attributes of a loop.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct LoopHints {
    /// `[[unroll]]`
    pub unroll: bool,
    /// `[[dont_unroll]]` or `[[loop]]`
    pub dont_unroll: bool,
    /// `[[dependency_infinite]]`
    pub dependency_infinite: bool,
    /// `[[dependency_length(n)]]`
    pub dependency_length: Option<u32>,
    /// `[[min_iterations(n)]]`
    pub min_iterations: Option<u32>,
    /// `[[max_iterations(n)]]`
    pub max_iterations: Option<u32>,
    /// `[[iteration_multiple(n)]]`
    pub iteration_multiple: Option<u32>,
    /// `[[peel_count(n)]]`
    pub peel_count: Option<u32>,
    /// `[[partial_count(n)]]`
    pub partial_count: Option<u32>,
    /// `[[multiple_wait_queuesQCOM(n)]]`. It is 0 without an argument.
    pub multiple_wait_queues: Option<u32>,
}
