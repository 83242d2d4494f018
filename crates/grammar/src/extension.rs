//! Extensions and extended instruction sets, by name.

use std::fmt;

use crate::generated::tables::{EXTENSION_NAMES, INSTRUCTIONS, SETS};
use crate::pool::find_name;
use crate::{ExtInstSet, Extension, Instruction};

impl Extension {
    /// The name that `OpExtension` gives.
    pub fn name(self) -> &'static str {
        EXTENSION_NAMES[self as usize].get()
    }

    /// The extension of this name.
    pub fn from_name(name: &str) -> Option<Self> {
        EXTENSION_NAMES.binary_search_by_key(&name, |text| text.get()).ok().map(|at| Self::ALL[at])
    }
}

impl fmt::Display for Extension {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A set of extensions.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ExtensionSet([u64; Extension::ALL.len().div_ceil(64)]);

impl ExtensionSet {
    /// Adds an extension.
    pub fn insert(&mut self, extension: Extension) {
        self.0[extension as usize / 64] |= 1 << (extension as usize % 64);
    }

    /// Whether the set has this extension.
    #[inline]
    pub fn contains(&self, extension: Extension) -> bool {
        self.0[extension as usize / 64] >> (extension as usize % 64) & 1 != 0
    }

    /// Whether the set has one of these.
    pub fn contains_any(&self, extensions: &[Extension]) -> bool {
        extensions.iter().any(|&extension| self.contains(extension))
    }

    /// The extensions, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = Extension> {
        Extension::ALL.into_iter().filter(|&extension| self.contains(extension))
    }
}

impl ExtInstSet {
    /// The name that `OpExtInstImport` gives. Where it ends in a version, this is a common one.
    pub fn name(self) -> &'static str {
        match self {
            Self::GlslStd450 => "GLSL.std.450",
            Self::OpenClStd => "OpenCL.std",
            Self::DebugInfo => "DebugInfo",
            Self::OpenClDebugInfo => "OpenCL.DebugInfo.100",
            Self::ShaderDebugInfo => "NonSemantic.Shader.DebugInfo.100",
            Self::GraphDebugInfo => "NonSemantic.Graph.DebugInfo.1",
            Self::DebugPrintf => "NonSemantic.DebugPrintf",
            Self::DebugBreak => "NonSemantic.DebugBreak",
            Self::ClspvReflection => "NonSemantic.ClspvReflection.5",
            Self::VkspReflection => "NonSemantic.VkspReflection.1",
            Self::AmdGcnShader => "SPV_AMD_gcn_shader",
            Self::AmdShaderBallot => "SPV_AMD_shader_ballot",
            Self::AmdExplicitVertexParameter => "SPV_AMD_shader_explicit_vertex_parameter",
            Self::AmdTrinaryMinMax => "SPV_AMD_shader_trinary_minmax",
            Self::ArmMotionEngine => "Arm.MotionEngine.100",
            Self::ArmExperimentalMl => "Arm.ExperimentalMLOperations.1",
            Self::Tosa => "TOSA.001000.1",
        }
    }

    /// The name up to its version, for the sets that are known in any version.
    pub fn versioned_prefix(self) -> Option<&'static str> {
        let versioned = matches!(
            self,
            Self::ShaderDebugInfo
                | Self::GraphDebugInfo
                | Self::ClspvReflection
                | Self::VkspReflection
                | Self::ArmExperimentalMl
        );
        versioned.then(|| self.name().trim_end_matches(|c: char| c.is_ascii_digit()))
    }

    /// The set that `OpExtInstImport` means by this name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|set| match set.versioned_prefix() {
            Some(prefix) => name.starts_with(prefix),
            None => name == set.name(),
        })
    }

    /// Whether a module means the same without this set's instructions.
    #[inline]
    pub fn is_non_semantic(self) -> bool {
        matches!(
            self,
            Self::ShaderDebugInfo
                | Self::GraphDebugInfo
                | Self::DebugPrintf
                | Self::DebugBreak
                | Self::ClspvReflection
                | Self::VkspReflection
        )
    }

    /// Whether it describes the source's types, scopes and lines.
    #[inline]
    pub fn is_debug_info(self) -> bool {
        matches!(self, Self::DebugInfo | Self::OpenClDebugInfo | Self::ShaderDebugInfo)
    }

    /// All instructions, in order of number.
    #[inline]
    pub fn instructions(self) -> &'static [Instruction] {
        SETS[self as usize].instructions.of(&INSTRUCTIONS)
    }

    /// The instruction with this number.
    #[inline]
    pub fn instruction(self, number: u32) -> Option<&'static Instruction> {
        let all = self.instructions();
        // Most sets count from 0 or from 1 without a gap.
        let guess = all.get(number.wrapping_sub(all[0].opcode.into()) as usize);
        let search = || all.get(all.binary_search_by_key(&number, |it| it.opcode.into()).ok()?);
        guess.filter(|it| u32::from(it.opcode) == number).or_else(search)
    }

    /// The instruction of this name.
    pub fn instruction_named(self, name: &str) -> Option<&'static Instruction> {
        Some(&self.instructions()[find_name(SETS[self as usize].names, name)?])
    }
}
