//! The settings of a compilation.

use crate::language::{Client, Limits, SpirvVersion, Stage};

/// How to read a compilation unit.
#[derive(Debug, Clone)]
pub struct Options {
    /// The stage.
    pub stage: Stage,
    /// The API whose rules apply.
    pub client: Client,
    /// The value of the macro `VULKAN` or `GL_SPIRV`.
    pub semantics_version: u16,
    /// The SPIR-V version that code will be generated for.
    pub spirv_version: SpirvVersion,
    /// The version of a shader without a `#version` line.
    pub default_version: u16,
    /// A version that overrides the `#version` line.
    pub forced_version: Option<u16>,
    /// `#define` and `#undef` lines, or other text, that is read before the source.
    pub preamble: String,
    /// Whether `#include` and `#line "file"` work without an extension.
    pub includes_by_default: bool,
    /// The resource limits.
    pub limits: Limits,
    /// Whether some errors are only warnings, as under glslang's `-r`.
    pub relaxed_errors: bool,
    /// When errors end the reading.
    pub recovery: Recovery,
    /// Whether locations will be assigned later, so that a shader need not give them.
    pub auto_map_locations: bool,
    /// Whether bindings will be assigned later, so that a shader need not give them.
    pub auto_map_bindings: bool,
    /// The name of the function where execution starts.
    pub entry_point: String,
}

/// When errors end the reading of a unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Recovery {
    /// At the first error, as in glslang without `-C`.
    None,
    /// At the first syntax error, as in glslang with `-C`.
    Semantic,
    /// Never. This also turns on the warnings that glslang lacks.
    Full,
}

impl Options {
    /// The settings of native commands, for SPIR-V 1.0.
    pub fn new(stage: Stage, client: Client) -> Self {
        Self {
            stage,
            client,
            semantics_version: 100,
            spirv_version: SpirvVersion(1, 0),
            default_version: 100,
            forced_version: None,
            preamble: String::new(),
            includes_by_default: true,
            limits: Limits::DEFAULT,
            relaxed_errors: false,
            recovery: Recovery::Full,
            auto_map_locations: false,
            auto_map_bindings: false,
            entry_point: "main".into(),
        }
    }
}
