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
    /// A profile's word that overrides the `#version` line. It may be empty.
    pub forced_profile: Option<&'static str>,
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
    /// Whether `set` and `binding` may exceed glslang's limits, as they always may for native
    /// commands.
    pub large_bindings: bool,
    /// Where Vulkan's relaxed rules put loose uniforms.
    pub gathering: Gathering,
    /// The name of the function where execution starts.
    pub entry_point: String,
}

/// The blocks that Vulkan's relaxed rules make for loose uniforms and atomic counters.
#[derive(Debug, Clone)]
pub struct Gathering {
    /// The name of the block of uniforms.
    pub uniform_block: String,
    /// Its `set`.
    pub uniform_set: Option<u32>,
    /// Its `binding`.
    pub uniform_binding: Option<u32>,
    /// The start of the names of the blocks of counters, of which each binding has one.
    pub counter_block: String,
    /// Their `set`.
    pub counter_set: Option<u32>,
    /// The blocks, made up or declared, that are to be of another kind.
    pub backings: Vec<(String, Backing)>,
}

/// A kind of block.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Backing {
    /// `uniform`
    Uniform,
    /// `buffer`
    Buffer,
    /// `layout(push_constant) uniform`
    PushConstant,
}

impl Default for Gathering {
    fn default() -> Self {
        Self {
            uniform_block: "gl_DefaultUniformBlock".into(),
            uniform_set: None,
            uniform_binding: None,
            counter_block: "gl_AtomicCounterBlock".into(),
            counter_set: None,
            backings: Vec::new(),
        }
    }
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
            forced_profile: None,
            preamble: String::new(),
            includes_by_default: true,
            limits: Limits::DEFAULT,
            relaxed_errors: false,
            recovery: Recovery::Full,
            auto_map_locations: false,
            auto_map_bindings: false,
            large_bindings: false,
            gathering: Gathering::default(),
            entry_point: "main".into(),
        }
    }
}
