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
    pub fn parse(self, text: &str) -> Result<u64, NumberError> {
        let (negative, text) = split_sign(text);
        let (radix, digits) = match text.as_bytes() {
            [b'0', b'x' | b'X', ..] => (16, &text[2..]),
            [b'0', ..] => (8, text),
            _ => (10, text),
        };
        if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
            return Err(NumberError::Malformed);
        }
        if negative && !self.signed {
            return Err(NumberError::Negative);
        }
        let magnitude = u64::from_str_radix(digits, radix).map_err(|_| NumberError::OutOfRange)?;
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
    out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
}

#[cfg(test)]
mod tests {
    use super::*;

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
