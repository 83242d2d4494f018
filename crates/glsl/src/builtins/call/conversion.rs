//! The rules for saturating conversions.

use super::Call;
use crate::builtins::BuiltinFunction::saturatedConvertEXT;
use crate::check::Checker;
use crate::rules;
use crate::types::Scalar;

impl Checker<'_> {
    pub(super) fn check_saturated_conversion(&mut self, call: Call<'_>) {
        let (saturatedConvertEXT, &[result, value]) = (call.function, call.arguments) else {
            return;
        };
        let is_narrow = |scalar| matches!(scalar, Scalar::FloatE5M2 | Scalar::FloatE4M3);
        let types = &self.tree.types;
        let (target, source) = (self[result].ty, self[value].ty);
        let Some(scalar) = types.scalar(target).filter(|&scalar| is_narrow(scalar)) else {
            return self.refuse_argument(call, 0, "must be made of 8-bit floats");
        };
        if types.scalar(source).is_none_or(|scalar| is_narrow(scalar) || scalar == Scalar::Bool) {
            return self.refuse_argument(
                call,
                1,
                "must be made of numbers other than 8-bit floats",
            );
        }
        let [left, right] =
            [result, value].map(|node| self.matrix_parameters(node).first_chunk::<3>().copied());
        if (left.is_none() || left != right)
            && self.tree.types.with_scalar(source, scalar) != target
        {
            self.refuse_call(rules::BUILTIN_ARGUMENT, call, "needs two arguments of one shape");
        }
    }
}
