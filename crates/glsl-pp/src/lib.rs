//! The GLSL preprocessor: text in, one flat array of tokens out.
//!
//! A caller first reads the `#version` line with [`scan_version`], settles the language, and then
//! runs [`preprocess`]. The result holds
//!
//! - 16-byte [`Token`]s, whose names are interned and whose numbers are already converted;
//! - [`Event`]s beside them: `#extension`, `#pragma` and the preprocessor's own findings, each
//!   with the index of the token that follows it, so that a parser can apply them in order;
//! - positions, which the [`SourceMap`] turns into places, with their includes and macros.
//!
//! Nothing is built at start-up: predefined macros and included files come from a [`Host`], on
//! first use.
//!
//! This crate is an implementation detail. Depend on `spirula` instead.

#![forbid(unsafe_code)]

mod conditional;
mod directive;
mod event;
mod expand;
mod expression;
mod host;
mod include;
mod lexer;
pub mod limits;
mod macros;
mod names;
mod number;
mod output;
mod paste;
mod preprocessor;
mod print;
pub mod rules;
mod scan;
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
    /// The values of numbers.
    pub literals: Literals,
    /// Whether an error ended the input early, so that the end is not worth another error.
    pub cut_short: bool,
}

/// Preprocesses `source`. A source with an empty name is known by its number, 0.
///
/// `names` and `map` may serve several units, whose names and positions can then be compared.
pub fn preprocess(
    source: Arc<Source<'static>>,
    options: &Options<'_>,
    host: &mut dyn Host,
    names: &mut Names,
    map: &mut SourceMap,
) -> Preprocessed {
    preprocessor::Preprocessor::new(source, options, host, names, map).run()
}
