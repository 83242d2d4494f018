//! The syntax and the values of numbers.

use crate::TokenKind;
use crate::limits::MAX_TOKEN_LENGTH;
use crate::token::Number;

/// The end of the number that starts at `start`.
#[inline]
pub(crate) fn scan(bytes: &[u8], start: usize) -> usize {
    let lower = |at: usize| bytes.get(at).map_or(0, u8::to_ascii_lowercase);
    let skip = |from: usize, wanted: fn(&u8) -> bool| {
        from + bytes[from..].iter().take_while(|byte| wanted(byte)).count()
    };
    let integer_suffix = |mut at: usize| {
        at += usize::from(lower(at) == b'u');
        at + usize::from(matches!(lower(at), b'l' | b's'))
    };
    if bytes[start] == b'0' && lower(start + 1) == b'x' {
        return integer_suffix(skip(start + 2, u8::is_ascii_hexdigit));
    }
    let mut at = skip(start, u8::is_ascii_digit);
    if !matches!(lower(at), b'.' | b'e' | b'f' | b'h') {
        return integer_suffix(at);
    }
    if lower(at) == b'.' {
        at = skip(at + 1, u8::is_ascii_digit);
    }
    if lower(at) == b'e' {
        at += 1 + usize::from(matches!(lower(at + 1), b'+' | b'-'));
        at = skip(at, u8::is_ascii_digit);
    }
    match (lower(at), lower(at + 1)) {
        (b'l' | b'h', b'f') => at + 2,
        (b'f', _) => at + storage_suffix(&bytes[at..]).map_or(1, str::len),
        _ => at,
    }
}

/// The suffix of a microscaling format that `text` starts with.
fn storage_suffix(text: &[u8]) -> Option<&'static str> {
    let suffixes = ["fe2m1", "fe3m2", "fe2m3", "fue8m0", "fmxint8"];
    suffixes.into_iter().find(|suffix| text.starts_with(suffix.as_bytes()))
}

/// Converts a text that [`scan`] has delimited.
pub(crate) fn convert(text: &str) -> Number {
    let bytes = text.as_bytes();
    let mut number = if matches!(bytes, [b'0', b'x' | b'X', ..]) {
        integer(&text[2..], 16)
    } else if bytes.contains(&b'.')
        && let Ok(value) = text.parse::<f64>()
    {
        Number { kind: TokenKind::Float, bits: value.to_bits(), fault: None }
    } else if bytes.iter().any(|byte| matches!(byte.to_ascii_lowercase(), b'.' | b'e' | b'f')) {
        float(text)
    } else {
        integer(text, if bytes[0] == b'0' { 8 } else { 10 })
    };
    if text.len() > MAX_TOKEN_LENGTH {
        number.fault = Some("a number may have at most 1024 characters");
    }
    number
}

fn integer(text: &str, radix: u32) -> Number {
    let digits = text.trim_end_matches(['u', 'U', 'l', 'L', 's', 'S']);
    let (kind, max) = match &text.as_bytes()[digits.len()..] {
        [] => (TokenKind::Int, u32::MAX.into()),
        [b'u' | b'U'] => (TokenKind::Uint, u32::MAX.into()),
        [b'l' | b'L'] => (TokenKind::Int64, u64::MAX),
        [_, b'l' | b'L'] => (TokenKind::Uint64, u64::MAX),
        [_] => (TokenKind::Int16, u16::MAX.into()),
        _ => (TokenKind::Uint16, u16::MAX.into()),
    };
    let (bits, fault) = match u64::from_str_radix(digits, radix) {
        Ok(value) if value <= max => (value, None),
        _ if digits.is_empty() => (0, Some("expected a hexadecimal digit after `0x`")),
        _ if radix == 8 && digits.contains(['8', '9']) => {
            (0, Some("a number that starts with 0 is octal, and cannot have the digit 8 or 9"))
        }
        _ => (max, Some("this integer is too large for its type")),
    };
    Number { kind, bits, fault }
}

fn float(text: &str) -> Number {
    let suffix = text.bytes().position(|byte| matches!(byte | 0x20, b'f' | b'l' | b'h'));
    let digits = &text[..suffix.unwrap_or(text.len())];
    let kind = match &text.as_bytes()[digits.len()..] {
        [] => TokenKind::Float,
        [_] => TokenKind::SuffixedFloat,
        [b'l' | b'L', _] => TokenKind::Double,
        [_, _] => TokenKind::Float16,
        _ => TokenKind::StorageFloat,
    };
    let value = digits.parse::<f64>();
    let fault = if value.is_err() {
        Some("expected digits in the exponent")
    } else if digits.bytes().all(|byte| byte.is_ascii_digit()) {
        Some("a floating-point number needs a decimal point or an exponent")
    } else {
        None
    };
    Number { kind, bits: value.unwrap_or_default().to_bits(), fault }
}
