//! Folding operators.

use std::cmp::Ordering;

use super::{Operand, Values, matrix};
use crate::tree::{BinaryOperator, UnaryOperator, Value};

pub(super) fn unary(operator: UnaryOperator, value: Value) -> Option<Value> {
    let scalar = value.scalar();
    Some(match operator {
        UnaryOperator::Negate if scalar.is_float() => Value::float(scalar, -value.as_f64()),
        UnaryOperator::Negate => Value::integer(scalar, value.as_u64().wrapping_neg()),
        UnaryOperator::Not => Value::bool(!value.as_bool()),
        UnaryOperator::Complement => Value::integer(scalar, !value.as_u64()),
        _ => return None,
    })
}

pub(super) fn binary(
    operator: BinaryOperator,
    left: Operand<'_>,
    right: Operand<'_>,
) -> Option<Values> {
    use BinaryOperator::*;
    match operator {
        Equal | NotEqual => {
            let equal = left
                .values
                .iter()
                .zip(right.values)
                .all(|(&left, &right)| compare(left, right) == Some(Ordering::Equal));
            Some(Values::from_elem(Value::bool(equal == (operator == Equal)), 1))
        }
        Multiply
            if (left.ty.is_matrix() || right.ty.is_matrix())
                && !left.ty.is_scalar()
                && !right.ty.is_scalar() =>
        {
            Some(matrix::product(left, right))
        }
        _ => {
            let count = left.values.len().max(right.values.len());
            (0..count).map(|index| component(operator, left.at(index), right.at(index))).collect()
        }
    }
}

/// How two values of one type compare. A NaN does not.
pub(super) fn compare(left: Value, right: Value) -> Option<Ordering> {
    match left.scalar() {
        scalar if scalar.is_float() => left.as_f64().partial_cmp(&right.as_f64()),
        scalar if scalar.is_signed() => Some(left.as_i64().cmp(&right.as_i64())),
        _ => Some(left.as_u64().cmp(&right.as_u64())),
    }
}

/// `left operator right` for single components.
pub(super) fn component(operator: BinaryOperator, left: Value, right: Value) -> Option<Value> {
    use BinaryOperator::*;
    let order = || compare(left, right);
    Some(Value::bool(match operator {
        Equal => order().is_some_and(Ordering::is_eq),
        NotEqual => order().is_none_or(Ordering::is_ne),
        Less => order().is_some_and(Ordering::is_lt),
        Greater => order().is_some_and(Ordering::is_gt),
        LessEqual => order().is_some_and(Ordering::is_le),
        GreaterEqual => order().is_some_and(Ordering::is_ge),
        And => left.as_bool() && right.as_bool(),
        Or => left.as_bool() || right.as_bool(),
        Xor => left.as_bool() != right.as_bool(),
        _ if left.scalar().is_float() => {
            return float(operator, left.as_f64(), right.as_f64())
                .map(|it| Value::float(left.scalar(), it));
        }
        _ => return integer(operator, left, right).map(|bits| Value::integer(left.scalar(), bits)),
    }))
}

fn float(operator: BinaryOperator, left: f64, right: f64) -> Option<f64> {
    match operator {
        BinaryOperator::Add => Some(left + right),
        BinaryOperator::Subtract => Some(left - right),
        BinaryOperator::Multiply => Some(left * right),
        BinaryOperator::Divide => Some(left / right),
        _ => None,
    }
}

fn integer(operator: BinaryOperator, left: Value, right: Value) -> Option<u64> {
    use BinaryOperator::*;
    let (signed, width) = (left.scalar().is_signed(), left.scalar().bits());
    let (a, b) = (left.as_u64(), right.as_u64());
    let distance = b as u32 % width.max(32);
    Some(match operator {
        Add => a.wrapping_add(b),
        Subtract => a.wrapping_sub(b),
        Multiply => a.wrapping_mul(b),
        Divide if b == 0 => u64::MAX >> (64 - width + u32::from(signed)),
        Modulo if b == 0 => a,
        Divide if signed => left.as_i64().wrapping_div(right.as_i64()) as u64,
        Modulo if signed => left.as_i64().wrapping_rem(right.as_i64()) as u64,
        Divide => a / b,
        Modulo => a % b,
        ShiftLeft => a << distance,
        ShiftRight if signed => (left.as_i64() >> distance) as u64,
        ShiftRight => a >> distance,
        BitAnd => a & b,
        BitOr => a | b,
        BitXor => a ^ b,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::types::Scalar;

    fn fold(operator: BinaryOperator, scalar: Scalar, left: i64, right: i64) -> i64 {
        let [left, right] = [left, right].map(|number| Value::integer(scalar, number as u64));
        component(operator, left, right).unwrap().as_i64()
    }

    #[test]
    fn integers_wrap_at_their_own_width() {
        assert_eq!(fold(BinaryOperator::Add, Scalar::Int8, 127, 1), -128);
        assert_eq!(fold(BinaryOperator::Multiply, Scalar::Uint16, 256, 257), 256);
        assert_eq!(fold(BinaryOperator::Divide, Scalar::Int64, i64::MIN, -1), i64::MIN);
        assert_eq!(fold(BinaryOperator::ShiftRight, Scalar::Int16, -8, 1), -4);
        assert_eq!(fold(BinaryOperator::ShiftRight, Scalar::Uint16, -8, 1), 0x7ffc);
    }

    #[test]
    fn division_by_zero_has_a_value() {
        assert_eq!(fold(BinaryOperator::Divide, Scalar::Int, -5, 0), i32::MAX.into());
        assert_eq!(fold(BinaryOperator::Divide, Scalar::Uint8, 5, 0), 255);
        assert_eq!(fold(BinaryOperator::Modulo, Scalar::Int, 5, 0), 5);
    }
}
