//! The text of literal numbers and strings.

use spirula_base::number::{FloatFormat, write_decimal};
use spirula_grammar::FPEncoding;

use crate::NumberType;

impl NumberType {
    /// The format of a floating-point type, if its width and its encoding make a known one.
    pub fn float_format(self) -> Option<FloatFormat> {
        self.named_format().filter(|format| format.width() == self.width())
    }

    /// The format that a floating-point type names, even if its width is wrong for it.
    pub(super) fn named_format(self) -> Option<FloatFormat> {
        let Self::Float { width, encoding } = self else { return None };
        let format = match encoding {
            None => FloatFormat::ieee(width)?,
            Some(FPEncoding::BFloat16KHR) => FloatFormat::BFloat16,
            Some(FPEncoding::Float8E4M3EXT) => FloatFormat::E4M3,
            Some(FPEncoding::Float8E5M2EXT) => FloatFormat::E5M2,
            Some(FPEncoding::Float6E2M3EXT) => FloatFormat::E2M3,
            Some(FPEncoding::Float6E3M2EXT) => FloatFormat::E3M2,
            Some(FPEncoding::Float4E2M1EXT) => FloatFormat::E2M1,
            Some(FPEncoding::Float8UnsignedE8M0EXT) => FloatFormat::E8M0,
            Some(FPEncoding::MXInt8EXT) => FloatFormat::MxInt8,
            Some(_) => return None,
        };
        Some(format)
    }
}

/// Appends a number. One whose type has no spelling is written as raw words.
pub fn write_number(number: Option<NumberType>, words: &[u32], out: &mut Vec<u8>) {
    let (bits, signed_value) = match *words {
        [word] => (u64::from(word), i64::from(word as i32)),
        [low, high] => {
            let bits = u64::from(high) << 32 | u64::from(low);
            (bits, bits as i64)
        }
        _ => return write_raw(words, out),
    };
    match (number, number.and_then(NumberType::float_format)) {
        (Some(NumberType::Int { signed: true, .. }), _) if signed_value < 0 => {
            out.push(b'-');
            write_decimal(signed_value.unsigned_abs(), out);
        }
        (Some(NumberType::Int { .. }), _) => write_decimal(bits, out),
        (_, Some(format)) => out.extend_from_slice(format.text(bits).as_bytes()),
        _ => write_raw(words, out),
    }
}

pub fn write_float(bits: u32, out: &mut Vec<u8>) {
    out.extend_from_slice(FloatFormat::F32.text(bits.into()).as_bytes());
}

fn write_raw(words: &[u32], out: &mut Vec<u8>) {
    let words: Vec<String> = words.iter().map(|word| format!("!{word:#x}")).collect();
    out.extend_from_slice(words.join(" ").as_bytes());
}

/// Appends what stands between a string's quotes.
pub fn write_escaped(text: &[u8], out: &mut Vec<u8>) {
    let mut start = 0;
    for at in memchr::memchr2_iter(b'"', b'\\', text) {
        out.extend_from_slice(&text[start..at]);
        out.push(b'\\');
        start = at;
    }
    out.extend_from_slice(&text[start..]);
}
