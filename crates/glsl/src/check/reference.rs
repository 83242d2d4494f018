//! Arithmetic on buffer references, which becomes arithmetic on their addresses.

use spirula_glsl_pp::Position;

use super::Checker;
use crate::language::Extension;
use crate::tree::{BinaryOperator, NodeId, NodeKind, Value};
use crate::types::{Qualifiers, Scalar, Type, TypeId};

impl Checker<'_> {
    /// `reference + integer`, `integer + reference` and `reference - either`, in whole blocks.
    pub(super) fn reference_arithmetic(
        &mut self,
        position: Position,
        operator: BinaryOperator,
        left: NodeId,
        right: NodeId,
    ) -> Option<NodeId> {
        use BinaryOperator::{Add, Divide, Multiply, Subtract};
        let swapped = !matches!(self.tree.types[self[left].ty], Type::Reference(_));
        let (reference, other) = if swapped { (right, left) } else { (left, right) };
        let ty = self[reference].ty;
        let Type::Reference(block) = self.tree.types[ty] else { return None };
        let last = self.tree.types[block].members.last()?;
        let fits = operator == Add || operator == Subtract && !swapped;
        if !fits || self.tree.types.open_slot(last.ty).is_some() {
            return None;
        }
        self.require_extension(
            position,
            &[Extension::EXT_buffer_reference2],
            "arithmetic on a reference",
        );
        let size = self.reference_stride(ty).into();
        let address = |checker: &mut Self, node| {
            checker.reinterpret(position, node, TypeId::scalar(Scalar::Uint64))
        };
        if self[other].ty == ty && operator == Subtract {
            let (first, second) = (address(self, left), address(self, right));
            let (first, second) =
                (self.convert(first, Scalar::Int64)?, self.convert(second, Scalar::Int64)?);
            let difference = self.try_binary(position, Subtract, first, second)?;
            let size = self.tree.value_node(Value::integer(Scalar::Int64, size), position);
            return self.try_binary(position, Divide, difference, size);
        }
        let count = self[other].ty;
        count.numeric_scalar().filter(|scalar| scalar.is_integer() && count.is_scalar())?;
        let base = address(self, reference);
        let count = self.convert(other, Scalar::Int64)?;
        let count = self.convert(count, Scalar::Uint64)?;
        let size = self.tree.value_node(Value::integer(Scalar::Uint64, size), position);
        let offset = self.try_binary(position, Multiply, count, size)?;
        let (first, second) = if swapped { (offset, base) } else { (base, offset) };
        let moved = self.try_binary(position, operator, first, second)?;
        Some(self.reinterpret(position, moved, ty))
    }

    /// `reference += count` becomes `reference = reference + count`.
    pub(super) fn step_reference(
        &mut self,
        position: Position,
        operator: BinaryOperator,
        target: NodeId,
        count: NodeId,
    ) -> Option<NodeId> {
        // The target is evaluated twice, so that must not have effects.
        if self.has_effects(target) {
            return None;
        }
        let moved = self.reference_arithmetic(position, operator, target, count)?;
        self.try_assign(position, None, target, moved)
    }

    fn has_effects(&self, root: NodeId) -> bool {
        self.tree.subtree(root).any(|node| match self[node].kind {
            NodeKind::Unary(operator, _) => operator.writes(),
            kind => {
                matches!(kind, NodeKind::Assign(..) | NodeKind::Call(..) | NodeKind::Builtin(..))
            }
        })
    }

    /// A conversion between a handle or a reference and its bits.
    pub(super) fn reinterpret(
        &mut self,
        position: Position,
        operand: NodeId,
        ty: TypeId,
    ) -> NodeId {
        match self.known_address(operand) {
            Some(address) if self[address].ty == ty => address,
            _ => {
                self.tree.add_node(NodeKind::Convert(operand), ty, Qualifiers::TEMPORARY, position)
            }
        }
    }

    /// The constant that a reference was made from, so that `uint64_t(B(0) + 1)` is a size.
    pub(super) fn known_address(&self, mut node: NodeId) -> Option<NodeId> {
        while let (NodeKind::Convert(operand), Type::Reference(_)) =
            (self[node].kind, self.tree.types[self[node].ty])
        {
            node = operand;
        }
        self.tree.constant(node).map(|_| node)
    }
}
