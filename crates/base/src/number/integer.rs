//! Integers.

use super::{NumberError, low_bits, split_sign};

/// An integer type.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct IntegerFormat {
    /// The number of bits.
    pub width: u32,
    /// Whether it has negative values.
    pub signed: bool,
}

impl IntegerFormat {
    /// An unsigned word.
    pub const U32: Self = Self { width: 32, signed: false };
    /// A signed word.
    pub const I32: Self = Self { width: 32, signed: true };

    /// Parses a decimal, octal (`017`) or hexadecimal number, and extends its sign to 64 bits.
    /// Hexadecimal gives the bits of a signed number, so `0xff` is an 8-bit -1.
    #[inline]
    pub fn parse(self, text: &str) -> Result<u64, NumberError> {
        let (negative, text) = split_sign(text);
        let (radix, digits) = match text.as_bytes() {
            [b'0', b'x' | b'X', ..] => (16, &text[2..]),
            [b'0', ..] => (8, text),
            _ => (10, text),
        };
        if digits.is_empty() {
            return Err(NumberError::Malformed);
        }
        // A wrong digit counts for more than an overflow before it.
        let mut magnitude = Some(0u64);
        for digit in digits.bytes() {
            let digit = char::from(digit).to_digit(radix).ok_or(NumberError::Malformed)?;
            magnitude =
                magnitude.and_then(|it| it.checked_mul(radix.into())?.checked_add(digit.into()));
        }
        if negative && !self.signed {
            return Err(NumberError::Negative);
        }
        let magnitude = magnitude.ok_or(NumberError::OutOfRange)?;
        if !(1..=64).contains(&self.width) {
            return Err(NumberError::OutOfRange);
        }
        let all = low_bits(self.width);
        let largest = match (negative, self.signed && radix != 16) {
            (true, _) => all / 2 + 1,
            (false, true) => all / 2,
            (false, false) => all,
        };
        if magnitude > largest {
            return Err(NumberError::OutOfRange);
        }
        let bits = if negative { magnitude.wrapping_neg() } else { magnitude };
        let unused = 64 - self.width;
        Ok(if self.signed { ((bits << unused) as i64 >> unused) as u64 } else { bits })
    }
}

/// Appends a number in decimal, without the overhead of `fmt`.
#[inline]
pub fn write_decimal(value: u64, out: &mut Vec<u8>) {
    if value >= 100_000_000 {
        return out.extend_from_slice(value.to_string().as_bytes());
    }
    // All eight digits at once: two lanes of four, then four of two, then a byte for each.
    let fours = (value / 10_000) | (value % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
    let twos = hundreds | (fours - hundreds * 100) << 16;
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    let digits = tens | (twos - tens * 10) << 8;
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    let end = out.len() + 8 - zeros;
    out.extend_from_slice(&((digits | 0x3030_3030_3030_3030) >> (8 * zeros)).to_le_bytes());
    out.truncate(end);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_are_those_of_fmt() {
        let powers = (0..20).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power)]);
        for value in powers.chain((0..10_000).map(|lane| lane * 10_001)) {
            let mut text = Vec::new();
            write_decimal(value, &mut text);
            assert_eq!(text, value.to_string().as_bytes());
        }
    }

    #[test]
    fn ranges_and_radices() {
        let byte = IntegerFormat { width: 8, signed: true };
        assert_eq!(byte.parse("-128"), Ok(-128i64 as u64));
        assert_eq!(byte.parse("0xff"), Ok(u64::MAX));
        assert_eq!(byte.parse("+010"), Ok(8));
        assert_eq!(byte.parse("128"), Err(NumberError::OutOfRange));
        assert_eq!(byte.parse("-0x81"), Err(NumberError::OutOfRange));
        assert_eq!(byte.parse("08"), Err(NumberError::Malformed));
        assert_eq!(byte.parse("-+1"), Err(NumberError::Malformed));
        assert_eq!(IntegerFormat::U32.parse("-0"), Err(NumberError::Negative));
    }
}
