//! SPIR-V modules: reading, indexing, control flow, printing and building.
//!
//! - [`binary`] turns bytes into words, and [`Module`] indexes those words without copying them.
//!   Reading never fails past the header: what is wrong with an instruction is kept as [`Damage`].
//! - [`flow`] has the control-flow graph of a function, and dominators.
//! - [`builder`] makes new modules.
//! - [`print`](mod@print) spells instructions as assembly, with friendly names.
//!
//! This crate is an implementation detail. Depend on `spirula` instead.

#![forbid(unsafe_code)]

pub mod binary;
pub mod builder;
mod environment;
pub mod flow;
mod id;
mod module;
pub mod print;
pub mod rules;

pub use environment::{Api, TargetEnv, UnknownTargetEnv};
pub use id::Id;
pub use module::{Buffers, Damage, Fault, Inst, InstId, Module, NumberType, Operand};
pub use spirula_grammar as grammar;
pub use spirula_grammar::Version;
