//! The types of single numbers.

/// The type of one component.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Scalar {
    /// `bool`
    Bool,
    /// `int8_t`
    Int8,
    /// `uint8_t`
    Uint8,
    /// `int16_t`
    Int16,
    /// `uint16_t`
    Uint16,
    /// `int`
    Int,
    /// `uint`
    Uint,
    /// `int64_t`
    Int64,
    /// `uint64_t`
    Uint64,
    /// `float16_t`
    Float16,
    /// `float`
    Float,
    /// `double`
    Double,
    /// `bfloat16_t`
    BFloat16,
    /// `floate5m2_t`
    FloatE5M2,
    /// `floate4m3_t`
    FloatE4M3,
    /// `floate2m1_t`
    FloatE2M1,
    /// `floate3m2_t`
    FloatE3M2,
    /// `floate2m3_t`
    FloatE2M3,
    /// `floatue8m0_t`
    FloatUE8M0,
    /// `floatmxint8_t`
    FloatMxInt8,
}

impl Scalar {
    /// Every scalar, in the order of declaration.
    pub const ALL: [Self; 20] = [
        Self::Bool,
        Self::Int8,
        Self::Uint8,
        Self::Int16,
        Self::Uint16,
        Self::Int,
        Self::Uint,
        Self::Int64,
        Self::Uint64,
        Self::Float16,
        Self::Float,
        Self::Double,
        Self::BFloat16,
        Self::FloatE5M2,
        Self::FloatE4M3,
        Self::FloatE2M1,
        Self::FloatE3M2,
        Self::FloatE2M3,
        Self::FloatUE8M0,
        Self::FloatMxInt8,
    ];

    /// The keyword.
    pub const fn name(self) -> &'static str {
        self.spellings().0
    }

    /// What stands before `vec` and `mat` in keywords.
    pub const fn prefix(self) -> &'static str {
        self.spellings().1
    }

    const fn spellings(self) -> (&'static str, &'static str) {
        match self {
            Self::Bool => ("bool", "b"),
            Self::Int8 => ("int8_t", "i8"),
            Self::Uint8 => ("uint8_t", "u8"),
            Self::Int16 => ("int16_t", "i16"),
            Self::Uint16 => ("uint16_t", "u16"),
            Self::Int => ("int", "i"),
            Self::Uint => ("uint", "u"),
            Self::Int64 => ("int64_t", "i64"),
            Self::Uint64 => ("uint64_t", "u64"),
            Self::Float16 => ("float16_t", "f16"),
            Self::Float => ("float", ""),
            Self::Double => ("double", "d"),
            Self::BFloat16 => ("bfloat16_t", "bf16"),
            Self::FloatE5M2 => ("floate5m2_t", "fe5m2"),
            Self::FloatE4M3 => ("floate4m3_t", "fe4m3"),
            Self::FloatE2M1 => ("floate2m1_t", "fe2m1"),
            Self::FloatE3M2 => ("floate3m2_t", "fe3m2"),
            Self::FloatE2M3 => ("floate2m3_t", "fe2m3"),
            Self::FloatUE8M0 => ("floatue8m0_t", "fue8m0"),
            Self::FloatMxInt8 => ("floatmxint8_t", "fmxint8"),
        }
    }

    /// The width. A `bool` counts 32 bits, as it does in a buffer.
    pub const fn bits(self) -> u32 {
        match self {
            Self::FloatE2M1 => 4,
            Self::FloatE3M2 | Self::FloatE2M3 => 6,
            Self::Int8 | Self::Uint8 | Self::FloatE5M2 | Self::FloatE4M3 => 8,
            Self::FloatUE8M0 | Self::FloatMxInt8 => 8,
            Self::Int16 | Self::Uint16 | Self::Float16 | Self::BFloat16 => 16,
            Self::Bool | Self::Int | Self::Uint | Self::Float => 32,
            Self::Int64 | Self::Uint64 | Self::Double => 64,
        }
    }

    /// Whether this is a signed integer.
    pub const fn is_signed(self) -> bool {
        matches!(self, Self::Int8 | Self::Int16 | Self::Int | Self::Int64)
    }

    /// Whether this is an unsigned integer.
    pub const fn is_unsigned(self) -> bool {
        matches!(self, Self::Uint8 | Self::Uint16 | Self::Uint | Self::Uint64)
    }

    /// Whether this is an integer of either sign.
    pub const fn is_integer(self) -> bool {
        self.is_signed() || self.is_unsigned()
    }

    /// Whether this is a floating-point type of any format.
    pub const fn is_float(self) -> bool {
        self as u8 >= Self::Float16 as u8
    }

    /// Whether this is a float that can be stored and converted, but has no arithmetic.
    pub const fn is_storage_float(self) -> bool {
        self as u8 >= Self::BFloat16 as u8
    }

    /// The integer type of this width and sign.
    pub const fn integer(bits: u32, signed: bool) -> Option<Self> {
        Some(match (bits, signed) {
            (8, true) => Self::Int8,
            (8, false) => Self::Uint8,
            (16, true) => Self::Int16,
            (16, false) => Self::Uint16,
            (32, true) => Self::Int,
            (32, false) => Self::Uint,
            (64, true) => Self::Int64,
            (64, false) => Self::Uint64,
            _ => return None,
        })
    }
}
