//! Prints preprocessed text, with every token on its line.

use crate::{Event, EventKind, Names, Position, Preprocessed, Token, TokenKind};

impl Preprocessed {
    /// The text that `-E` shows. It keeps `#version`, `#extension`, `#pragma` and `#line`.
    pub fn print(&self, names: &Names) -> String {
        let text = String::with_capacity(self.tokens.len() * 4);
        let mut printer = Printer { unit: self, names, text, line: 1, previous: None };
        let mut events = self.events.iter().peekable();
        for (index, &token) in self.tokens.iter().enumerate() {
            while let Some(event) = events.next_if(|event| event.before_token as usize <= index) {
                printer.event(event);
            }
            if token.kind != TokenKind::End {
                printer.move_to(token.position);
                printer.token(token);
            }
        }
        printer.text + "\n"
    }
}

struct Printer<'a> {
    unit: &'a Preprocessed,
    names: &'a Names,
    text: String,
    /// The logical line that the end of `text` is on.
    line: i32,
    /// The last token on this line.
    previous: Option<TokenKind>,
}

impl Printer<'_> {
    fn move_to(&mut self, position: Position) {
        while self.line < position.line {
            self.break_line();
        }
    }

    fn break_line(&mut self) {
        self.text.push('\n');
        self.line = self.line.wrapping_add(1);
        self.previous = None;
    }

    fn token(&mut self, token: Token) {
        if self.previous.is_some_and(|previous| token.spaced || would_join(previous, token.kind)) {
            self.text.push(' ');
        }
        let spelling = token.spelling(self.names, &self.unit.literals);
        if token.kind == TokenKind::String {
            let escaped = spelling.replace('\\', "\\\\").replace('"', "\\\"");
            let escaped = escaped.replace('\n', "\\n").replace('\r', "\\r");
            self.text.extend(["\"", &escaped, "\""]);
        } else {
            self.text.push_str(spelling);
        }
        self.previous = Some(token.kind);
    }

    fn event(&mut self, event: &Event) {
        if matches!(event.kind, EventKind::Problem(_)) {
            return;
        }
        self.move_to(event.position);
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.break_line();
        }
        match &event.kind {
            EventKind::Version { number, profile } => {
                self.text += &format!("#version {number}");
                self.text.extend(profile.iter().flat_map(|&word| [" ", self.names.text(word)]));
            }
            EventKind::Extension { name, behavior } => {
                self.text.extend(["#extension ", self.names.text(*name), " : ", behavior.word()]);
            }
            EventKind::Pragma(tokens) => {
                self.text += "#pragma ";
                tokens.iter().for_each(|&token| self.token(token));
            }
            EventKind::Line { line, file, .. } => {
                self.text += &format!("#line {line}");
                self.text.extend(file.iter().flat_map(|file| [" ", file]));
            }
            EventKind::Problem(_) => {}
        }
        self.break_line();
        if let EventKind::Line { next_line, .. } = event.kind {
            self.line = next_line;
        }
    }
}

/// Whether two tokens might be read as another with no space between them.
fn would_join(left: TokenKind, right: TokenKind) -> bool {
    use TokenKind::*;
    let is_word = |kind: TokenKind| kind == Identifier || kind.is_number();
    let is_operator =
        |kind: TokenKind| (Plus as u8..=ShiftRightEqual as u8).contains(&(kind as u8));
    (is_word(left) && is_word(right))
        || (is_operator(left) && is_operator(right))
        || (left == Dot && right.is_number())
        || (left.is_number() && right == Dot)
        || (left == Colon && right == Colon)
}
