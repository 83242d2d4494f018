//! MLIR's floating-point types.

use spirula_base::number::{self, Rounding};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum FloatFormat {
    F32,
    F16,
    F64,
    BF16,
    F8E4M3,
    F8E5M2,
    TF32,
    F80,
    F128,
}

/// In the order of the variants: the name, the width, the significant bits, and the arithmetic.
/// A format without arithmetic can be a type, but has no values here.
const ROWS: [(FloatFormat, &str, u32, u32, Option<number::FloatFormat>); 9] = [
    (FloatFormat::F32, "f32", 32, 24, Some(number::FloatFormat::F32)),
    (FloatFormat::F16, "f16", 16, 11, Some(number::FloatFormat::F16)),
    (FloatFormat::F64, "f64", 64, 53, Some(number::FloatFormat::F64)),
    (FloatFormat::BF16, "bf16", 16, 8, Some(number::FloatFormat::BFloat16)),
    (FloatFormat::F8E4M3, "f8E4M3FN", 8, 4, Some(number::FloatFormat::E4M3)),
    (FloatFormat::F8E5M2, "f8E5M2", 8, 3, Some(number::FloatFormat::E5M2)),
    (FloatFormat::TF32, "tf32", 19, 11, None),
    (FloatFormat::F80, "f80", 80, 64, None),
    (FloatFormat::F128, "f128", 128, 113, None),
];

impl FloatFormat {
    pub fn from_name(name: &str) -> Option<Self> {
        ROWS.iter().find(|row| row.1 == name).map(|row| row.0)
    }

    pub fn name(self) -> &'static str {
        ROWS[self as usize].1
    }

    pub fn width(self) -> u32 {
        ROWS[self as usize].2
    }

    /// The significant bits of a normal number.
    pub fn precision(self) -> u32 {
        ROWS[self as usize].3
    }

    /// The bits of the nearest number, if the format has values.
    pub fn encode(self, value: f64) -> Option<u64> {
        Some(ROWS[self as usize].4?.encode(value, Rounding::NearestEven))
    }

    /// The number that `bits` stand for, if it is finite.
    pub fn decode(self, bits: u64) -> Option<f64> {
        Some(ROWS[self as usize].4?.decode(bits)).filter(|value| value.is_finite())
    }
}
