//! What the command line asks for.

use std::path::PathBuf;

use spirula_glsl::language::{Client, SpirvVersion, Stage};
use spirula_glsl::{Options, Recovery, link, reflect};
use spirula_spirv::{TargetEnv, Version};

use crate::personality::target;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Request {
    Compile,
    /// Print the help or the version.
    Text(&'static str),
    /// Print the default limits.
    Limits,
}

/// The form of the output file.
#[derive(Clone, PartialEq, Eq)]
pub enum Form {
    Binary,
    /// Hexadecimal words, for `#include` between braces.
    Words,
    /// A C array of this name.
    Array(String),
}

pub struct Settings {
    pub request: Request,
    pub files: Vec<PathBuf>,
    pub limit_files: Vec<PathBuf>,
    pub include_folders: Vec<String>,
    pub stdin: bool,
    pub stage: Option<Stage>,
    /// The options of every unit, but for its stage.
    pub front_end: Options,
    /// The Vulkan version, if Vulkan's rules apply.
    pub vulkan: Option<TargetEnv>,
    pub opengl: bool,
    pub relaxed_vulkan: bool,
    pub spirv_version: Option<Version>,
    /// The function where execution starts, if a flag names it.
    pub source_entry: Option<String>,

    pub preprocess: bool,
    pub link: bool,
    pub linking: link::Options,
    pub mapping: link::Mapping,
    pub combine_textures: bool,
    pub hlsl_offsets: bool,
    pub link_time_optimization: bool,
    pub reflect: bool,
    pub reflection: reflect::Options,

    pub makes_spirv: bool,
    pub generation: spirula_glsl_spv::Options,
    pub output: Option<PathBuf>,
    pub form: Form,
    pub depfile: Option<PathBuf>,
    pub disassemble: bool,

    pub dump_tree: bool,
    pub quiet: bool,
    pub silent: bool,
    pub no_warnings: bool,
    pub error_column: bool,
    pub absolute_paths: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            request: Request::Compile,
            files: Vec::new(),
            limit_files: Vec::new(),
            include_folders: Vec::new(),
            stdin: false,
            stage: None,
            front_end: Options {
                includes_by_default: false,
                recovery: Recovery::None,
                ..Options::new(Stage::Vertex, Client::OpenGl)
            },
            vulkan: None,
            opengl: false,
            relaxed_vulkan: false,
            spirv_version: None,
            source_entry: None,
            preprocess: false,
            link: false,
            linking: link::Options::default(),
            mapping: link::Mapping::default(),
            combine_textures: false,
            hlsl_offsets: false,
            link_time_optimization: false,
            reflect: false,
            reflection: reflect::Options::default(),
            makes_spirv: false,
            generation: spirula_glsl_spv::Options::default(),
            output: None,
            form: Form::Binary,
            depfile: None,
            disassemble: false,
            dump_tree: false,
            quiet: false,
            silent: false,
            no_warnings: false,
            error_column: false,
            absolute_paths: false,
        }
    }
}

impl Settings {
    pub fn options_for(&self, stage: Stage) -> Options {
        Options { stage, ..self.front_end.clone() }
    }

    /// What the modules must be valid for.
    pub fn target(&self) -> TargetEnv {
        target::with_version(self.vulkan.unwrap_or(TargetEnv::OPENGL_4_5), self.spirv_version)
    }

    /// Checks the flags against each other, and derives what follows from them.
    pub fn complete(&mut self) -> Result<(), String> {
        self.makes_spirv = self.vulkan.is_some() || self.opengl;
        let faults = [
            (
                self.files.is_empty() && !self.stdin && self.request == Request::Compile,
                "no input file is given",
            ),
            (self.stdin && self.stage.is_none(), "--stdin needs a stage, given with -S"),
            (
                self.vulkan.is_some() && self.opengl,
                "the rules of Vulkan and of OpenGL cannot both apply",
            ),
            (self.preprocess && self.link, "-E cannot be combined with linking"),
            (self.reflect && !(self.link || self.makes_spirv), "-q needs linking, with -l"),
            (self.output.is_some() && !self.makes_spirv, "-o needs a SPIR-V target, such as -V"),
            (self.spirv_version.is_some() && !self.makes_spirv, "a SPIR-V version needs -V or -G"),
            (self.relaxed_vulkan && self.vulkan.is_none(), "-R needs Vulkan's rules, with -V"),
            (
                !(self.front_end.preamble.is_empty()
                    || self.link
                    || self.makes_spirv
                    || self.preprocess),
                "-D, -U and -P need -l, -E or a SPIR-V target",
            ),
        ];
        if let Some((_, text)) = faults.into_iter().find(|&(holds, _)| holds) {
            return Err(text.to_owned());
        }
        self.link |= self.makes_spirv;
        let version = self.target().spirv_version();
        let options = &mut self.front_end;
        options.spirv_version = SpirvVersion(version.major, version.minor);
        options.client = match (self.vulkan, self.opengl) {
            (Some(_), _) if self.relaxed_vulkan => Client::VulkanRelaxed,
            (Some(_), _) => Client::Vulkan,
            (None, true) => Client::OpenGlSpirv,
            (None, false) => Client::OpenGl,
        };
        (options.auto_map_bindings, options.auto_map_locations) =
            (self.mapping.bindings, self.mapping.locations);
        self.generation.keep_uncalled = self.linking.keep_uncalled;
        // A new name for the entry point counts only together with the old one.
        match (&self.source_entry, &self.generation.entry_point_name) {
            (Some(name), Some(_)) => options.entry_point.clone_from(name),
            (Some(_), None) => options.entry_point.clear(),
            (None, _) => self.generation.entry_point_name = None,
        }
        Ok(())
    }
}
