//! Floating-point numbers as SPIR-V assembly spells them.
//!
//! In hexadecimal the highest exponent is spelled as any other, so that infinities and each NaN
//! have a text: `0x1p+128` is a 32-bit infinity.

use super::float::Exact;
use super::{FloatFormat, NumberError, Rounding, split_sign};

impl FloatFormat {
    /// Parses a decimal or hexadecimal number into bits. Decimal text is rounded to the nearest
    /// 32- or 64-bit value. All further narrowing is toward zero.
    pub fn parse(self, text: &str) -> Result<u64, NumberError> {
        let (negative, unsigned) = split_sign(text);
        let is_hexadecimal = unsigned.starts_with("0x") || unsigned.starts_with("0X");
        let exact = match is_hexadecimal {
            true => parse_hexadecimal(&unsigned[2..]).ok_or(NumberError::Malformed)?,
            false => self.parse_decimal(unsigned)?,
        };
        let exact = Exact { negative, ..exact };
        let bits = self.pack(exact, Rounding::TowardZero);
        let value = Self::F64.pack(exact, Rounding::TowardZero).map(f64::from_bits);
        if matches!(self, Self::E8M0 | Self::MxInt8) {
            let bits = bits.ok_or(NumberError::OutOfRange)?;
            return (Some(self.decode(bits)) == value).then_some(bits).ok_or(NumberError::Inexact);
        }
        if is_hexadecimal {
            return Ok(bits.unwrap_or(self.with_sign(self.top_exponent(), negative)));
        }
        let is_in_range = |&bits: &u64| match self {
            _ if self.has_infinity() => self.decode(bits).is_finite(),
            Self::E4M3 => value.is_some_and(|value| value.abs() <= 448.0),
            _ => {
                value.is_some_and(|value| value.abs() <= self.round(f64::MAX, Rounding::TowardZero))
            }
        };
        bits.filter(is_in_range).ok_or(NumberError::OutOfRange)
    }

    fn parse_decimal(self, text: &str) -> Result<Exact, NumberError> {
        if !text.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
            return Err(NumberError::Malformed);
        }
        let value = match self {
            Self::F64 | Self::E8M0 | Self::MxInt8 => text.parse(),
            _ => text.parse::<f32>().map(f64::from),
        };
        match value {
            Ok(value) if value.is_finite() => Ok(Self::F64.unpack(value.to_bits())),
            Ok(_) => Err(NumberError::OutOfRange),
            Err(_) => Err(NumberError::Malformed),
        }
    }

    /// The text that parses back to these bits: decimal for zero and for the normal values of 32
    /// and 64 bits, and hexadecimal for all else.
    pub fn text(self, bits: u64) -> String {
        let (single, double) = (f32::from_bits(bits as u32), f64::from_bits(bits));
        match self {
            Self::F32 if single.is_normal() || single == 0.0 => decimal(single.into(), 9),
            Self::F64 if double.is_normal() || double == 0.0 => decimal(double, 17),
            _ => hexadecimal(self.unpack(bits)),
        }
    }
}

/// Parses what follows `0x`, such as `1.8p-3`.
fn parse_hexadecimal(text: &str) -> Option<Exact> {
    /// Far beyond every format, and far from overflowing.
    const EXPONENT_LIMIT: i64 = 1 << 20;
    let (digits, power) = text.split_once('p')?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let (negative, power) = split_sign(power);
    if power.is_empty() || !power.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let power = i64::from(power.parse().unwrap_or(u32::MAX));
    let mut exponent = if negative { -power } else { power } - 4 * fraction.len() as i64;
    let mut significand = 0u64;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = digit.to_digit(16)?;
        if significand >> 60 == 0 {
            significand = significand << 4 | u64::from(digit);
        } else {
            exponent += 4;
        }
    }
    let exponent = exponent.clamp(-EXPONENT_LIMIT, EXPONENT_LIMIT) as i32;
    Some(Exact { negative: false, significand, exponent })
}

fn hexadecimal(exact: Exact) -> String {
    let sign = if exact.negative { "-" } else { "" };
    let Some(exponent) = exact.magnitude() else { return format!("{sign}0x0p+0") };
    let fraction = format!(".{:016x}", exact.significand << exact.significand.leading_zeros() << 1);
    format!("{sign}0x1{}p{exponent:+}", without_trailing_zeros(&fraction))
}

/// As C's `%.*g` prints it.
fn decimal(value: f64, precision: i32) -> String {
    if value != 0.0 && value.abs() < 1e9 && value.fract() == 0.0 {
        return (value as i64).to_string();
    }
    let scientific = format!("{value:.*e}", precision as usize - 1);
    let (digits, exponent) = scientific.split_once('e').unwrap_or_default();
    match exponent.parse::<i32>().unwrap_or_default() {
        exponent if (-4..precision).contains(&exponent) => {
            let fixed = format!("{value:.*}", (precision - 1 - exponent) as usize);
            without_trailing_zeros(&fixed).to_owned()
        }
        exponent => format!("{}e{exponent:+03}", without_trailing_zeros(digits)),
    }
}

fn without_trailing_zeros(number: &str) -> &str {
    if number.contains('.') { number.trim_end_matches('0').trim_end_matches('.') } else { number }
}

#[cfg(test)]
mod tests {
    use super::FloatFormat::*;
    use super::NumberError::*;

    #[test]
    fn every_narrow_text_parses_back() {
        for format in [F16, BFloat16, E4M3, E5M2, E2M3, E3M2, E2M1, MxInt8] {
            for bits in 0..1 << format.width() {
                assert_eq!(format.parse(&format.text(bits)), Ok(bits), "{format:?}");
            }
        }
    }

    #[test]
    fn spellings() {
        for (format, bits, text) in [
            (F32, 0x3dfb_e76d, "0.123000003"),
            (F32, 0x4e6e_6b28, "1e+09"),
            (F32, 0x38d1_b717, "9.99999975e-05"),
            (F32, 0x8000_0000, "-0"),
            (F32, 1, "0x1p-149"),
            (F32, 0x7fc0_0001, "0x1.800002p+128"),
            (F64, 0.1f64.to_bits(), "0.10000000000000001"),
            (F16, 0x3ff, "0x1.ff8p-15"),
            (E8M0, 0, "0x1p-127"),
        ] {
            assert_eq!((format.text(bits).as_str(), format.parse(text)), (text, Ok(bits)));
        }
    }

    #[test]
    fn narrowing_and_refusals() {
        assert_eq!(F16.parse("65535"), Ok(0x7bff));
        assert_eq!(F16.parse("65536"), Err(OutOfRange));
        assert_eq!(F16.parse("-0x1p+99999999999"), Ok(0xfc00));
        assert_eq!(E4M3.parse("470"), Err(OutOfRange));
        assert_eq!(E2M3.parse("6"), Ok(0x1c));
        assert_eq!(E8M0.parse("3"), Err(Inexact));
        assert_eq!(F32.parse("inf"), Err(Malformed));
        assert_eq!(F32.parse("0x1.8"), Err(Malformed));
    }
}
