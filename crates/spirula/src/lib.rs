//! A shader toolchain in pure Rust: it compiles GLSL to SPIR-V, and validates, assembles,
//! disassembles and reflects SPIR-V.
//!
//! A module is a slice of `u32` words, as Vulkan takes it. [`words`] makes one of a file's bytes.
//! Whatever refuses its input returns an [`Error`], which prints well and holds each
//! [`Diagnostic`] as data.
//!
//! Nothing here needs a thread or a clock, and only `FileIncluder` reads files. No input
//! causes a panic or needs more than 2 MB of stack.
//!
//! # Features
//!
//! All are on by default.
//!
//! | Feature | Gives |
//! |---|---|
//! | `validate` | `validate` |
//! | `compile` | `compile`, and `validate` too |
//! | `assemble` | `assemble` and `disassemble` |
//! | `reflect` | `reflect`, and the types in `reflection` |
//! | `mlir` | The module `mlir`, for MLIR's SPIR-V dialect |

#![forbid(unsafe_code)]

#[cfg(feature = "assemble")]
mod assembly;
#[cfg(feature = "compile")]
mod compilation;
mod error;
#[cfg(feature = "compile")]
mod include;
#[cfg(feature = "mlir")]
pub mod mlir;
#[cfg(feature = "reflect")]
pub mod reflection;
#[cfg(feature = "validate")]
mod validation;

use std::borrow::Cow;

#[cfg(feature = "assemble")]
pub use assembly::{AssembleOptions, DisassembleOptions, assemble, disassemble};
#[cfg(feature = "compile")]
#[doc(hidden)]
pub use compilation::pipeline;
#[cfg(feature = "compile")]
pub use compilation::{CompileOptions, Compiled, DebugInfo, Stage, compile};
pub use error::Error;
#[cfg(feature = "compile")]
pub use include::{FileIncluder, IncludeRequest, IncludedFile, Includer, NoIncludes};
#[cfg(feature = "reflect")]
pub use reflection::reflect;
pub use spirula_base::{Diagnostic, Excerpt, Location, Place, Related, Rule, Severity};
pub use spirula_spirv::{TargetEnv, UnknownTargetEnv, Version};
#[cfg(feature = "validate")]
pub use validation::{ValidateLimits, ValidateOptions, validate};

/// The words of a module that is saved as bytes, in either byte order. They are borrowed if the
/// bytes are aligned and in this machine's order.
///
/// ```
/// let words = spirula::words(&[0x07, 0x23, 0x02, 0x03])?;
/// assert_eq!(words[0], 0x0723_0203);
/// assert!(spirula::words(b"#version 450").is_err());
/// # Ok::<(), spirula::Error>(())
/// ```
///
/// # Errors
///
/// If the bytes do not start with SPIR-V's magic number, or end inside a word.
pub fn words(bytes: &[u8]) -> Result<Cow<'_, [u32]>, Error> {
    spirula_spirv::binary::words(bytes).map_err(Error::not_a_module)
}

/// The manual's examples are tests too.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
