//! Floating-point formats, and conversion between their bits and their values.

use super::low_bits;

/// A way to store a real number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum FloatFormat {
    /// IEEE 754 binary64.
    F64,
    /// IEEE 754 binary32.
    F32,
    /// IEEE 754 binary16.
    F16,
    /// The upper half of binary32.
    BFloat16,
    /// 8 bits, with NaN but without infinities.
    E4M3,
    /// 8 bits, laid out as IEEE 754 formats are.
    E5M2,
    /// 6 bits, all finite.
    E2M3,
    /// 6 bits, all finite.
    E3M2,
    /// 4 bits, all finite.
    E2M1,
    /// 8 bits: a power of two or NaN, without sign or zero.
    E8M0,
    /// 8 bits: a two's complement count of 64ths.
    MxInt8,
}

/// What becomes of a value between two of a format's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    /// The nearer one, or the even one at a tie.
    NearestEven,
    /// The one nearer to zero.
    TowardZero,
}

/// The number ±`significand` × 2^`exponent`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Exact {
    pub negative: bool,
    pub significand: u64,
    pub exponent: i32,
}

impl Exact {
    /// The exponent of the highest set bit.
    pub fn magnitude(self) -> Option<i32> {
        Some(self.exponent + self.significand.checked_ilog2()? as i32)
    }

    /// How many times 2^`unit` goes into the absolute value. The count must fit 64 bits.
    fn count(self, unit: i32, rounding: Rounding) -> u64 {
        let dropped = unit - self.exponent;
        if dropped <= 0 {
            return self.significand.unbounded_shl(dropped.unsigned_abs());
        }
        // Whole units end up in the upper half, and the rest in the lower.
        let scaled = (u128::from(self.significand) << 64).unbounded_shr(dropped as u32);
        let (count, rest) = ((scaled >> 64) as u64, scaled as u64);
        let is_nearer_above = rest > 1 << 63 || (rest == 1 << 63 && count & 1 == 1);
        count + u64::from(rounding == Rounding::NearestEven && is_nearer_above)
    }
}

impl FloatFormat {
    /// The IEEE 754 format of this width.
    pub const fn ieee(width: u32) -> Option<Self> {
        match width {
            16 => Some(Self::F16),
            32 => Some(Self::F32),
            64 => Some(Self::F64),
            _ => None,
        }
    }

    /// The number of bits.
    pub const fn width(self) -> u32 {
        let (exponent, fraction) = self.fields();
        exponent + fraction + !matches!(self, Self::E8M0) as u32
    }

    /// The value of these bits. Every value of every format is an `f64`.
    pub fn decode(self, bits: u64) -> f64 {
        let exact = self.unpack(bits);
        let unsigned = bits & low_bits(self.width()) & !self.sign_bit();
        let value = match self.first_special() {
            Some(special) if unsigned == special && self.has_infinity() => f64::INFINITY,
            Some(special) if unsigned >= special => f64::NAN,
            _ => f64::from_bits(Self::F64.pack(exact, Rounding::TowardZero).unwrap_or_default()),
        };
        value.copysign(if exact.negative { -1.0 } else { 1.0 })
    }

    /// The bits for a value. One that is too large becomes infinity, or else NaN, or else the
    /// largest value, as the format allows.
    pub fn encode(self, value: f64, rounding: Rounding) -> u64 {
        let exact = Self::F64.unpack(value.to_bits());
        let beyond = match self.first_special() {
            Some(infinity) if value.is_nan() && self.has_infinity() => {
                infinity | 1 << (self.fields().1 - 1)
            }
            Some(special) => special,
            None if self == Self::MxInt8 && exact.negative => self.sign_bit(),
            None => self.sign_bit() - 1,
        };
        let finite = self.pack(exact, rounding).filter(|&bits| self.decode(bits).is_finite());
        finite.filter(|_| value.is_finite()).unwrap_or(self.with_sign(beyond, exact.negative))
    }

    /// The format's value that `value` rounds to.
    pub fn round(self, value: f64, rounding: Rounding) -> f64 {
        self.decode(self.encode(value, rounding))
    }

    /// The widths of the exponent and of the fraction.
    pub(super) const fn fields(self) -> (u32, u32) {
        match self {
            Self::F64 => (11, 52),
            Self::F32 => (8, 23),
            Self::F16 => (5, 10),
            Self::BFloat16 => (8, 7),
            Self::E4M3 => (4, 3),
            Self::E5M2 => (5, 2),
            Self::E2M3 => (2, 3),
            Self::E3M2 => (3, 2),
            Self::E2M1 => (2, 1),
            Self::E8M0 => (8, 0),
            Self::MxInt8 => (0, 7),
        }
    }

    pub(super) fn has_infinity(self) -> bool {
        matches!(self, Self::F64 | Self::F32 | Self::F16 | Self::BFloat16 | Self::E5M2)
    }

    /// The bits with the highest exponent and no fraction.
    pub(super) fn top_exponent(self) -> u64 {
        let (exponent, fraction) = self.fields();
        ((1 << exponent) - 1) << fraction
    }

    pub(super) fn with_sign(self, bits: u64, negative: bool) -> u64 {
        if negative { bits | self.sign_bit() } else { bits }
    }

    /// The lowest bits that are not a finite number.
    fn first_special(self) -> Option<u64> {
        match self {
            Self::E4M3 => Some(0x7f),
            Self::E8M0 => Some(0xff),
            _ => self.has_infinity().then(|| self.top_exponent()),
        }
    }

    fn sign_bit(self) -> u64 {
        u64::from(self != Self::E8M0) << (self.width() - 1)
    }

    /// The exponent of the smallest step between two values.
    fn lowest_unit(self) -> i32 {
        match (self, self.fields()) {
            (Self::E8M0, _) => -127,
            (Self::MxInt8, _) => -6,
            (_, (exponent, fraction)) => 2 - (1 << (exponent - 1)) - fraction as i32,
        }
    }

    /// The number that bits spell if the highest exponent is read as any other.
    pub(super) fn unpack(self, bits: u64) -> Exact {
        let (negative, fraction_width) = (bits & self.sign_bit() != 0, self.fields().1);
        let field = ((bits & self.top_exponent()) >> fraction_width) as i32;
        let fraction = bits & ((1 << fraction_width) - 1);
        let (significand, scale) = match self {
            Self::E8M0 => (1, field),
            Self::MxInt8 => ((bits as i8).unsigned_abs().into(), 0),
            _ if field == 0 => (fraction, 0),
            _ => (fraction | 1 << fraction_width, field - 1),
        };
        Exact { negative, significand, exponent: self.lowest_unit() + scale }
    }

    /// The inverse of [`unpack`](Self::unpack), unless the number is too large.
    pub(super) fn pack(self, exact: Exact, rounding: Rounding) -> Option<u64> {
        let (lowest, fraction_width) = (self.lowest_unit(), self.fields().1);
        let leading = exact.magnitude().unwrap_or(lowest);
        let unit = (leading - fraction_width as i32).max(lowest);
        let (count, scale) = (exact.count(unit, rounding), (unit - lowest) as u128);
        match self {
            Self::E8M0 => u8::try_from((scale + u128::from(count)).max(1) - 1).ok().map(u64::from),
            Self::MxInt8 => {
                let count = if exact.negative { -(count as i64) } else { count as i64 };
                i8::try_from(count).ok().filter(|_| scale == 0).map(|count| (count as u8).into())
            }
            _ => {
                // The count's leading bit adds the one that `scale` lacks of the exponent field.
                let bits = (scale << fraction_width) + u128::from(count);
                let fits = bits < self.sign_bit().into();
                fits.then(|| self.with_sign(bits as u64, exact.negative))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::FloatFormat::*;
    use super::Rounding::*;

    #[test]
    fn every_narrow_value_survives() {
        for format in [F16, BFloat16, E4M3, E5M2, E2M3, E3M2, E2M1, E8M0, MxInt8] {
            for bits in (0..1 << format.width()).filter(|&bits| !format.decode(bits).is_nan()) {
                assert_eq!(format.encode(format.decode(bits), NearestEven), bits, "{format:?}");
            }
        }
    }

    #[test]
    fn rounding_agrees_with_the_hardware() {
        let mut bits = 1u64;
        for _ in 0..20_000 {
            bits = bits.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            let value = (bits as i64 >> 38) as f64 * 2f64.powi((bits >> 8) as i32 % 190);
            assert_eq!(F32.encode(value, NearestEven), u64::from((value as f32).to_bits()));
        }
    }

    #[test]
    fn edges() {
        assert_eq!(F16.round(65519.0, NearestEven), 65504.0);
        assert_eq!(F16.round(65520.0, NearestEven), f64::INFINITY);
        assert_eq!(F16.encode(f64::NAN, NearestEven), 0x7e00);
        assert_eq!(F16.encode(1.999, TowardZero), 0x3ffe);
        assert_eq!(E4M3.decode(0x7e), 448.0);
        assert!(E4M3.round(500.0, NearestEven).is_nan());
        assert_eq!(E2M1.round(-100.0, NearestEven), -6.0);
        assert_eq!(E8M0.decode(128), 2.0);
        assert_eq!(MxInt8.decode(0x80), -2.0);
    }
}
