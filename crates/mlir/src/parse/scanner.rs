//! Reads tokens straight from the text. Between calls it always stands at the start of one.

use spirula_base::scan::leading_spaces;
use spirula_base::{Rule, Span};

use super::{Parsed, Parser, Stop};
use crate::findings::Fault;
use crate::rules;

const STARTS_WORD: u8 = 1;
const IN_WORD: u8 = 2;
const IN_SUFFIX: u8 = 4;
const BLANK: u8 = 8;
const SLASH: u8 = 16;

const CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0u8;
    while byte < 128 {
        classes[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => STARTS_WORD | IN_WORD | IN_SUFFIX,
            b'0'..=b'9' | b'$' | b'.' => IN_WORD | IN_SUFFIX,
            b'-' => IN_SUFFIX,
            b' ' | b'\n' | b'\t' | b'\r' => BLANK,
            b'/' => SLASH,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

#[inline]
fn is(byte: u8, class: u8) -> bool {
    CLASSES[byte as usize] & class != 0
}

/// Whether `text` can be written without quotes.
pub fn is_bare_word(text: &str) -> bool {
    text.bytes().next().is_some_and(|first| is(first, STARTS_WORD))
        && text.bytes().all(|byte| is(byte, IN_WORD))
}

/// A number as it is written, before its type is known.
#[derive(Clone, Copy)]
pub struct Number {
    pub span: Span,
    pub negative: bool,
    pub magnitude: Magnitude,
}

#[derive(Clone, Copy)]
pub enum Magnitude {
    Decimal(u64),
    Hexadecimal(u64),
    Float(f64),
    Bool(bool),
}

impl<'a> Parser<'a> {
    /// The next byte, or 0 at the end.
    #[inline]
    pub fn peek(&self) -> u8 {
        self.byte_at(self.at)
    }

    #[inline]
    pub fn byte_at(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    pub fn at_end(&self) -> bool {
        self.at >= self.text.len()
    }

    /// The text from the next token on.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    /// Ends a token at `end`, and skips the blanks and comments after it.
    #[inline(always)]
    pub fn advance_to(&mut self, end: usize) {
        self.previous_end = end;
        self.at = end + usize::from(self.byte_at(end) == b' ');
        if is(self.peek(), BLANK | SLASH) {
            self.skip_blanks();
        }
    }

    fn skip_blanks(&mut self) {
        loop {
            match self.rest() {
                [b'/', b'/', rest @ ..] => {
                    self.at += 2 + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
                }
                [first, rest @ ..] if is(*first, BLANK) => self.at += 1 + leading_spaces(rest),
                _ => return,
            }
        }
    }

    #[inline]
    fn run_end(&self, start: usize, accepts: impl Fn(u8) -> bool) -> usize {
        let rest = self.text.as_bytes().get(start..).unwrap_or_default();
        start + rest.iter().position(|&byte| !accepts(byte)).unwrap_or(rest.len())
    }

    /// Where the name of a value, a block or a type ends.
    #[inline]
    pub fn name_end(&self, start: usize) -> usize {
        self.run_end(start, |byte| is(byte, IN_SUFFIX))
    }

    /// From `start` to the end of the last token.
    pub fn span_from(&self, start: usize) -> Span {
        Span::new(start, self.previous_end.max(start))
    }

    #[inline]
    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        if found {
            self.advance_to(self.at + 1);
        }
        found
    }

    #[inline]
    pub fn expect(&mut self, byte: u8) -> Parsed {
        if self.eat(byte) { Ok(()) } else { Err(self.expected_byte(byte)) }
    }

    #[inline]
    pub fn expect_arrow(&mut self) -> Parsed {
        if self.eat_arrow() { Ok(()) } else { Err(self.expected("`->`")) }
    }

    #[inline]
    pub fn eat_arrow(&mut self) -> bool {
        let found = self.peek() == b'-' && self.byte_at(self.at + 1) == b'>';
        if found {
            self.advance_to(self.at + 2);
        }
        found
    }

    /// The bare word that comes next, or nothing.
    #[inline]
    pub fn peek_word(&self) -> &'a str {
        if !is(self.peek(), STARTS_WORD) {
            return "";
        }
        &self.text[self.at..self.run_end(self.at, |byte| is(byte, IN_WORD))]
    }

    #[inline]
    pub fn eat_word(&mut self, word: &str) -> bool {
        let found = Some(&self.peek()) == word.as_bytes().first() && self.peek_word() == word;
        if found {
            self.advance_to(self.at + word.len());
        }
        found
    }

    pub fn expect_word(&mut self, word: &str) -> Parsed {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    /// A bare word. `what` names it for the error.
    pub fn word(&mut self, what: &str) -> Parsed<&'a str> {
        let word = self.peek_word();
        if word.is_empty() {
            return Err(self.expected(what));
        }
        self.advance_to(self.at + word.len());
        Ok(word)
    }

    /// Each token of `text`, which is a piece of a custom form.
    pub fn expect_tokens(&mut self, text: &str) -> Parsed {
        let bytes = text.as_bytes();
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            let start = at;
            at += 1;
            match byte {
                b' ' => {}
                _ if is(byte, STARTS_WORD) => {
                    at += bytes[at..].iter().take_while(|&&byte| is(byte, IN_WORD)).count();
                    self.expect_word(&text[start..at])?;
                }
                _ => self.expect(byte)?,
            }
        }
        Ok(())
    }

    /// A name after one of `%^#!`, with that sign.
    #[inline]
    pub fn marked_name(&mut self, mark: u8, what: &str) -> Parsed<&'a str> {
        let start = self.at;
        let end = if self.byte_at(start + 1).is_ascii_digit() {
            self.run_end(start + 1, |byte| byte.is_ascii_digit())
        } else {
            self.name_end(start + 1)
        };
        if self.peek() != mark || end == start + 1 {
            return Err(self.expected(what));
        }
        self.advance_to(end);
        Ok(&self.text[start..end])
    }

    /// A string, with its escapes decoded.
    pub fn string(&mut self) -> Parsed<std::borrow::Cow<'a, str>> {
        if self.peek() != b'"' {
            return Err(self.expected("a string in quotes"));
        }
        let start = self.at + 1;
        let mut end = self.run_end(start, |byte| !matches!(byte, b'"' | b'\\' | b'\n' | 0));
        if self.byte_at(end) == b'"' {
            self.advance_to(end + 1);
            return Ok(self.text[start..end].into());
        }
        let mut bytes = self.text.as_bytes()[start..end].to_vec();
        while self.byte_at(end) != b'"' {
            let (byte, length) = self.string_byte(end)?;
            bytes.push(byte);
            end += length;
        }
        self.advance_to(end + 1);
        Ok(String::from_utf8_lossy(&bytes).into_owned().into())
    }

    /// The byte that the character or escape at `at` stands for, and its length.
    fn string_byte(&mut self, at: usize) -> Parsed<(u8, usize)> {
        let digit = |at| (self.byte_at(at) as char).to_digit(16);
        let problem = match (self.byte_at(at), self.byte_at(at + 1)) {
            (b'\\', b'n') => return Ok((b'\n', 2)),
            (b'\\', b't') => return Ok((b'\t', 2)),
            (b'\\', byte @ (b'"' | b'\\')) => return Ok((byte, 2)),
            (b'\\', _) => match digit(at + 1).zip(digit(at + 2)) {
                Some((high, low)) => return Ok(((high * 16 + low) as u8, 3)),
                None => "an escape is `\\n`, `\\t`, `\\\"`, `\\\\` or two hexadecimal digits",
            },
            (b'\n' | 0, _) => "the string has no closing quote",
            (byte, _) => return Ok((byte, 1)),
        };
        Err(self.stop(Span::new(self.at, at), rules::SYNTAX, problem))
    }

    /// Decimal digits alone, as in `4xf32`.
    pub fn digits(&mut self, what: &str) -> Parsed<u64> {
        let start = self.at;
        let end = self.run_end(start, |byte| byte.is_ascii_digit());
        if end == start {
            return Err(self.expected(what));
        }
        self.advance_to(end);
        self.text[start..end].parse().map_err(|_| self.too_long(start))
    }

    fn too_long(&mut self, start: usize) -> Stop {
        self.stop(self.span_from(start), rules::LITERAL, "the number does not fit in 64 bits")
    }

    pub fn at_number(&self) -> bool {
        matches!(self.peek(), b'0'..=b'9' | b'-')
    }

    pub fn number(&mut self) -> Parsed<Number> {
        let first = self.at;
        let negative = self.eat(b'-');
        let start = self.at;
        let is_digit = |byte: u8| byte.is_ascii_digit();
        let mut end = self.run_end(start, is_digit);
        let magnitude = if &self.text[start..end] == "0"
            && self.byte_at(end) == b'x'
            && self.byte_at(end + 1).is_ascii_hexdigit()
        {
            end = self.run_end(end + 1, |byte| byte.is_ascii_hexdigit());
            self.advance_to(end);
            let bits = u64::from_str_radix(&self.text[start + 2..end], 16);
            Magnitude::Hexadecimal(bits.map_err(|_| self.too_long(start))?)
        } else if end > start && self.byte_at(end) == b'.' {
            end = self.run_end(end + 1, is_digit);
            let exponent = end + 1 + usize::from(matches!(self.byte_at(end + 1), b'+' | b'-'));
            if matches!(self.byte_at(end), b'e' | b'E') && is_digit(self.byte_at(exponent)) {
                end = self.run_end(exponent, is_digit);
            }
            self.advance_to(end);
            Magnitude::Float(self.text[start..end].parse().map_err(|_| self.too_long(start))?)
        } else {
            Magnitude::Decimal(self.digits("a number")?)
        };
        Ok(Number { span: self.span_from(first), negative, magnitude })
    }

    /// An integer that fits in 32 bits, with or without a sign.
    pub fn word_number(&mut self, what: &str) -> Parsed<u32> {
        if !self.at_number() {
            return Err(self.expected(what));
        }
        let number = self.number()?;
        Ok(self.scalar_bits(number, crate::ir::TypeId::I32)? as u32)
    }

    /// Items with commas between them, up to and with `close`. There may be none.
    pub fn list(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Parsed) -> Parsed {
        if self.eat(close) {
            return Ok(());
        }
        loop {
            item(self)?;
            if self.eat(close) {
                return Ok(());
            }
            if !self.eat(b',') {
                return Err(self.expected(&format!("`,` or `{}`", close as char)));
            }
        }
    }

    /// Records an error that reading can go on after.
    #[cold]
    pub fn error(&mut self, span: Span, rule: &'static Rule, message: impl Into<String>) {
        self.findings.add(span, *Fault::new(rule, message));
    }

    /// Records an error that ends all reading.
    #[cold]
    pub fn give_up(&mut self, span: Span, rule: &'static Rule, message: impl Into<String>) -> Stop {
        self.error(span, rule, message);
        Stop::Text
    }

    /// Ends all reading where the braces turn out not to match. After skipped text, that is no news.
    #[cold]
    pub fn unbalanced(&mut self, expected: &str) -> Stop {
        if !self.ir.regions.iter().any(|region| region.is_incomplete) {
            self.expected(expected);
        }
        Stop::Text
    }

    #[cold]
    fn expected_byte(&mut self, byte: u8) -> Stop {
        self.expected(&format!("`{}`", byte as char))
    }

    /// Records an error that ends the operation.
    #[cold]
    pub fn stop(&mut self, span: Span, rule: &'static Rule, message: impl Into<String>) -> Stop {
        self.error(span, rule, message);
        Stop::Operation
    }

    /// Ends the operation at a wrong token. What is missing at the end of a line is reported there.
    #[cold]
    pub fn expected(&mut self, what: &str) -> Stop {
        let rest = &self.text[self.at.min(self.text.len())..];
        let first = rest.chars().next().map_or(0, char::len_utf8);
        let is_name = is(self.peek(), IN_WORD) || b"%^#!@".contains(&self.peek());
        let tail = rest[first..].bytes().take(60).take_while(|&it| is_name && is(it, IN_WORD));
        let token = &rest[..first + tail.count()];
        let found = match token {
            "" => "the end of the input".to_owned(),
            _ => format!("`{}`", token.replace('\0', "\\0")),
        };
        let after_line = self.text[self.previous_end..self.at].contains('\n') || token.is_empty();
        let span = if after_line && self.previous_end > self.start {
            Span::new(self.previous_end, self.previous_end)
        } else {
            Span::new(self.at, self.at + token.len())
        };
        self.stop(span, rules::SYNTAX, format!("expected {what}, found {found}"))
    }
}
