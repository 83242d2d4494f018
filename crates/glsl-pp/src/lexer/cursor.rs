//! Reads one token at a time, with the comments and continuations before it.

use std::ops::Range;

use crate::limits::MAX_TOKEN_LENGTH;
use crate::output::Output;
use crate::scan::{STARTS, Start};
use crate::{Position, Token, TokenKind, number, rules, scan};

/// A place in a text.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    /// The offset, in the source map, of the file's first byte.
    pub base: u32,
    pub at: usize,
    pub line: i32,
    pub at_line_start: bool,
}

impl Cursor {
    #[inline]
    pub fn position(&self) -> Position {
        Position { offset: self.base + self.at as u32, line: self.line }
    }

    #[inline]
    pub fn pass_line_break(&mut self, length: usize) {
        self.at += length;
        self.line = self.line.wrapping_add(1);
    }

    /// The next token, if only blanks stand before it and it is a name, a number or an operator
    /// that no backslash follows.
    #[inline(always)]
    pub fn common_token(&mut self, text: &str, output: &mut Output<'_>) -> Option<Token> {
        let bytes = text.as_bytes();
        // Whether a space follows is hard to predict, so the first is passed without a branch.
        let mut start = self.at + usize::from(*bytes.get(self.at)? == b' ');
        let (kind, end) = loop {
            match STARTS[usize::from(*bytes.get(start)?)] {
                (Start::Whole, kind) => return Some(self.take(kind, 0, start..start + 1)),
                (Start::Name, kind) => break (kind, scan::name_end(bytes, start)),
                (Start::Digit, kind) => break (kind, number::scan(bytes, start)),
                (Start::Operator, _) => break scan::operator(bytes, start),
                (Start::Space, _) => start += scan::spaces(bytes, start).max(1),
                (Start::Other, _) => return None,
            }
        };
        if bytes.get(end) == Some(&b'\\') {
            return None;
        }
        if !matches!(kind, TokenKind::Identifier | TokenKind::Int) {
            return Some(self.take(kind, 0, start..end));
        }
        let word = 8_usize
            .checked_sub(end - start)
            .map(|unused| scan::word(bytes, start) & u64::MAX >> (8 * unused));
        let (kind, value) = word.and_then(|word| output.recall(word)).unwrap_or_else(|| {
            let position = Position { offset: self.base + start as u32, line: self.line };
            output.remember(word, kind, &text[start..end], position)
        });
        Some(self.take(kind, value, start..end))
    }

    /// Moves past the token at `bytes`, before which there are at most blanks.
    #[inline(always)]
    fn take(&mut self, kind: TokenKind, value: u32, bytes: Range<usize>) -> Token {
        let position = Position { offset: self.base + bytes.start as u32, line: self.line };
        let spaced = bytes.start != self.at;
        (self.at, self.at_line_start) = (bytes.end, false);
        Token { spaced, ..Token::new(kind, value, position) }
    }

    /// The next token of any kind, after any comments and continuations.
    #[inline]
    pub fn any_token(&mut self, text: &str, output: &mut Output<'_>) -> Token {
        match text.as_bytes().get(self.at) {
            Some(b'\n') => self.newline(text.as_bytes()),
            _ => self.rare_token(text, output),
        }
    }

    #[inline(never)]
    fn rare_token(&mut self, text: &str, output: &mut Output<'_>) -> Token {
        let mut spaced = false;
        let bytes = text.as_bytes();
        loop {
            match bytes[self.at..] {
                [] => return Token::end(self.position()),
                [b' ' | b'\t' | b'\x0b' | b'\x0c', ..] => self.at += 1,
                [b'\n' | b'\r', ..] => return self.newline(bytes),
                [b'/', b'*', ..] => self.block_comment(bytes, output),
                [b'/', b'/', ..] => {
                    let position = self.position();
                    self.line_comment(bytes, output);
                    if self.at < bytes.len() {
                        return Token { position, ..self.newline(bytes) };
                    }
                }
                [b'\\', b'\n' | b'\r', ..] => {
                    self.pass_continuation(bytes, output);
                    continue;
                }
                _ => return Token { spaced, ..self.token(text, output) },
            }
            spaced = true;
        }
    }

    /// As in glslang, a line break counts as part of the line that it starts.
    #[inline]
    fn newline(&mut self, bytes: &[u8]) -> Token {
        let offset = self.position().offset;
        self.pass_line_break(scan::line_break(bytes, self.at));
        self.at_line_start = true;
        Token::new(TokenKind::Newline, 0, Position { offset, line: self.line })
    }

    fn token(&mut self, text: &str, output: &mut Output<'_>) -> Token {
        let bytes = text.as_bytes();
        let (start, position) = (self.at, self.position());
        let at_line_start = std::mem::take(&mut self.at_line_start);
        match bytes[start] {
            b'"' => return self.string(text, output),
            b'#' if at_line_start => {
                self.at += 1;
                return Token::new(TokenKind::Directive, 0, position);
            }
            _ => {}
        }
        let (kind, end) = scan::token(bytes, start);
        if scan::continuation(bytes, end) != 0 {
            return self.spliced_token(text, output);
        }
        self.at = end;
        output.token(kind, &text[start..end], position)
    }

    /// Reads a token that a backslash may continue on the next line.
    #[cold]
    fn spliced_token(&mut self, text: &str, output: &mut Output<'_>) -> Token {
        let bytes = text.as_bytes();
        let position = self.position();
        let mut joined = String::new();
        // No token has more than three characters other than letters and digits.
        let (mut at, mut symbols) = (self.at, 0);
        while symbols <= 3
            && let Some(character) = text[at..].chars().next()
            && !character.is_ascii_whitespace()
            && joined.len() <= MAX_TOKEN_LENGTH
        {
            joined.push(character);
            symbols += usize::from(!character.is_ascii_alphanumeric() && character != '_');
            at += character.len_utf8();
            while let length @ 1.. = scan::continuation(bytes, at) {
                at += length;
            }
        }
        let (kind, length) = scan::token(joined.as_bytes(), 0);
        for _ in 0..length {
            while scan::continuation(bytes, self.at) != 0 {
                self.pass_continuation(bytes, output);
            }
            self.at += 1;
        }
        output.token(kind, &joined[..length], position)
    }

    #[cold]
    fn pass_continuation(&mut self, bytes: &[u8], output: &mut Output<'_>) {
        check_continuation(self.position(), output);
        self.pass_line_break(scan::continuation(bytes, self.at));
    }

    /// Moves to the line break that ends a `//` comment.
    pub fn line_comment(&mut self, bytes: &[u8], output: &mut Output<'_>) {
        loop {
            self.at = scan::line_end(bytes, self.at);
            if scan::continuation(bytes, self.at - 1) == 0 {
                return;
            }
            let message = if output.joins_lines {
                "this backslash makes the next line part of the comment"
            } else {
                "this backslash does not continue the comment, though it would in later versions"
            };
            let backslash = Position { offset: self.position().offset - 1, line: self.line };
            output.warning(rules::LINE_CONTINUATION, backslash, "\\", message);
            if !output.joins_lines {
                return;
            }
            self.pass_line_break(scan::line_break(bytes, self.at));
        }
    }

    pub fn block_comment(&mut self, bytes: &[u8], output: &mut Output<'_>) {
        let position = self.position();
        let inside = &bytes[self.at + 2..];
        let closes = |&slash: &usize| slash > 0 && inside[slash - 1] == b'*';
        let length = memchr::memchr_iter(b'/', inside).find(closes).map(|slash| slash + 1);
        let inside = &inside[..length.unwrap_or(inside.len())];
        let breaks = memchr::memchr2_iter(b'\n', b'\r', inside);
        let lines = breaks.filter(|&at| scan::line_break(inside, at) == 1).count();
        self.at += 2 + inside.len();
        self.line = self.line.wrapping_add(lines as i32);
        if length.is_none() {
            output.error(rules::MALFORMED_TOKEN, position, "/*", "this comment is never closed");
        }
    }

    /// Moves past a string, or to the end of its line, and says whether it was closed.
    pub fn pass_string(&mut self, bytes: &[u8]) -> bool {
        self.at += 1;
        loop {
            match (bytes.get(self.at), bytes.get(self.at + 1)) {
                (None | Some(b'\n' | b'\r'), _) => return false,
                (Some(b'"'), _) => {
                    self.at += 1;
                    return true;
                }
                (Some(b'\\'), Some(b'\n' | b'\r')) => {
                    self.pass_line_break(scan::continuation(bytes, self.at));
                }
                (Some(b'\\'), Some(b'"' | b'\\')) => self.at += 2,
                _ => self.at += 1,
            }
        }
    }

    #[cold]
    fn string(&mut self, text: &str, output: &mut Output<'_>) -> Token {
        let (start, position) = (self.at + 1, self.position());
        let closed = self.pass_string(text.as_bytes());
        if self.line != position.line {
            check_continuation(position, output);
        }
        if !closed {
            output.error(rules::MALFORMED_TOKEN, position, "\"", "this string is never closed");
        }
        let value =
            scan::unescape(&text[start..self.at - usize::from(closed)]).unwrap_or_else(|| {
                output.error(
                    rules::MALFORMED_TOKEN,
                    position,
                    "\\",
                    "this string has an unknown escape sequence",
                );
                String::new()
            });
        output.token(TokenKind::String, &value, position)
    }
}

fn check_continuation(position: Position, output: &mut Output<'_>) {
    let message =
        "continuing a line needs GLSL 4.20, ESSL 3.00 or `GL_ARB_shading_language_420pack`";
    match (output.joins_lines, output.options.relaxed_errors) {
        (true, _) => {}
        (false, true) => output.warning(rules::LINE_CONTINUATION, position, "\\", message),
        (false, false) => output.language_error(rules::LINE_CONTINUATION, position, "\\", message),
    }
}
