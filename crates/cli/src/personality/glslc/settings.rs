//! What the command line asks for.

use std::path::PathBuf;

use spirula::{Stage, TargetEnv, Version};
use spirula_glsl::language::{Client, Limits, SpirvVersion};
use spirula_glsl::link::Mapping;
use spirula_glsl::{Options, Recovery};

use crate::personality::target;

/// Where glslc's limits differ from glslang's.
const LIMITS: &str = "MaxAtomicCounterBufferSize 32 MaxComputeUniformComponents 512 \
    MaxDrawBuffers 8 MaxFragmentAtomicCounterBuffers 0 MaxFragmentUniformComponents 1024 \
    MaxFragmentUniformVectors 256 MaxGeometryUniformComponents 512 MaxGeometryVaryingComponents 60 \
    MaxLights 8 MaxTextureCoords 8 MaxTextureImageUnits 16 MaxTextureUnits 2 MaxVaryingFloats 60 \
    MaxVaryingVectors 15 MaxVertexAttribs 16 MaxVertexTextureImageUnits 16 MaxVertexUniformVectors 256";

/// What to make of each input. Of several, the last here wins.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Product {
    /// One module for the only input.
    #[default]
    Linked,
    Module,
    Assembly,
    Preprocessed,
    Dependencies,
}

/// How a module is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Binary,
    Initializer,
    Numbers,
}

pub struct Settings {
    /// Each input, with the stage that was in force for it.
    pub inputs: Vec<(PathBuf, Option<Stage>)>,
    pub output: Option<PathBuf>,
    pub product: Product,
    pub format: Option<Format>,
    pub wants_depfile: bool,
    pub depfile: Option<PathBuf>,
    pub depfile_target: Option<String>,
    pub include_folders: Vec<PathBuf>,
    pub no_warnings: bool,
    pub warnings_are_errors: bool,
    pub hlsl_offsets: bool,
    pub combines_textures: bool,
    /// Its stage is set for each input.
    pub front_end: Options,
    pub mapping: Mapping,
    pub generation: spirula_glsl_spv::Options,
    /// The stage of the inputs that follow.
    pub stage: Option<Stage>,
    pub target_env: TargetEnv,
    pub spirv_version: Option<Version>,
}

pub fn default_limits() -> Limits {
    let mut limits = Limits::DEFAULT;
    limits.read(LIMITS);
    limits
}

impl Settings {
    pub fn new() -> Self {
        let mut front_end = Options::new(Stage::Vertex.into(), Client::Vulkan);
        front_end.default_version = 110;
        front_end.recovery = Recovery::Semantic;
        front_end.limits = default_limits();
        Self {
            inputs: Vec::new(),
            output: None,
            product: Product::Linked,
            format: None,
            wants_depfile: false,
            depfile: None,
            depfile_target: None,
            include_folders: Vec::new(),
            no_warnings: false,
            warnings_are_errors: false,
            hlsl_offsets: false,
            combines_textures: false,
            target_env: TargetEnv::VULKAN_1_0,
            front_end,
            mapping: Mapping::default(),
            generation: spirula_glsl_spv::Options::default(),
            stage: None,
            spirv_version: None,
        }
    }

    /// What a compiled module must be valid for.
    pub fn target(&self) -> TargetEnv {
        target::with_version(self.target_env, self.spirv_version)
    }

    /// Checks the flags against each other, and derives what follows from several.
    pub fn complete(&mut self) -> Result<(), String> {
        let (is_several, is_stream) =
            (self.inputs.len() > 1, self.product >= Product::Preprocessed);
        let names_rule = self.depfile.is_some() || self.depfile_target.is_some();
        let conflicts = [
            (self.inputs.is_empty(), "no input files"),
            (
                is_several && self.product == Product::Linked,
                "cannot link several files; use -c to compile each",
            ),
            (
                is_several && self.output.as_deref().is_some_and(|it| !is_stream || it != "-"),
                "cannot write several outputs to one -o",
            ),
            (is_several && names_rule, "-MF and -MT take one input file"),
            (
                names_rule && !self.wants_depfile && self.product != Product::Dependencies,
                "-MF and -MT need -M or -MD",
            ),
            (
                self.format.is_some() && self.product > Product::Module,
                "-mfmt applies only to a binary module",
            ),
        ];
        if let Some((_, conflict)) = conflicts.into_iter().find(|&(holds, _)| holds) {
            return Err(conflict.to_owned());
        }
        let version = self.target().spirv_version();
        self.front_end.spirv_version = SpirvVersion(version.major, version.minor);
        self.front_end.client =
            if self.target_env.is_opengl() { Client::OpenGlSpirv } else { Client::Vulkan };
        self.front_end.auto_map_bindings = self.mapping.bindings;
        self.front_end.auto_map_locations = self.mapping.locations;
        self.generation.strip_names =
            self.generation.remove_dead_code && !self.generation.debug_info.lines;
        Ok(())
    }
}
