//! What the caller supplies.

use std::sync::Arc;

use spirula_base::Source;

/// The settings of one run.
#[derive(Debug, Clone, Copy, Default)]
pub struct Options<'a> {
    /// The language version in force, such as 450.
    pub version: u32,
    /// Whether the language is ESSL.
    pub es: bool,
    /// Text that is read before the source: `#define` and `#undef` lines for `-D` and `-U`.
    pub preamble: &'a str,
    /// Whether `#include` and `#line "file"` work without an extension.
    pub includes_by_default: bool,
    /// Whether some errors are only warnings, as under glslang's `-r`.
    pub relaxed_errors: bool,
    /// Whether the first error ends the input, as it does in glslang without `-C`.
    pub stop_at_error: bool,
    /// Whether to blame the lines that glslang blames, and to refuse and allow what only it does.
    pub as_glslang: bool,
    /// Whether the result is for [`print`](crate::Preprocessed::print), which shows where
    /// included files start and end.
    pub for_printing: bool,
}

/// An `#include` to resolve.
#[derive(Debug, Clone, Copy)]
pub struct IncludeRequest<'a> {
    /// The text between the delimiters.
    pub name: &'a str,
    /// Whether the delimiters are `<` and `>`.
    pub system: bool,
    /// The name of the [`Source`] that holds the directive.
    pub includer: &'a str,
}

/// Answers the preprocessor's questions, when they first come up.
pub trait Host {
    /// The value of a predefined macro, such as `GL_ES`, `VULKAN` or an extension's name.
    ///
    /// It is asked once for each distinct name that is `VULKAN` or starts with `GL_`.
    fn predefined(&self, name: &str) -> Option<i32>;

    /// The file that an `#include` names, or why there is none.
    ///
    /// Sources with equal names must be the same file. For `#pragma once`, so are those with the
    /// same text and the same last component of their names.
    fn include(&mut self, request: IncludeRequest<'_>) -> Result<Arc<Source<'static>>, String>;
}
