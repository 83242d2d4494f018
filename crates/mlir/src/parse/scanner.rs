//! Reads tokens straight from the text. Between calls it always stands at the start of one.

use spirula_base::Span;
use spirula_base::scan::leading_spaces;

use super::{Parsed, Parser};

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

pub fn is_in_word(byte: u8) -> bool {
    is(byte, IN_WORD)
}

/// Whether `text` can be written without quotes.
pub fn is_bare_word(text: &str) -> bool {
    text.bytes().next().is_some_and(|first| is(first, STARTS_WORD)) && text.bytes().all(is_in_word)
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
    pub fn run_end(&self, start: usize, accepts: impl Fn(u8) -> bool) -> usize {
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
        &self.text[self.at..self.run_end(self.at, is_in_word)]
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
}
