//! The device's resource limits, which built-in constants show and some checks enforce.

use std::fmt;
use std::ops::{Index, IndexMut};

/// Declares [`Limit`]. A row has the name in a limits file, and the default.
macro_rules! limits {
    ($($variant:ident $name:literal $default:literal,)*) => {
        /// One resource limit. Those from `NonInductiveForLoops` on are ESSL 1.00's optional
        /// features, where 1 means supported.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Limit {
            $(#[doc = concat!("`", $name, "`.")] $variant,)*
        }

        impl Limit {
            /// Every limit, in the order of a limits file.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name in a limits file.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }

        impl Limits {
            /// glslang's defaults.
            pub const DEFAULT: Self = Self([$($default),*]);
        }
    };
}

limits! {
    MaxLights "MaxLights" 32,
    MaxClipPlanes "MaxClipPlanes" 6,
    MaxTextureUnits "MaxTextureUnits" 32,
    MaxTextureCoords "MaxTextureCoords" 32,
    MaxVertexAttribs "MaxVertexAttribs" 64,
    MaxVertexUniformComponents "MaxVertexUniformComponents" 4096,
    MaxVaryingFloats "MaxVaryingFloats" 64,
    MaxVertexTextureImageUnits "MaxVertexTextureImageUnits" 32,
    MaxCombinedTextureImageUnits "MaxCombinedTextureImageUnits" 80,
    MaxTextureImageUnits "MaxTextureImageUnits" 32,
    MaxFragmentUniformComponents "MaxFragmentUniformComponents" 4096,
    MaxDrawBuffers "MaxDrawBuffers" 32,
    MaxVertexUniformVectors "MaxVertexUniformVectors" 128,
    MaxVaryingVectors "MaxVaryingVectors" 8,
    MaxFragmentUniformVectors "MaxFragmentUniformVectors" 16,
    MaxVertexOutputVectors "MaxVertexOutputVectors" 16,
    MaxFragmentInputVectors "MaxFragmentInputVectors" 15,
    MinProgramTexelOffset "MinProgramTexelOffset" -8,
    MaxProgramTexelOffset "MaxProgramTexelOffset" 7,
    MaxClipDistances "MaxClipDistances" 8,
    MaxComputeWorkGroupCountX "MaxComputeWorkGroupCountX" 65535,
    MaxComputeWorkGroupCountY "MaxComputeWorkGroupCountY" 65535,
    MaxComputeWorkGroupCountZ "MaxComputeWorkGroupCountZ" 65535,
    MaxComputeWorkGroupSizeX "MaxComputeWorkGroupSizeX" 1024,
    MaxComputeWorkGroupSizeY "MaxComputeWorkGroupSizeY" 1024,
    MaxComputeWorkGroupSizeZ "MaxComputeWorkGroupSizeZ" 64,
    MaxComputeUniformComponents "MaxComputeUniformComponents" 1024,
    MaxComputeTextureImageUnits "MaxComputeTextureImageUnits" 16,
    MaxComputeImageUniforms "MaxComputeImageUniforms" 8,
    MaxComputeAtomicCounters "MaxComputeAtomicCounters" 8,
    MaxComputeAtomicCounterBuffers "MaxComputeAtomicCounterBuffers" 1,
    MaxVaryingComponents "MaxVaryingComponents" 60,
    MaxVertexOutputComponents "MaxVertexOutputComponents" 64,
    MaxGeometryInputComponents "MaxGeometryInputComponents" 64,
    MaxGeometryOutputComponents "MaxGeometryOutputComponents" 128,
    MaxFragmentInputComponents "MaxFragmentInputComponents" 128,
    MaxImageUnits "MaxImageUnits" 8,
    MaxCombinedImageUnitsAndFragmentOutputs "MaxCombinedImageUnitsAndFragmentOutputs" 8,
    MaxCombinedShaderOutputResources "MaxCombinedShaderOutputResources" 8,
    MaxImageSamples "MaxImageSamples" 0,
    MaxVertexImageUniforms "MaxVertexImageUniforms" 0,
    MaxTessControlImageUniforms "MaxTessControlImageUniforms" 0,
    MaxTessEvaluationImageUniforms "MaxTessEvaluationImageUniforms" 0,
    MaxGeometryImageUniforms "MaxGeometryImageUniforms" 0,
    MaxFragmentImageUniforms "MaxFragmentImageUniforms" 8,
    MaxCombinedImageUniforms "MaxCombinedImageUniforms" 8,
    MaxGeometryTextureImageUnits "MaxGeometryTextureImageUnits" 16,
    MaxGeometryOutputVertices "MaxGeometryOutputVertices" 256,
    MaxGeometryTotalOutputComponents "MaxGeometryTotalOutputComponents" 1024,
    MaxGeometryUniformComponents "MaxGeometryUniformComponents" 1024,
    MaxGeometryVaryingComponents "MaxGeometryVaryingComponents" 64,
    MaxTessControlInputComponents "MaxTessControlInputComponents" 128,
    MaxTessControlOutputComponents "MaxTessControlOutputComponents" 128,
    MaxTessControlTextureImageUnits "MaxTessControlTextureImageUnits" 16,
    MaxTessControlUniformComponents "MaxTessControlUniformComponents" 1024,
    MaxTessControlTotalOutputComponents "MaxTessControlTotalOutputComponents" 4096,
    MaxTessEvaluationInputComponents "MaxTessEvaluationInputComponents" 128,
    MaxTessEvaluationOutputComponents "MaxTessEvaluationOutputComponents" 128,
    MaxTessEvaluationTextureImageUnits "MaxTessEvaluationTextureImageUnits" 16,
    MaxTessEvaluationUniformComponents "MaxTessEvaluationUniformComponents" 1024,
    MaxTessPatchComponents "MaxTessPatchComponents" 120,
    MaxPatchVertices "MaxPatchVertices" 32,
    MaxTessGenLevel "MaxTessGenLevel" 64,
    MaxViewports "MaxViewports" 16,
    MaxVertexAtomicCounters "MaxVertexAtomicCounters" 0,
    MaxTessControlAtomicCounters "MaxTessControlAtomicCounters" 0,
    MaxTessEvaluationAtomicCounters "MaxTessEvaluationAtomicCounters" 0,
    MaxGeometryAtomicCounters "MaxGeometryAtomicCounters" 0,
    MaxFragmentAtomicCounters "MaxFragmentAtomicCounters" 8,
    MaxCombinedAtomicCounters "MaxCombinedAtomicCounters" 8,
    MaxAtomicCounterBindings "MaxAtomicCounterBindings" 1,
    MaxVertexAtomicCounterBuffers "MaxVertexAtomicCounterBuffers" 0,
    MaxTessControlAtomicCounterBuffers "MaxTessControlAtomicCounterBuffers" 0,
    MaxTessEvaluationAtomicCounterBuffers "MaxTessEvaluationAtomicCounterBuffers" 0,
    MaxGeometryAtomicCounterBuffers "MaxGeometryAtomicCounterBuffers" 0,
    MaxFragmentAtomicCounterBuffers "MaxFragmentAtomicCounterBuffers" 1,
    MaxCombinedAtomicCounterBuffers "MaxCombinedAtomicCounterBuffers" 1,
    MaxAtomicCounterBufferSize "MaxAtomicCounterBufferSize" 16384,
    MaxTransformFeedbackBuffers "MaxTransformFeedbackBuffers" 4,
    MaxTransformFeedbackInterleavedComponents "MaxTransformFeedbackInterleavedComponents" 64,
    MaxCullDistances "MaxCullDistances" 8,
    MaxCombinedClipAndCullDistances "MaxCombinedClipAndCullDistances" 8,
    MaxSamples "MaxSamples" 4,
    MaxMeshOutputVerticesNV "MaxMeshOutputVerticesNV" 256,
    MaxMeshOutputPrimitivesNV "MaxMeshOutputPrimitivesNV" 512,
    MaxMeshWorkGroupSizeXNV "MaxMeshWorkGroupSizeX_NV" 32,
    MaxMeshWorkGroupSizeYNV "MaxMeshWorkGroupSizeY_NV" 1,
    MaxMeshWorkGroupSizeZNV "MaxMeshWorkGroupSizeZ_NV" 1,
    MaxTaskWorkGroupSizeXNV "MaxTaskWorkGroupSizeX_NV" 32,
    MaxTaskWorkGroupSizeYNV "MaxTaskWorkGroupSizeY_NV" 1,
    MaxTaskWorkGroupSizeZNV "MaxTaskWorkGroupSizeZ_NV" 1,
    MaxMeshViewCountNV "MaxMeshViewCountNV" 4,
    MaxMeshOutputVerticesEXT "MaxMeshOutputVerticesEXT" 256,
    MaxMeshOutputPrimitivesEXT "MaxMeshOutputPrimitivesEXT" 256,
    MaxMeshWorkGroupSizeXEXT "MaxMeshWorkGroupSizeX_EXT" 128,
    MaxMeshWorkGroupSizeYEXT "MaxMeshWorkGroupSizeY_EXT" 128,
    MaxMeshWorkGroupSizeZEXT "MaxMeshWorkGroupSizeZ_EXT" 128,
    MaxTaskWorkGroupSizeXEXT "MaxTaskWorkGroupSizeX_EXT" 128,
    MaxTaskWorkGroupSizeYEXT "MaxTaskWorkGroupSizeY_EXT" 128,
    MaxTaskWorkGroupSizeZEXT "MaxTaskWorkGroupSizeZ_EXT" 128,
    MaxMeshViewCountEXT "MaxMeshViewCountEXT" 4,
    MaxDualSourceDrawBuffersEXT "MaxDualSourceDrawBuffersEXT" 1,
    NonInductiveForLoops "nonInductiveForLoops" 1,
    WhileLoops "whileLoops" 1,
    DoWhileLoops "doWhileLoops" 1,
    GeneralUniformIndexing "generalUniformIndexing" 1,
    GeneralAttributeMatrixVectorIndexing "generalAttributeMatrixVectorIndexing" 1,
    GeneralVaryingIndexing "generalVaryingIndexing" 1,
    GeneralSamplerIndexing "generalSamplerIndexing" 1,
    GeneralVariableIndexing "generalVariableIndexing" 1,
    GeneralConstantMatrixVectorIndexing "generalConstantMatrixVectorIndexing" 1,
}

/// A value for each [`Limit`]. It displays as a limits file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits([i32; Limit::ALL.len()]);

/// What is wrong with a limits file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LimitsError {
    /// No limit has this name.
    UnknownName(String),
    /// No number follows this name.
    MissingValue(String),
}

impl Limits {
    /// Sets the limits that `text` lists, as names and numbers between white space.
    ///
    /// Returns the faults. An unknown name is skipped, and a missing number ends the reading.
    pub fn read(&mut self, text: &str) -> Vec<LimitsError> {
        let mut faults = Vec::new();
        let mut words = text.split_whitespace();
        while let Some(name) = words.next() {
            let Some(value) = words.next().and_then(|word| word.parse().ok()) else {
                faults.push(LimitsError::MissingValue(name.to_owned()));
                break;
            };
            match Limit::ALL.iter().find(|limit| limit.name() == name) {
                Some(&limit) => self[limit] = value,
                None => faults.push(LimitsError::UnknownName(name.to_owned())),
            }
        }
        faults
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Index<Limit> for Limits {
    type Output = i32;

    fn index(&self, limit: Limit) -> &i32 {
        &self.0[limit as usize]
    }
}

impl IndexMut<Limit> for Limits {
    fn index_mut(&mut self, limit: Limit) -> &mut i32 {
        &mut self.0[limit as usize]
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Limit::ALL.iter().try_for_each(|&limit| writeln!(f, "{} {}", limit.name(), self[limit]))
    }
}

impl fmt::Display for LimitsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownName(name) => write!(f, "there is no limit named `{name}`"),
            Self::MissingValue(name) => write!(f, "expected a number after `{name}`"),
        }
    }
}

impl std::error::Error for LimitsError {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_printed_file_reads_back() {
        let mut changed = Limits::DEFAULT;
        changed[Limit::MinProgramTexelOffset] = -3;
        let mut read = Limits::DEFAULT;
        assert_eq!(read.read(&changed.to_string()), []);
        assert_eq!(read, changed);
    }

    #[test]
    fn faults_are_named() {
        let faults = Limits::default().read("MaxCats 9 MaxLights many");
        let expected = [
            LimitsError::UnknownName("MaxCats".into()),
            LimitsError::MissingValue("MaxLights".into()),
        ];
        assert_eq!(faults, expected);
    }
}
