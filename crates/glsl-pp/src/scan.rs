//! Where a token ends: pure functions of the bytes.

use crate::{TokenKind, number};

/// What the first byte of a token says about it.
#[derive(Clone, Copy)]
pub(crate) enum Start {
    /// The byte is the whole token.
    Whole,
    Name,
    Digit,
    Space,
    /// One of the other operators.
    Operator,
    /// White space, a comment, a string, a directive or a stray character may start here.
    Other,
}

/// By its first byte, how a token starts and, unless more bytes decide that, its kind.
pub(crate) const STARTS: [(Start, TokenKind); 256] = {
    use TokenKind::*;
    let mut table = [(Start::Other, Stray); 256];
    let mut byte = 0_u8;
    while byte < 128 {
        table[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => (Start::Name, Identifier),
            b'0'..=b'9' => (Start::Digit, Int),
            b' ' | b'\t' => (Start::Space, Stray),
            b'(' => (Start::Whole, LeftParen),
            b')' => (Start::Whole, RightParen),
            b'[' => (Start::Whole, LeftBracket),
            b']' => (Start::Whole, RightBracket),
            b'{' => (Start::Whole, LeftBrace),
            b'}' => (Start::Whole, RightBrace),
            b',' => (Start::Whole, Comma),
            b';' => (Start::Whole, Semicolon),
            b'?' => (Start::Whole, Question),
            b'~' => (Start::Whole, Tilde),
            b'.' | b':' | b'+' | b'-' | b'*' | b'%' | b'!' | b'=' | b'&' | b'|' | b'^' | b'<'
            | b'>' => (Start::Operator, Stray),
            _ => (Start::Other, Stray),
        };
        byte += 1;
    }
    table
};

/// The eight bytes from `at` on, the first in the low bits. Past the end they are zero.
#[inline(always)]
pub(crate) fn word(bytes: &[u8], at: usize) -> u64 {
    match bytes[at..].first_chunk() {
        Some(&chunk) => u64::from_le_bytes(chunk),
        None => bytes[at..].iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

/// How many of the eight bytes from `at` on are spaces in a row.
#[inline(always)]
pub(crate) fn spaces(bytes: &[u8], at: usize) -> usize {
    (word(bytes, at) ^ u64::from_le_bytes([b' '; 8])).trailing_zeros() as usize / 8
}

/// The end of the name at `start`, found eight bytes at a time.
#[inline(always)]
pub(crate) fn name_end(bytes: &[u8], start: usize) -> usize {
    let each = |byte: u8| u64::from_le_bytes([byte; 8]);
    // In each byte of seven bits, this sets the eighth if the byte is within the range.
    let within =
        |word: u64, first: u8, last: u8| (word + each(0x80 - first)) & !(word + each(0x7F - last));
    let mut end = start;
    loop {
        let word = word(bytes, end);
        let ascii = word & each(0x7F);
        let in_name = within(ascii | each(0x20), b'a', b'z')
            | within(ascii, b'0', b'9')
            | within(ascii, b'_', b'_');
        let outside = (!in_name | word) & each(0x80);
        if outside != 0 {
            return end + outside.trailing_zeros() as usize / 8;
        }
        end += 8;
    }
}

/// The kind and the end of the token at `start`. Any number is reported as [`TokenKind::Int`].
pub(crate) fn token(bytes: &[u8], start: usize) -> (TokenKind, usize) {
    match STARTS[usize::from(bytes[start])] {
        (Start::Whole, kind) => (kind, start + 1),
        (Start::Name, kind) => (kind, name_end(bytes, start)),
        (Start::Digit, kind) => (kind, number::scan(bytes, start)),
        _ => operator(bytes, start),
    }
}

/// Like [`token`], where no letter, digit or separator starts it.
#[inline(always)]
pub(crate) fn operator(bytes: &[u8], start: usize) -> (TokenKind, usize) {
    use TokenKind::*;
    let after = |distance: usize| bytes.get(start + distance).copied().unwrap_or(0);
    let or_assigning =
        |plain, assigning| if after(1) == b'=' { (assigning, 2) } else { (plain, 1) };
    let (kind, length) = match bytes[start] {
        b'.' if after(1).is_ascii_digit() => return (Int, number::scan(bytes, start)),
        b'.' => (Dot, 1),
        b':' if after(1) == b':' => (ColonColon, 2),
        b':' => (Colon, 1),
        b'#' if after(1) == b'#' => (HashHash, 2),
        b'#' => (Hash, 1),
        b'+' if after(1) == b'+' => (PlusPlus, 2),
        b'+' => or_assigning(Plus, PlusEqual),
        b'-' if after(1) == b'-' => (MinusMinus, 2),
        b'-' => or_assigning(Minus, MinusEqual),
        b'*' => or_assigning(Star, StarEqual),
        b'/' => or_assigning(Slash, SlashEqual),
        b'%' => or_assigning(Percent, PercentEqual),
        b'!' => or_assigning(Bang, BangEqual),
        b'=' => or_assigning(Equal, EqualEqual),
        b'&' if after(1) == b'&' => (AndAnd, 2),
        b'&' => or_assigning(Ampersand, AmpersandEqual),
        b'|' if after(1) == b'|' => (OrOr, 2),
        b'|' => or_assigning(Bar, BarEqual),
        b'^' if after(1) == b'^' => (XorXor, 2),
        b'^' => or_assigning(Caret, CaretEqual),
        b'<' if after(1) == b'<' && after(2) == b'=' => (ShiftLeftEqual, 3),
        b'<' if after(1) == b'<' => (ShiftLeft, 2),
        b'<' => or_assigning(Less, LessEqual),
        b'>' if after(1) == b'>' && after(2) == b'=' => (ShiftRightEqual, 3),
        b'>' if after(1) == b'>' => (ShiftRight, 2),
        b'>' => or_assigning(Greater, GreaterEqual),
        // One character: the leading ones of a UTF-8 sequence give its length.
        byte => (Stray, byte.leading_ones().max(1) as usize),
    };
    (kind, start + length)
}

/// The length of the line break at `at`, or 0.
#[inline]
pub(crate) fn line_break(bytes: &[u8], at: usize) -> usize {
    match bytes.get(at) {
        Some(b'\r') if bytes.get(at + 1) == Some(&b'\n') => 2,
        Some(b'\n' | b'\r') => 1,
        _ => 0,
    }
}

/// The length of the backslash and line break at `at`, or 0.
#[inline]
pub(crate) fn continuation(bytes: &[u8], at: usize) -> usize {
    if bytes.get(at) != Some(&b'\\') {
        return 0;
    }
    match line_break(bytes, at + 1) {
        0 => 0,
        length => length + 1,
    }
}

/// The first line break from `at` on, or the end.
#[inline]
pub(crate) fn line_end(bytes: &[u8], at: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &bytes[at..]).map_or(bytes.len(), |found| at + found)
}

/// The value of a string's text between its quotes, unless it has an unknown escape.
pub(crate) fn unescape(text: &str) -> Option<String> {
    let mut value = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((plain, escape)) = rest.split_once('\\') {
        value.push_str(plain);
        let mut length = line_break(escape.as_bytes(), 0);
        if length == 0 {
            let character;
            (character, length) = escaped(escape)?;
            value.push(character);
        }
        rest = &escape[length..];
    }
    value.push_str(rest);
    // As in C, a NUL ends the text.
    value.truncate(value.find('\0').unwrap_or(value.len()));
    Some(value)
}

/// The character that the text after a backslash stands for, and how many bytes spell it.
fn escaped(text: &str) -> Option<(char, usize)> {
    let numeric = |skip: usize, radix: u32, most: usize| {
        let count = text[skip..].chars().take(most).take_while(|c| c.is_digit(radix)).count();
        let code = u32::from_str_radix(&text[skip..skip + count], radix).ok()?;
        Some((char::from_u32(code)?, skip + count))
    };
    let character = match text.chars().next()? {
        'x' => return numeric(1, 16, usize::MAX),
        '0'..='7' => return numeric(0, 8, 3),
        'a' => '\x07',
        'b' => '\x08',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0b',
        itself @ ('\'' | '"' | '?' | '\\') => itself,
        _ => return None,
    };
    Some((character, 1))
}
