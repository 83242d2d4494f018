//! The SPIR-V validator.
//!
//! A run builds facts first, and then applies checks that only read them. `phases` has their order.
//! `walk` takes each instruction to its checks, unless `routine` knows its form to be valid.
//!
//! | Folder | Job |
//! |---|---|
//! | `facts` | What the module declares: features, types, functions, decorations, entry points |
//! | `check` | What rules are written with: the context, sites, operands, patterns, signatures and the meter |
//! | `structure` | The header, the order of sections, ids, and what must be declared before use |
//! | `instructions` | One check per opcode, for types, constants and code alike |
//! | `flow` | Control flow, structured or not |
//! | `module` | What concerns the whole module: entry points, decorations, layouts, built-ins |
//! | `report` | Findings, and how they become diagnostics |
//! | `rules` | The registry of rules |
//! | `vuids` | Which rule checks each of Vulkan's requirements |
//!
//! # Invariants
//!
//! - Facts can be built from any words. They are safe to walk, but may describe nonsense.
//! - An instruction that fails a check is *poisoned*. Asking about it then gives `Err(Reported)`,
//!   so whatever depends on it stays silent. Only an error makes a `Reported`, so silence never
//!   turns an invalid module into a valid one.
//! - Time is linear in the module's size. A check that can repeat much work counts its steps on the
//!   context's meter, which ends the run past a limit.
//! - Names and source lines are computed only for a finding.
//!
//! This crate is an implementation detail. Depend on `spirula` instead.

#![forbid(unsafe_code)]

mod check;
mod facts;
mod flow;
mod instructions;
mod module;
mod options;
mod phases;
mod report;
mod routine;
pub mod rules;
mod structure;
mod vuids;
mod walk;

pub use options::{Limits, Options};
pub use phases::Validator;
use spirula_base::Diagnostic;
use spirula_spirv::binary;
use spirula_spirv::print::Names;
pub use vuids::rule_of_vuid;

/// Validates a module given as bytes, in either byte order. It is valid if no diagnostic is an error.
pub fn validate_bytes(bytes: &[u8], options: &Options) -> Vec<Diagnostic> {
    binary::words(bytes).map_or_else(report::not_a_module, |words| validate(&words, options))
}

/// Validates a module given as words. It is valid if no diagnostic is an error.
pub fn validate(words: &[u32], options: &Options) -> Vec<Diagnostic> {
    Validator::default().validate(words, options)
}

/// As [`validate`], with these names for the ids in messages, such as those of an assembly file.
pub fn validate_with_names(words: &[u32], options: &Options, names: Names) -> Vec<Diagnostic> {
    Validator::default().run(words, options, Some(names))
}
