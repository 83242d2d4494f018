//! The GLSL and ESSL front end: text in, a typed tree and messages out.
//!
//! [`compile`] reads one compilation unit in a single pass. The parser (`parse`) takes tokens from
//! the preprocessor in batches and drives the checker as it goes, because GLSL's grammar depends on
//! which names are types and which extensions are on at each point.
//!
//! - An expression becomes a typed [`Node`](tree::Node) at once. `check` gives it its
//!   conversions, its precision and, through `fold`, its constant value.
//! - A declaration is handed over as a little `syntax`, and `declare` checks it and enters it.
//! - [`builtins`] supplies the language's own functions and variables when they are first named.
//! - [`language`] says what a version, a stage and the extensions allow.
//!
//! # Invariants
//!
//! - The arenas are in a [`Tree`](tree::Tree), and a [`Unit`] holds ids into it. Units that will be
//!   linked share one tree.
//! - In a unit without errors every node is well typed, and every conversion is explicit.
//! - After an error the checker goes on with a stand-in, as glslang does, so that both flag the
//!   same lines. What only follows from a stand-in is for [`Audience::Glslang`] alone.
//! - Recursion is bounded by [`MAX_NESTING`] and [`MAX_TYPE_DEPTH`]. [`tree`] lists the chains
//!   that have no bound.
//!
//! This crate is an implementation detail. Depend on `spirula` instead.

#![forbid(unsafe_code)]

pub mod builtins;
mod check;
mod compile;
mod declare;
pub mod dump;
mod fold;
pub mod language;
pub mod layout;
pub mod link;
mod message;
mod options;
mod parse;
pub mod reflect;
pub mod rules;
mod syntax;
pub mod tree;
pub mod types;
mod unit;
mod version;

pub use compile::{Includer, compile, expand, preprocess};
pub use message::{Audience, Message};
pub use options::{Backing, Gathering, Options, Recovery};
pub use spirula_glsl_pp::{IncludeRequest, Name, Position};
pub use unit::{Item, Unit};

/// How deep expressions, statements and initializer lists may nest, all together.
pub const MAX_NESTING: u32 = 256;
/// How deep arrays and structures may nest.
pub const MAX_TYPE_DEPTH: u32 = 255;
/// How many components the constant expressions of a unit may fold.
pub const MAX_CONSTANT_COMPONENTS: u32 = 1 << 24;
/// How many overloads of a function may differ only in the types of their components.
pub const MAX_ALIKE_OVERLOADS: usize = 4096;
/// How many errors end the reading of a unit.
pub const MAX_ERRORS: u32 = 1000;
/// How many warnings a unit gets. Later ones are dropped.
pub const MAX_WARNINGS: usize = 10_000;
