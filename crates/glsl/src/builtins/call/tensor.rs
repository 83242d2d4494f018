//! The rules for ARM's tensors.

use super::{Call, Checked, expect};
use crate::builtins::BuiltinFunction::tensorReadARM;
use crate::check::Checker;
use crate::types::{Scalar, Type, TypeId};

/// `gl_TensorOperandsOutOfBoundsValueARM`
const OUT_OF_BOUNDS_VALUE: i64 = 2;

impl Checker<'_> {
    /// The component type and the rank of the first argument.
    fn tensor(&self, call: Call<'_>) -> (Option<Scalar>, u32) {
        match self.tree.types[self[call.arguments[0]].ty] {
            Type::Tensor(scalar, rank) => (Some(scalar), self.tree.types.length(rank).unwrap_or(0)),
            _ => (None, 0),
        }
    }

    pub(super) fn check_tensor_size(&self, call: Call<'_>) -> Checked {
        let (rank, dimension) = (self.tensor(call).1, self.tree.integer(call.arguments[1]));
        let is_within = dimension.is_none_or(|it| it < rank.into());
        expect(is_within, 1, format_args!("must be less than the rank, {rank}"))
    }

    pub(super) fn check_tensor_access(&self, call: Call<'_>) -> Checked {
        let (types, (component, rank)) = (&self.tree.types, self.tensor(call));
        let has_rank = matches!(types[self[call.arguments[1]].ty], Type::Array(TypeId::UINT, size) if types.length(size) == Some(rank));
        expect(has_rank, 1, format_args!("must be a `uint[{rank}]`"))?;
        let data = self[call.arguments[2]].ty;
        let is_data = types.innermost(data).is_scalar()
            && types.depth(data) <= 1
            && self.scalar_of(call.arguments[2]) == component;
        expect(is_data, 2, "must have the tensor's component type, or be an array of it")?;
        let operands =
            call.arguments.get(3).and_then(|&operands| self.tree.integer(operands)).unwrap_or(0);
        if operands & OUT_OF_BOUNDS_VALUE == 0 {
            return Ok(());
        }
        expect(
            call.function == tensorReadARM,
            3,
            "may give an out-of-bounds value only to a read",
        )?;
        expect(call.arguments.len() > 4, 3, "announces an out-of-bounds value, but none follows")?;
        let value = &self[call.arguments[4]];
        expect(value.qualifiers.is_constant(), 4, "must be a constant expression")?;
        expect(
            Some(value.ty) == component.map(TypeId::scalar),
            4,
            "must have the tensor's component type",
        )
    }
}
