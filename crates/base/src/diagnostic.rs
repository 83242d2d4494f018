//! Diagnostics as self-contained data: showing one needs neither the input nor the tool.

use std::fmt;
use std::ops::Range;

use crate::Rule;

/// How bad a finding is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The input is accepted, but is probably not what its author meant.
    Warning,
    /// The input is refused.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// A position in a text file.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The file's name, as the caller, an `#include`, a `#line` or the debug info gave it.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// The column in characters, from 1.
    pub column: u32,
}

impl Location {
    #[doc(hidden)]
    pub fn new(file: impl Into<String>, line: u32, column: u32) -> Self {
        Self { file: file.into(), line, column }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// One line of text, with the part that a diagnostic is about.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// The line, without its ending. A very long one is cut to the part around the mark.
    pub text: String,
    /// The marked bytes of `text`.
    pub mark: Range<usize>,
}

impl Excerpt {
    /// How many bytes are kept before a mark, of the mark, and after it.
    const REACH: usize = 200;

    #[doc(hidden)]
    pub fn new(line: &str, mark: Range<usize>) -> Self {
        let floor = |at: usize| line.floor_char_boundary(at);
        let start = floor(mark.start);
        let end = floor(mark.end.clamp(start, start + Self::REACH));
        let from = floor(start.saturating_sub(Self::REACH));
        let text = line[from..floor(end + Self::REACH)].to_owned();
        Self { text, mark: start - from..end - from }
    }
}

/// Where in the input a diagnostic points. A module with debug info has both kinds of place.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The position in a text file.
    pub location: Option<Location>,
    /// The line at `location`, if its text is known.
    pub source: Option<Excerpt>,
    /// The instruction of a SPIR-V module, counted from 1.
    pub instruction: Option<u32>,
    /// That instruction, disassembled.
    pub assembly: Option<Excerpt>,
}

/// Another place that explains a diagnostic, such as a definition.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Related {
    /// What this place has to do with the diagnostic.
    pub message: String,
    /// The place.
    pub place: Place,
}

/// An error or a warning about the input.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether this refuses the input.
    pub severity: Severity,
    /// The kind of mistake.
    pub rule: &'static Rule,
    /// What is wrong, what was expected and what was found.
    pub message: String,
    /// The Vulkan specification's name for the broken requirement.
    pub vuid: Option<&'static str>,
    /// What the user must change.
    pub place: Place,
    /// Up to four other places that explain it.
    pub related: Vec<Related>,
    /// Advice that has no place, such as "did you mean" or a list of candidates.
    pub notes: Vec<String>,
}

/// Construction, for spirula's own crates.
#[doc(hidden)]
impl Diagnostic {
    pub const MAX_RELATED: usize = 4;

    pub fn new(
        severity: Severity,
        rule: &'static Rule,
        place: Place,
        message: impl Into<String>,
    ) -> Self {
        let message = message.into();
        Self { severity, rule, message, vuid: None, place, related: Vec::new(), notes: Vec::new() }
    }

    pub fn error(rule: &'static Rule, place: Place, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, rule, place, message)
    }

    pub fn warning(rule: &'static Rule, place: Place, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, rule, place, message)
    }

    #[must_use]
    pub fn with_related(mut self, place: Place, message: impl Into<String>) -> Self {
        if self.related.len() < Self::MAX_RELATED {
            self.related.push(Related { message: message.into(), place });
        }
        self
    }

    #[must_use]
    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }
}

impl Diagnostic {
    /// Whether this refuses the input.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// Whether any of `diagnostics` refuses the input.
pub fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(Diagnostic::is_error)
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.place.location, self.place.instruction) {
            (Some(location), _) => write!(f, "{location}: ")?,
            (None, Some(number)) => write!(f, "instruction {number}: ")?,
            (None, None) => {}
        }
        write!(f, "{}[{}]: {}", self.severity, self.rule.name(), self.message)
    }
}

impl std::error::Error for Diagnostic {}
