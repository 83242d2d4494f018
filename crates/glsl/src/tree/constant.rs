//! Constant values.

use std::ops::Range;

use spirula_base::number::Rounding;

use crate::types::Scalar;

/// One component of a constant.
///
/// Integers are wrapped to their width. Floats of every width are held as `f64`, and are rounded
/// to their format only when code is generated.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value {
    scalar: Scalar,
    bits: u64,
}

impl Value {
    /// A `bool`.
    pub const fn bool(value: bool) -> Self {
        Self { scalar: Scalar::Bool, bits: value as u64 }
    }

    /// An `int`.
    pub const fn int(value: i32) -> Self {
        Self::integer(Scalar::Int, value as u64)
    }

    /// A `uint`.
    pub const fn uint(value: u32) -> Self {
        Self::integer(Scalar::Uint, value as u64)
    }

    /// An integer of any type, from the low bits of `bits`.
    pub const fn integer(scalar: Scalar, bits: u64) -> Self {
        let unused = 64 - scalar.bits();
        let high = bits << unused;
        let bits =
            if scalar.is_signed() { ((high as i64) >> unused) as u64 } else { high >> unused };
        Self { scalar, bits }
    }

    /// A float of any type.
    pub const fn float(scalar: Scalar, value: f64) -> Self {
        Self { scalar, bits: value.to_bits() }
    }

    /// Zero, or `false`.
    pub const fn zero(scalar: Scalar) -> Self {
        Self { scalar, bits: 0 }
    }

    /// The type.
    pub const fn scalar(self) -> Scalar {
        self.scalar
    }

    /// Whether it is not zero.
    pub fn as_bool(self) -> bool {
        if self.scalar.is_float() { self.as_f64() != 0.0 } else { self.bits != 0 }
    }

    /// The value as a signed integer. A float is truncated.
    pub fn as_i64(self) -> i64 {
        if self.scalar.is_float() { self.as_f64() as i64 } else { self.bits as i64 }
    }

    /// The value as an unsigned integer. A negative one wraps, and a float is truncated.
    pub fn as_u64(self) -> u64 {
        match self.scalar.is_float() {
            true if self.as_f64() >= 0.0 => self.as_f64() as u64,
            _ => self.as_i64() as u64,
        }
    }

    /// The value as a float.
    pub fn as_f64(self) -> f64 {
        match self.scalar {
            scalar if scalar.is_float() => f64::from_bits(self.bits),
            scalar if scalar.is_signed() => self.bits as i64 as f64,
            _ => self.bits as f64,
        }
    }

    /// The value in another type, as a constructor gives it.
    #[must_use]
    pub fn convert(mut self, to: Scalar) -> Self {
        // A float without arithmetic exists to be rounded, so its conversions must show that.
        if let Some(format) = self
            .scalar
            .float_format()
            .filter(|_| self.scalar.is_storage_float() && to != self.scalar)
        {
            self = Self::float(self.scalar, format.round(self.as_f64(), Rounding::NearestEven));
        }
        match to {
            Scalar::Bool => Self::bool(self.as_bool()),
            _ if to.is_float() => Self::float(to, self.as_f64()),
            _ if to.is_signed() => Self::integer(to, self.as_i64() as u64),
            _ => Self::integer(to, self.as_u64()),
        }
    }
}

/// The components of a constant of any type, flat and in order. Matrices go by columns.
///
/// Index the [`Tree`](super::Tree) with it. It has as many values as
/// [`Types::components`](crate::types::Types::components) says.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Constant {
    pub(super) start: u32,
    pub(super) length: u32,
}

impl Constant {
    /// The `length` components from `offset` on, as far as there are any.
    #[must_use]
    pub fn part(self, offset: u32, length: u32) -> Self {
        let offset = offset.min(self.length);
        Self { start: self.start + offset, length: length.min(self.length - offset) }
    }

    /// This and `next` as one constant, if `next` is stored right after it.
    pub(crate) fn join(self, next: Self) -> Option<Self> {
        let length = self.length + next.length;
        (self.start + self.length == next.start).then_some(Self { length, ..self })
    }

    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.length) as usize
    }
}
