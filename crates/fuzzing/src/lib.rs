//! What must hold for any input, and the mutations that search for an exception.
//!
//! The `cargo fuzz` targets under `fuzz/` only hand their input to a [`Target`]. All else is here,
//! so that it builds without C++, and the tests can run it on the seeds and on a few mutants.

pub mod mutate;
mod properties;
mod seeds;

use fastrand::Rng;

/// A part of the toolchain to fuzz.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// The binary reader, and all that works on a module: the validator above all.
    Module,
    /// The assembler.
    Assembler,
    /// The GLSL preprocessor.
    Preprocessor,
    /// The GLSL compiler.
    Compiler,
    /// The MLIR dialect.
    Dialect,
}

impl Target {
    /// Each target, with its name under `fuzz/`.
    pub const ALL: [(Self, &str); 5] = [
        (Self::Module, "module"),
        (Self::Assembler, "assembler"),
        (Self::Preprocessor, "preprocessor"),
        (Self::Compiler, "compiler"),
        (Self::Dialect, "dialect"),
    ];

    /// Panics if one of the target's properties does not hold for `input`.
    pub fn check(self, input: &[u8]) {
        let text = || spirula_base::decode_text(input);
        match self {
            Self::Module => properties::module(input),
            Self::Assembler => properties::assembler(&text()),
            Self::Preprocessor => properties::preprocessor(&text()),
            Self::Compiler => properties::compiler(&text()),
            Self::Dialect => properties::dialect(&text()),
        }
    }

    /// A changed copy of `input` that is still well formed on the surface, so that it gets
    /// further than one with changed bytes. There is none if the chosen change does not apply.
    pub fn mutate(self, input: &[u8], random: &mut Rng) -> Option<Vec<u8>> {
        if self != Self::Module {
            return mutate::text(str::from_utf8(input).ok()?, random).map(String::into_bytes);
        }
        let words = spirula::words(input).ok()?;
        let module = spirula_spirv::Module::read(&words).ok()?;
        if !module.damage().is_empty() {
            return None;
        }
        Some(bytemuck::cast_slice(&mutate::module(&module, "", random)?).to_vec())
    }
}
