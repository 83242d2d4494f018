//! The GLSL preprocessor: text in, one flat array of tokens out.
//!
//! A caller first reads the `#version` line with [`scan_version`], settles the language, and then
//! runs [`preprocess`]. The result holds
//!
//! - 16-byte [`Token`]s, whose names are interned and whose numbers are already converted;
//! - [`Event`]s beside them: `#extension`, `#pragma` and the preprocessor's own findings, each
//!   with the index of the token that follows it, so that a parser can apply them in order;
//! - a [`SourceMap`] that turns a [`Position`] into a place, with its includes and macros.
//!
//! Nothing is built at start-up: predefined macros and included files come from a [`Host`], on
//! first use.
//!
//! This crate is an implementation detail. Depend on `spirula` instead.

#![forbid(unsafe_code)]

mod event;
mod host;
mod names;
mod source_map;
mod token;
mod version;

use std::sync::Arc;

use spirula_base::Source;

pub use event::{Behavior, Event, EventKind, Problem};
pub use host::{Host, IncludeRequest, Options};
pub use names::{Name, Names};
pub use source_map::{LogicalFile, Position, SourceMap};
pub use token::{Literals, Token, TokenKind};
pub use version::{VersionLine, scan_version};

/// A preprocessed compilation unit.
#[derive(Debug)]
pub struct Preprocessed {
    /// The tokens. The last is [`TokenKind::End`].
    pub tokens: Vec<Token>,
    /// What happened between the tokens, in order.
    pub events: Vec<Event>,
    /// The text of identifiers and strings.
    pub names: Names,
    /// The values of numbers.
    pub literals: Literals,
    /// Where positions lie.
    pub map: SourceMap,
}

/// Preprocesses `source`. A source with an empty name is known by its number, 0.
pub fn preprocess(
    source: Arc<Source<'static>>,
    options: &Options<'_>,
    host: &mut dyn Host,
) -> Preprocessed {
    let _ = (source, options, host);
    unimplemented!("the engine follows")
}
