//! Typed expressions.

use spirula_base::index_type;
use spirula_glsl_pp::{Name, Position};

use super::{BinaryOperator, Constant, FunctionId, List, UnaryOperator, VariableId};
use crate::builtins::BuiltinFunction;
use crate::types::{Precision, Qualifiers, TypeId};

index_type! {
    /// A [`Node`]. Its operands always have lower ids.
    pub struct NodeId;
}

/// A typed expression.
#[derive(Debug, Clone, Copy)]
pub struct Node {
    /// What it computes.
    pub kind: NodeKind,
    /// The type of its result.
    pub ty: TypeId,
    /// The qualifiers of its result, precision among them.
    ///
    /// [`Flags::SPECIALIZATION`](crate::types::Flags::SPECIALIZATION) marks what SPIR-V must
    /// compute as a specialization constant.
    pub qualifiers: Qualifiers,
    /// The precision that it computes at, where that is set apart from the result's.
    pub operation_precision: Precision,
    /// Whether it is a plain number in the source, as opposed to a folded expression.
    pub literal: bool,
    /// Where it stands: at its operator, if it has one.
    pub position: Position,
}

impl Node {
    /// A node that computes at the precision of its result.
    pub fn new(kind: NodeKind, ty: TypeId, qualifiers: Qualifiers, position: Position) -> Self {
        Self {
            kind,
            ty,
            qualifiers,
            operation_precision: Precision::None,
            literal: false,
            position,
        }
    }

    /// The precision that it computes at.
    pub fn computing_precision(&self) -> Precision {
        match self.operation_precision {
            Precision::None => self.qualifiers.precision,
            precision => precision,
        }
    }
}

/// The kinds of [`Node`]. Every implicit conversion is a node of its own.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum NodeKind {
    /// A known value. Uses of `const` variables and operations on constants have become this.
    Constant(Constant),
    /// A string literal.
    String(Name),
    /// A variable, a parameter or a specialization constant.
    Variable(VariableId),
    /// A function's name, as an argument of a built-in function.
    Function(FunctionId),
    /// An operator and its operand.
    Unary(UnaryOperator, NodeId),
    /// The operand with components of the node's type, in the same shape.
    ///
    /// It also turns a reference into a `uint64_t`, a `uvec2` or another reference, and those
    /// integers into a reference or an acceleration structure. Arithmetic on references has
    /// become such conversions.
    Convert(NodeId),
    /// An operator and its operands, whose components have the same type, shifts aside.
    ///
    /// A scalar beside a vector or a matrix is not widened. `*` is the product of linear algebra
    /// if an operand is a matrix and the other no scalar. `==` and `!=` take any type.
    Binary(BinaryOperator, NodeId, NodeId),
    /// `target = value`, or `target op= value` with the operand rules of [`Self::Binary`].
    Assign(Option<BinaryOperator>, NodeId, NodeId),
    /// `base[index]`. Also a swizzle of one component, with a constant index.
    Index(NodeId, NodeId),
    /// A member of a structure or a block, or of the block that a reference refers to.
    ///
    /// A bare member of a block without an instance name is this too.
    Member(NodeId, u32),
    /// Two to four components of a vector.
    Swizzle(NodeId, Swizzle),
    /// `.length()` of an array sized at run time or by the linker, or of a cooperative type.
    Length(NodeId),
    /// `condition ? then : otherwise`
    Select(NodeId, NodeId, NodeId),
    /// `first, second`
    Comma(NodeId, NodeId),
    /// A constructor of the node's type, or an initializer list.
    ///
    /// The arguments have the type of the members, elements or components that they fill, but a
    /// scalar, vector or matrix constructor's keep their own shape. It also combines a texture
    /// with a sampler.
    Construct(List<NodeId>),
    /// `nonuniformEXT(operand)`
    NonUniform(NodeId),
    /// A call of a user's function. Each argument has its parameter's type, but for an output
    /// that the call must convert.
    Call(FunctionId, List<NodeId>),
    /// A call of a built-in function, and the overload that was chosen.
    Builtin(BuiltinFunction, FunctionId, List<NodeId>),
    /// `{ ... }`, until its type is known. None is left in a unit without errors.
    InitializerList(List<NodeId>),
}

/// The components that a swizzle picks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Swizzle {
    components: [u8; 4],
    length: u8,
}

impl Swizzle {
    /// Picks the first four of `components`.
    pub fn new(components: impl IntoIterator<Item = u8>) -> Self {
        let mut swizzle = Self::default();
        for (slot, component) in swizzle.components.iter_mut().zip(components) {
            *slot = component;
            swizzle.length += 1;
        }
        swizzle
    }

    /// The picked components, each from 0 to 3.
    pub fn components(&self) -> &[u8] {
        &self.components[..self.length.into()]
    }
}
