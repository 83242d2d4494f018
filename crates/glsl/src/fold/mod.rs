//! Constant folding. Each function takes well-typed constant nodes, and the type of the result.

use crate::tree::{BinaryOperator, Constant, NodeId, Tree, UnaryOperator};
use crate::types::TypeId;

/// `operator operand`
pub fn unary(_tree: &mut Tree, _operator: UnaryOperator, _operand: NodeId) -> Option<Constant> {
    None
}

/// `left operator right`
pub fn binary(
    _tree: &mut Tree,
    _operator: BinaryOperator,
    _left: NodeId,
    _right: NodeId,
    _result: TypeId,
) -> Option<Constant> {
    None
}

/// `result(arguments)`, with the arguments that `NodeKind::Construct` describes.
pub fn construct(_tree: &mut Tree, _arguments: &[NodeId], _result: TypeId) -> Option<Constant> {
    None
}
