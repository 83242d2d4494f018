//! SPIR-V assembly, in the syntax of SPIRV-Tools.
//!
//! - [`assemble()`] reads the text once, and lets the grammar say what each token must be. After
//!   an error it goes on at the next instruction. A definition that failed silences its uses.
//! - [`disassemble()`] lays out lines; `spirula_spirv::print` spells their operands. It shows a
//!   damaged instruction as raw words, so every framed module has a text.
//!
//! Assembling the text of an undamaged module, with raw ids preserved, gives the same words.
//!
//! This crate is an implementation detail. Depend on `spirula` instead.

#![forbid(unsafe_code)]

mod assemble;
mod disassemble;
pub mod rules;

pub use assemble::{AssembleOptions, SourceMap, assemble, assemble_with_map};
pub use disassemble::{DisassembleOptions, damage_diagnostics, disassemble};

/// How many errors are reported for one input.
const MAX_ERRORS: usize = 100;

fn note_error_limit(errors: &mut [spirula_base::Diagnostic]) {
    if let Some(last) = errors.last_mut() {
        last.notes.push(format!("stopped at the limit of {MAX_ERRORS} errors"));
    }
}
