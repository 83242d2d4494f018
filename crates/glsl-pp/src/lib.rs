//! The GLSL preprocessor: text in, tokens out.
//!
//! A caller first reads the `#version` line with [`scan_version`] and settles the language. Then it
//! reads a [`Stream`] in batches, or has [`preprocess`] read all of it. That gives
//!
//! - 16-byte [`Token`]s, whose names are interned and whose numbers are already converted;
//! - [`Event`]s beside them: `#extension`, `#pragma` and the preprocessor's own findings, each
//!   with the index of the token that follows it, so that a parser can apply them in order;
//! - positions, which the [`SourceMap`] turns into places, with their includes and macros.
//!
//! `lexer` cuts a file into tokens, with `scan` and `number`, and passes over inactive text without
//! doing so. `preprocessor` is the main loop. It hands lines that start with `#` to `directive`, and
//! from there to `conditional`, `macros` and `include`, and the names of macros to `expand`.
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
mod stream;
mod token;
mod version;

pub use event::{Behavior, Event, EventKind, Problem};
pub use host::{Host, IncludeRequest, Options};
pub use names::{Name, Names};
pub use source_map::{LogicalFile, Position, SourceMap, TokenRange};
pub use stream::{Preprocessed, Stream, preprocess};
pub use token::{Literals, Token, TokenKind};
pub use version::{VersionLine, scan_version};
