//! Turns one file's text into tokens.

mod cursor;
mod inactive;

use std::sync::Arc;

use spirula_base::Source;

use crate::macros::Macros;
use crate::output::Output;
use crate::{Position, Token, TokenKind, scan};
use cursor::Cursor;

/// One reading of a file.
pub(crate) struct Lexer {
    pub source: Arc<Source<'static>>,
    /// The length of the text, without the NUL that some tools leave at its end.
    length: usize,
    cursor: Cursor,
}

impl Lexer {
    pub fn new(source: Arc<Source<'static>>, base: u32) -> Self {
        let length = source.text().trim_end_matches('\0').len();
        Self { source, length, cursor: Cursor { base, at: 0, line: 1, at_line_start: true } }
    }

    pub fn position(&self) -> Position {
        self.cursor.position()
    }

    pub fn set_line(&mut self, line: i32) {
        self.cursor.line = line;
    }

    pub fn at_line_start(&self) -> bool {
        self.cursor.at_line_start
    }

    /// The next token. A `#` that starts a line is a [`TokenKind::Directive`].
    #[inline(never)]
    pub fn next(&mut self, output: &mut Output<'_>) -> Token {
        let text = &self.source.text()[..self.length];
        self.cursor
            .common_token(text, output)
            .unwrap_or_else(|| self.cursor.any_token(text, output))
    }

    /// Copies plain tokens to the output until that is `full`, and returns the first other.
    #[inline(never)]
    pub fn copy_plain(
        &mut self,
        output: &mut Output<'_>,
        macros: &Macros,
        full: usize,
    ) -> Option<Token> {
        let text = &self.source.text()[..self.length];
        while output.tokens.len() < full {
            // A copy can stay in registers.
            let mut cursor = self.cursor;
            while let Some(token) = cursor.common_token(text, output) {
                let is_plain = macros.is_plain(token);
                if is_plain {
                    output.tokens.push(token);
                }
                if !is_plain || output.tokens.len() == full {
                    self.cursor = cursor;
                    return (!is_plain).then_some(token);
                }
            }
            self.cursor = cursor;
            match self.cursor.any_token(text, output) {
                token if macros.is_plain(token) => output.tokens.push(token),
                token if token.kind != TokenKind::Newline => return Some(token),
                _ => {}
            }
        }
        None
    }

    /// Adds the rest of the line to `tokens`, and returns its end.
    #[inline(never)]
    pub fn copy_line(&mut self, output: &mut Output<'_>, tokens: &mut Vec<Token>) -> Token {
        let text = &self.source.text()[..self.length];
        loop {
            let mut cursor = self.cursor;
            while let Some(token) = cursor.common_token(text, output) {
                tokens.push(token);
            }
            self.cursor = cursor;
            match self.cursor.any_token(text, output) {
                end if end.ends_line() => return end,
                token => tokens.push(token),
            }
        }
    }

    /// Moves to the end of the file.
    pub fn finish(&mut self) {
        let bytes = &self.source.text().as_bytes()[..self.length];
        while let end = scan::line_end(bytes, self.cursor.at)
            && end < bytes.len()
        {
            self.cursor.at = end;
            self.cursor.pass_line_break(scan::line_break(bytes, end));
        }
        self.cursor.at = bytes.len();
    }

    /// The text up to the next line break.
    pub fn rest_of_line(&self) -> &str {
        let text = &self.source.text()[..self.length];
        &text[self.cursor.at..scan::line_end(text.as_bytes(), self.cursor.at)]
    }

    /// Reads `"name"` or `<name>` without escapes, and says whether it is the latter.
    pub fn header_name(&mut self) -> Option<(String, bool)> {
        let line = self.rest_of_line();
        let opened = line.trim_start_matches([' ', '\t']);
        let system = opened.starts_with('<');
        let (name, rest) =
            opened.strip_prefix(['<', '"'])?.split_once(if system { '>' } else { '"' })?;
        let name = name.to_owned();
        self.cursor.at += line.len() - rest.len();
        Some((name, system))
    }
}
