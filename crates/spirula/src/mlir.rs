//! The `spirv` dialect of MLIR 22: check and format its text, and convert it to and from modules.
//!
//! ```
//! let text = r#"
//! spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
//!   spirv.func @main() "None" { spirv.Return }
//!   spirv.EntryPoint "GLCompute" @main
//!   spirv.ExecutionMode @main "LocalSize", 8, 8, 1
//! }"#;
//! let options = spirula::mlir::Options::default();
//! let exported = spirula::mlir::export("kernel.mlir", text, &options)?;
//! assert!(exported.warnings.is_empty());
//!
//! let imported = spirula::mlir::import(&exported.words, &options)?;
//! assert!(imported.text.contains(r#"spirv.ExecutionMode @main "LocalSize", 8, 8, 1"#));
//! # Ok::<(), spirula::Error>(())
//! ```

use spirula_base::Source;
pub use spirula_mlir::Options;
use spirula_mlir::Outcome;
use spirula_spirv::Module;

use crate::{Diagnostic, Error};

/// A module that was made of dialect text.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Exported {
    /// The module.
    pub words: Vec<u32>,
    /// What the validator finds in it, each at the operation that caused it.
    pub warnings: Vec<Diagnostic>,
}

/// Dialect text that was made of a module.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Imported {
    /// One `spirv.module`.
    pub text: String,
    /// What the validator finds in the module, and what the text leaves out.
    pub warnings: Vec<Diagnostic>,
}

/// Parses and verifies text. Diagnostics call it `name`.
///
/// # Errors
///
/// If the text has a syntax error, or does not verify.
pub fn check(name: &str, text: &str, options: &Options) -> Result<(), Error> {
    let diagnostics = spirula_mlir::check(&Source::new(name, text), *options);
    if diagnostics.is_empty() { Ok(()) } else { Err(Error::new(diagnostics)) }
}

/// Checks text, and prints it as `mlir-opt` does.
///
/// # Errors
///
/// As [`check`].
pub fn format(name: &str, text: &str, options: &Options) -> Result<String, Error> {
    finish(spirula_mlir::format(&Source::new(name, text), *options), |text, _| text)
}

/// Makes a module of the one `spirv.module` in a text, and validates it.
///
/// # Errors
///
/// As [`check`], or if the text holds something that a module cannot.
pub fn export(name: &str, text: &str, options: &Options) -> Result<Exported, Error> {
    let outcome = spirula_mlir::export(&Source::new(name, text), *options);
    finish(outcome, |words, warnings| Exported { words, warnings })
}

/// Makes text of a module. What MLIR cannot spell gets spirula's own spelling.
///
/// # Errors
///
/// If the module is damaged, or needs that spelling under [`Options::strict`].
pub fn import(words: &[u32], options: &Options) -> Result<Imported, Error> {
    let module = Module::read(words).map_err(Error::not_a_module)?;
    finish(spirula_mlir::import(&module, *options), |text, warnings| Imported { text, warnings })
}

fn finish<T, Done>(
    outcome: Outcome<T>,
    make: impl FnOnce(T, Vec<Diagnostic>) -> Done,
) -> Result<Done, Error> {
    match outcome.output {
        Some(output) => Ok(make(output, outcome.diagnostics)),
        None => Err(Error::new(outcome.diagnostics)),
    }
}
