//! Floats as MLIR prints them: six digits if that reads back the same, else all that the format
//! has, else the bits.

use crate::ir::FloatFormat;

const SHORT_DIGITS: usize = 6;
/// A number takes an exponent rather than more zeros than this.
const MOST_ZEROS: i32 = 3;

/// The text of a float, and whether it is its bits.
pub fn spell(format: FloatFormat, bits: u64) -> (String, bool) {
    let as_bits = || (format!("0x{bits:X}"), true);
    let Some((value, significant_bits)) = format.decode(bits).zip(format.precision()) else {
        return as_bits();
    };
    let sign = if value.is_sign_negative() { "-" } else { "" };
    if value == 0.0 {
        return (format!("{sign}0.000000e+00"), false);
    }
    let exact = Exact::of(value.abs());
    let (digits, exponent) = exact.round(SHORT_DIGITS);
    let short = format!("{sign}{}.{:0<6}e{exponent:+03}", &digits[..1], &digits[1..]);
    if short.parse().ok().and_then(|value| format.encode(value)) == Some(bits) {
        return (short, false);
    }
    let precision = 2 + significant_bits as usize * 59 / 196;
    let (digits, exponent) = exact.round(precision);
    let trailing_zeros = exponent + 1 - digits.len() as i32;
    let text =
        if trailing_zeros > MOST_ZEROS || exponent >= precision as i32 || exponent < -MOST_ZEROS {
            format!("{sign}{}.{:0<1}E{exponent:+}", &digits[..1], &digits[1..])
        } else if trailing_zeros >= 0 {
            // Without a point it would be read as an integer.
            return as_bits();
        } else if exponent >= 0 {
            let (whole, fraction) = digits.split_at(exponent as usize + 1);
            format!("{sign}{whole}.{fraction}")
        } else {
            format!("{sign}0.{}{digits}", "0".repeat((-exponent - 1) as usize))
        };
    (text, false)
}

/// A positive number, seen as an integer times a power of ten that is at most 1.
struct Exact {
    /// The integer's leading digits.
    digits: Vec<u8>,
    /// The power of ten of the first digit.
    exponent: i32,
    /// The integer's length in decimal digits, and in bits.
    length: usize,
    bits: usize,
}

impl Exact {
    fn of(value: f64) -> Self {
        let (field, fraction) = ((value.to_bits() >> 52) as i32, value.to_bits() & ((1 << 52) - 1));
        let significand = fraction | u64::from(field != 0) << 52;
        let odd = significand >> significand.trailing_zeros();
        let power_of_two = field.max(1) - 1075 + significand.trailing_zeros() as i32;
        let bits = match power_of_two {
            0.. => odd.ilog2() as usize + power_of_two as usize,
            _ => ((odd as f64).log2() - f64::from(power_of_two) * 5f64.log2()) as usize,
        };
        let text = format!("{value:.*e}", (bits / 3 + 1).min(40));
        let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
        let exponent: i32 = exponent.parse().unwrap_or(0);
        let digits = mantissa.bytes().filter(u8::is_ascii_digit).collect();
        Self {
            digits,
            exponent,
            length: (exponent + 1 - power_of_two.min(0)) as usize,
            bits: bits + 1,
        }
    }

    /// At most `precision` digits without trailing zeros, and the exponent of the first. As in
    /// MLIR, the integer is first cut to about that size by its bits, and only then rounded.
    fn round(&self, precision: usize) -> (String, i32) {
        let cut = self.bits.saturating_sub((precision * 196).div_ceil(59)) * 59 / 196;
        let kept = &self.digits[..self.length.saturating_sub(cut).clamp(1, self.digits.len())];
        let leading = &kept[..kept.len().min(precision)];
        let number = leading.iter().fold(0, |number, digit| number * 10 + u64::from(digit - b'0'));
        let rounds_up = kept.get(precision).is_some_and(|&digit| digit >= b'5');
        let digits = (number + u64::from(rounds_up)).to_string();
        let exponent = self.exponent + i32::from(digits.len() > leading.len());
        (digits.trim_end_matches('0').to_owned(), exponent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_print_as_in_mlir() {
        for (format, value, text) in [
            (FloatFormat::F32, 0.5, "5.000000e-01"),
            (FloatFormat::F32, -1e10, "-1.000000e+10"),
            (FloatFormat::F32, 1.23456789, "1.23456788"),
            (FloatFormat::F32, 1234567.0, "0x4996B438"),
            (FloatFormat::F32, 1e-40, "9.999940e-41"),
            (FloatFormat::F32, 0.000012345678, "1.23456784E-5"),
            (FloatFormat::F32, 0.0012345678, "0.00123456784"),
            (FloatFormat::F32, 1.2345678e20, "1.23456781E+20"),
            (FloatFormat::F32, f64::INFINITY, "0x7F800000"),
            (FloatFormat::F16, 1.1, "1.099610e+00"),
            (FloatFormat::F64, 0.1, "1.000000e-01"),
        ] {
            assert_eq!(spell(format, format.encode(value).unwrap()).0, text);
        }
    }
}
