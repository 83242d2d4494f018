//! What the preprocessor reports between tokens.

use spirula_base::{Rule, Severity};

use crate::{Name, Position, Token};

/// A directive or a finding, and where in the token stream it falls.
#[derive(Debug, Clone)]
pub struct Event {
    /// The index of the first token after it.
    pub before_token: u32,
    /// Where it stands.
    pub position: Position,
    /// What it is.
    pub kind: EventKind,
}

/// The kinds of [`Event`].
#[derive(Debug, Clone)]
pub enum EventKind {
    /// `#version`. It is already known from [`scan_version`](crate::scan_version).
    Version {
        /// The number.
        number: u32,
        /// The word after it.
        profile: Option<Name>,
    },
    /// A well-formed `#extension`. Whether the extension exists is the caller's business.
    Extension {
        /// The extension's name, or `all`.
        name: Name,
        /// What is asked of it.
        behavior: Behavior,
    },
    /// `#pragma`, with its unexpanded tokens.
    Pragma(Box<[Token]>),
    /// `#line`, already applied to positions. Only printing needs it.
    Line {
        /// The number as written.
        line: i32,
        /// The number of the line after the directive.
        next_line: i32,
        /// The source string's number or quoted name, if one is given.
        file: Option<Box<str>>,
    },
    /// An error or a warning.
    Problem(Box<Problem>),
}

/// What an `#extension` directive asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Behavior {
    /// `require`
    Require,
    /// `enable`
    Enable,
    /// `warn`
    Warn,
    /// `disable`
    Disable,
}

impl Behavior {
    /// The word that asks for it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Require => "require",
            Self::Enable => "enable",
            Self::Warn => "warn",
            Self::Disable => "disable",
        }
    }
}

/// An error or a warning of the preprocessor.
#[derive(Debug, Clone)]
pub struct Problem {
    /// Whether it refuses the input.
    pub severity: Severity,
    /// The kind of mistake.
    pub rule: &'static Rule,
    /// The directive or token that it is about, for glslang's message frame.
    pub token: String,
    /// What is wrong.
    pub message: String,
}
