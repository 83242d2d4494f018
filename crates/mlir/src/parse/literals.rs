//! Strings and numbers.

use std::borrow::Cow;

use spirula_base::Span;

use super::{Parsed, Parser, Stop};
use crate::ir::TypeId;
use crate::rules;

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
    /// A string, with its escapes decoded.
    pub fn string(&mut self) -> Parsed<Cow<'a, str>> {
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
        Ok(self.scalar_bits(number, TypeId::I32)? as u32)
    }
}
