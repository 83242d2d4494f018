//! Sets of types that can be written as constants, and that describe themselves.

use std::fmt;

use spirula_grammar::Op;

use super::words::either;
use super::{Scalars, Shapes};
use crate::facts::TypeData;

/// A set of types, such as `FLOAT.bits(32).vector_of(3)` or `INT.or_vector()`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pattern {
    /// Empty for a pattern that goes by `op` alone.
    scalars: Scalars,
    shapes: Shapes,
    /// The allowed widths, which are powers of two, as a mask; 0 allows all.
    widths: u8,
    /// The number of a vector's components or a matrix's columns; 0 allows all.
    count: u8,
    op: Option<Op>,
}

/// Every type.
pub const ANY: Pattern =
    Pattern { scalars: Scalars::empty(), shapes: Shapes::empty(), widths: 0, count: 0, op: None };
pub const BOOL: Pattern = Pattern::scalar(Scalars::BOOL);
/// An integer scalar, signed or not.
pub const INT: Pattern = Pattern::scalar(Scalars::INT);
pub const UINT: Pattern = Pattern::scalar(Scalars::UNSIGNED);
pub const SINT: Pattern = Pattern::scalar(Scalars::SIGNED);
/// A floating-point scalar of any encoding.
pub const FLOAT: Pattern = Pattern::scalar(Scalars::FLOAT);
pub const NUMBER: Pattern = INT.or(FLOAT);
/// A typed or an untyped pointer.
pub const POINTER: Pattern = Pattern::scalar(Scalars::POINTER);

impl Pattern {
    const fn scalar(scalars: Scalars) -> Self {
        Self { scalars, shapes: Shapes::SCALAR, ..ANY }
    }

    /// The types that this instruction declares, such as `Op::TypeSampler`.
    pub const fn declared_by(op: Op) -> Self {
        Self { op: Some(op), ..ANY }
    }

    /// Also with the kinds of scalar that `other` has.
    pub const fn or(self, other: Self) -> Self {
        Self { scalars: self.scalars.union(other.scalars), ..self }
    }

    /// Only with components of these widths, such as `32` or `16 | 32`.
    pub const fn bits(self, widths: u8) -> Self {
        Self { widths, ..self }
    }

    const fn shaped(self, shapes: Shapes) -> Self {
        Self { shapes, ..self }
    }

    pub const fn vector(self) -> Self {
        self.shaped(Shapes::VECTOR)
    }

    pub const fn vector_of(self, count: u8) -> Self {
        Self { count, ..self.vector() }
    }

    pub const fn or_vector(self) -> Self {
        self.shaped(self.shapes.union(Shapes::VECTOR))
    }

    pub const fn matrix(self) -> Self {
        self.shaped(Shapes::MATRIX)
    }

    pub const fn cooperative_matrix(self) -> Self {
        self.shaped(Shapes::COOPERATIVE_MATRIX)
    }

    pub const fn or_cooperative_matrix(self) -> Self {
        self.shaped(self.shapes.union(Shapes::COOPERATIVE_MATRIX))
    }

    #[inline]
    pub(super) fn matches(self, ty: &TypeData) -> bool {
        if self.scalars.is_empty() {
            return self.op.is_none_or(|op| op == ty.op);
        }
        self.scalars.intersects(ty.scalar)
            && self.shapes.intersects(ty.shape)
            && (self.widths == 0
                || ty.width.is_power_of_two() && ty.width & u32::from(self.widths) != 0)
            && (self.count == 0 || ty.count == self.count.into())
    }
}

/// As in "a 32-bit float vector of 3 components".
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.scalars.is_empty() {
            return match self.op {
                Some(op) => write!(f, "an `{op}`"),
                None => f.write_str("of any type"),
            };
        }
        if *self == POINTER {
            return f.write_str("a pointer");
        }
        let integer = match self.scalars & Scalars::INT {
            Scalars::UNSIGNED => "unsigned integer",
            Scalars::SIGNED => "signed integer",
            _ => "integer",
        };
        let scalars = [
            (Scalars::BOOL, "boolean"),
            (Scalars::INT, integer),
            (Scalars::FLOAT, "float"),
            (Scalars::POINTER, "pointer"),
        ];
        let shapes = [
            (Shapes::SCALAR, "scalar"),
            (Shapes::VECTOR, "vector"),
            (Shapes::MATRIX, "matrix"),
            (Shapes::COOPERATIVE_MATRIX, "cooperative matrix"),
        ];
        let widths = (0..8).map(|bit| 1 << bit).filter(|width| self.widths & width != 0);
        let phrase = format!(
            "{}{}{} {}",
            either(widths.map(|width| format!("{width}-"))),
            if self.widths == 0 { "" } else { "bit " },
            either(scalars.iter().filter(|it| self.scalars.intersects(it.0)).map(|it| it.1)),
            either(shapes.iter().filter(|it| self.shapes.intersects(it.0)).map(|it| it.1)),
        );
        write!(f, "{} {phrase}", if phrase.starts_with(['i', 'u', '8']) { "an" } else { "a" })?;
        if self.count != 0 {
            write!(f, " of {} components", self.count)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_describe_themselves() {
        assert_eq!(
            FLOAT.bits(32).vector_of(3).to_string(),
            "a 32-bit float vector of 3 components"
        );
        assert_eq!(UINT.bits(8 | 16).to_string(), "an 8- or 16-bit unsigned integer scalar");
        assert_eq!(NUMBER.or_vector().to_string(), "an integer or float scalar or vector");
    }
}
