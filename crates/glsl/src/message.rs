//! Errors and warnings, before they take the form of a diagnostic or of a line of glslang's log.

use spirula_base::{Diagnostic, Rule, Severity};
use spirula_glsl_pp::{Position, SourceMap, TokenRange};

/// An error or a warning.
#[derive(Debug, Clone)]
pub struct Message {
    /// Whether it refuses the input.
    pub severity: Severity,
    /// The kind of mistake.
    pub rule: &'static Rule,
    /// Where glslang's log puts it. With [`Position::NONE`] the log has the bare text.
    pub position: Position,
    /// Where a diagnostic points. It differs from `position` where a better place is known.
    pub caret: Position,
    /// The expression that `caret` stands for, if a diagnostic is to mark more than one token.
    pub marked: Option<TokenRange>,
    /// The token that glslang's frame quotes.
    pub token: String,
    /// What is wrong.
    pub text: String,
    /// What glslang's log has in place of `text`, for the few messages that programs compare.
    pub log_text: Option<&'static str>,
    /// Other places that explain it.
    pub related: Vec<(Position, String)>,
    /// Advice that has no place.
    pub notes: Vec<String>,
    /// Who gets to see it.
    pub audience: Audience,
}

/// Who gets to see a [`Message`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// Every command.
    All,
    /// Native commands only: a warning that glslang lacks.
    Native,
    /// The personalities only: an error that follows from an earlier one, or a needless warning.
    Glslang,
}

impl Message {
    /// A message for every command.
    pub fn new(
        severity: Severity,
        rule: &'static Rule,
        position: Position,
        token: impl Into<String>,
        text: impl Into<String>,
    ) -> Self {
        Self {
            severity,
            rule,
            position,
            caret: position,
            marked: None,
            token: token.into(),
            text: text.into(),
            log_text: None,
            related: Vec::new(),
            notes: Vec::new(),
            audience: Audience::All,
        }
    }

    /// Adds advice.
    pub fn note(&mut self, note: impl Into<String>) -> &mut Self {
        self.notes.push(note.into());
        self
    }

    /// Adds another place that explains it, unless that is [`Position::NONE`].
    pub fn related(&mut self, position: Position, text: impl Into<String>) -> &mut Self {
        if !position.is_none() {
            self.related.push((position, text.into()));
        }
        self
    }

    /// Makes diagnostics point at `position`.
    pub fn caret(&mut self, position: Position) -> &mut Self {
        self.caret = position;
        self
    }

    /// Whether it refuses the input.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The message as native commands show it.
    pub fn diagnostic(&self, map: &SourceMap) -> Diagnostic {
        let place = map.place(self.marked.unwrap_or(self.caret.into()));
        let mut diagnostic = Diagnostic::new(self.severity, self.rule, place, &self.text);
        for (position, text) in &self.related {
            diagnostic = diagnostic.with_related(map.place(*position), text);
        }
        diagnostic.notes.clone_from(&self.notes);
        map.with_chain(diagnostic, self.caret)
    }
}
