//! Variables and functions.

use spirula_base::index_type;
use spirula_glsl_pp::{Name, Position};

use super::{Constant, NodeId, SpirvInstruction, StatementId};
use crate::builtins::BuiltinFunction;
use crate::language::Extension;
use crate::types::{Qualifiers, TypeId};

index_type! {
    /// A [`Variable`].
    pub struct VariableId;
}
index_type! {
    /// A [`Function`].
    pub struct FunctionId;
}

/// A variable, a constant, a parameter or the instance of a block.
#[derive(Debug, Clone, Copy)]
pub struct Variable {
    /// The name. It is empty for a parameter or a block without one.
    pub name: Name,
    /// The type.
    pub ty: TypeId,
    /// The qualifiers. A node has a copy of them as they were at that use.
    pub qualifiers: Qualifiers,
    /// The value of a constant, the default of one with a `constant_id`, or a uniform's
    /// initializer.
    pub value: Option<Constant>,
    /// The initializer of a constant that is computed from specialization constants.
    pub specialization: Option<NodeId>,
    /// For a block without an instance name, how many such blocks came before it.
    pub anonymous: Option<u32>,
    /// Who declared it.
    pub origin: Origin,
    /// The extensions of which its use needs one. Only built-in variables have any.
    pub requires: &'static [Extension],
    /// Whether an expression names it.
    pub used: bool,
    /// Where it is declared.
    pub position: Position,
}

/// Who declared a [`Variable`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// The shader.
    User,
    /// The language. It stays so when the shader redeclares it.
    Builtin,
    /// The checker, for an intermediate value. No statement declares it.
    Internal,
    /// The checker, so as to go on after an error. What follows from its use is no new error.
    Recovery,
}

impl Variable {
    /// A variable of the shader's own, without a value.
    pub fn new(name: Name, ty: TypeId, qualifiers: Qualifiers, position: Position) -> Self {
        Self {
            name,
            ty,
            qualifiers,
            value: None,
            specialization: None,
            anonymous: None,
            origin: Origin::User,
            requires: &[],
            used: false,
            position,
        }
    }
}

/// One overload of a function. Its prototypes and its definition share it.
#[derive(Debug, Clone)]
pub struct Function {
    /// The name.
    pub name: Name,
    /// The type of its result.
    pub result: TypeId,
    /// The qualifiers of its result.
    pub result_qualifiers: Qualifiers,
    /// The parameters.
    pub parameters: Vec<Parameter>,
    /// Whether more arguments of any type may follow.
    pub variadic: bool,
    /// The operation, if the language declares this function.
    pub builtin: Option<BuiltinFunction>,
    /// The extensions of which a call needs one. Only built-in functions have any.
    pub requires: &'static [Extension],
    /// The instruction that a call stands for, by `spirv_instruction`.
    pub spirv_instruction: Option<Box<SpirvInstruction>>,
    /// Whether `[[inline]]` or `[[noinline]]` was given.
    pub inline: Option<bool>,
    /// The definition.
    pub body: Option<Body>,
    /// Where it is first declared.
    pub position: Position,
}

impl Function {
    /// A function without a body.
    pub fn new(
        name: Name,
        result: TypeId,
        result_qualifiers: Qualifiers,
        parameters: Vec<Parameter>,
        position: Position,
    ) -> Self {
        Self {
            name,
            result,
            result_qualifiers,
            parameters,
            variadic: false,
            builtin: None,
            requires: &[],
            spirv_instruction: None,
            inline: None,
            body: None,
            position,
        }
    }
}

/// A parameter of a [`Function`].
#[derive(Debug, Clone, Copy)]
pub struct Parameter {
    /// The name, if it has one.
    pub name: Option<Name>,
    /// The type.
    pub ty: TypeId,
    /// The qualifiers. The storage is `In`, `Out`, `InOut` or `ReadOnly`.
    pub qualifiers: Qualifiers,
    /// Where it is declared.
    pub position: Position,
}

impl Parameter {
    /// A parameter without a name or a place, as those of built-in functions are.
    pub fn new(ty: TypeId, qualifiers: Qualifiers) -> Self {
        Self { name: None, ty, qualifiers, position: Position::NONE }
    }
}

/// The definition of a [`Function`].
#[derive(Debug, Clone)]
pub struct Body {
    /// A variable for each parameter.
    pub parameters: Vec<VariableId>,
    /// A [`Block`](super::StatementKind::Block).
    pub block: StatementId,
    /// The user's functions that it calls or hands to a built-in, in order and with repeats.
    pub calls: Vec<(FunctionId, Position)>,
    /// Where its parameter list ends.
    pub position: Position,
    /// Where its closing brace stands.
    pub end: Position,
}
