//! What all of spirula's crates share: source text, diagnostics, rules and typed indices.
//!
//! This crate is an implementation detail. Depend on `spirula` instead.

#![forbid(unsafe_code)]

mod diagnostic;
mod index;
pub mod number;
mod printable;
mod rule;
pub mod scan;
mod source;
mod suggest;

pub use diagnostic::{Diagnostic, Excerpt, Location, Place, Related, Severity, has_errors};
pub use index::{Idx, IndexVec};
pub use printable::{is_unprintable, printable};
pub use rule::Rule;
pub use source::{Source, Span, decode_text};
pub use suggest::closest;
