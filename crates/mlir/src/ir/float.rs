//! MLIR's floating-point types.

use spirula_base::number::{FloatFormat as Arithmetic, Rounding};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum FloatFormat {
    F32,
    F16,
    F64,
    BF16,
    F8E4M3,
    F8E5M2,
    /// One of `OTHERS`.
    Other(u8),
}

/// The formats that can be a type, but have no values here: the name and the width.
const OTHERS: [(&str, u32); 12] = [
    ("tf32", 19),
    ("f80", 80),
    ("f128", 128),
    ("f4E2M1FN", 4),
    ("f6E2M3FN", 6),
    ("f6E3M2FN", 6),
    ("f8E3M4", 8),
    ("f8E4M3", 8),
    ("f8E4M3B11FNUZ", 8),
    ("f8E4M3FNUZ", 8),
    ("f8E5M2FNUZ", 8),
    ("f8E8M0FNU", 8),
];

impl FloatFormat {
    pub fn from_name(name: &str) -> Option<Self> {
        let usual = [Self::F32, Self::F16, Self::F64, Self::BF16, Self::F8E4M3, Self::F8E5M2];
        let others = (0..OTHERS.len() as u8).map(Self::Other);
        usual.into_iter().chain(others).find(|format| format.name() == name)
    }

    /// The name, the width, and the arithmetic with the significant bits of a normal number.
    fn row(self) -> (&'static str, u32, Option<(Arithmetic, u32)>) {
        match self {
            Self::F32 => ("f32", 32, Some((Arithmetic::F32, 24))),
            Self::F16 => ("f16", 16, Some((Arithmetic::F16, 11))),
            Self::F64 => ("f64", 64, Some((Arithmetic::F64, 53))),
            Self::BF16 => ("bf16", 16, Some((Arithmetic::BFloat16, 8))),
            Self::F8E4M3 => ("f8E4M3FN", 8, Some((Arithmetic::E4M3, 4))),
            Self::F8E5M2 => ("f8E5M2", 8, Some((Arithmetic::E5M2, 3))),
            Self::Other(index) => {
                (OTHERS[usize::from(index)].0, OTHERS[usize::from(index)].1, None)
            }
        }
    }

    pub fn name(self) -> &'static str {
        self.row().0
    }

    pub fn width(self) -> u32 {
        self.row().1
    }

    /// The significant bits of a normal number, if the format has values.
    pub fn precision(self) -> Option<u32> {
        Some(self.row().2?.1)
    }

    /// The bits of the nearest number, if the format has values.
    pub fn encode(self, value: f64) -> Option<u64> {
        Some(self.row().2?.0.encode(value, Rounding::NearestEven))
    }

    /// The number that `bits` stand for, if it is finite.
    pub fn decode(self, bits: u64) -> Option<f64> {
        Some(self.row().2?.0.decode(bits)).filter(|value| value.is_finite())
    }
}
