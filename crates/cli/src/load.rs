//! Turning an input of any kind into a module.

use std::borrow::Cow;

use spirula::{AssembleOptions, CompileOptions, Error, FileIncluder, Stage, TargetEnv};
use spirula_base::{Diagnostic, decode_text};
use spirula_spirv::Module;

use crate::batch::Outcome;
use crate::input::Input;
use crate::module_file;
use crate::shader::ShaderFlags;

/// What a file holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Module,
    Assembly,
    Glsl,
    Dialect,
}

impl Kind {
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension {
            "spv" => Some(Self::Module),
            "spvasm" => Some(Self::Assembly),
            "mlir" => Some(Self::Dialect),
            _ => Stage::from_suffix(extension).map(|_| Self::Glsl),
        }
    }

    /// What a text seems to be, unless that is a module.
    pub fn of_text(text: &str) -> Option<Self> {
        const SIGNS: [(&str, Kind); 6] = [
            ("spirv.module", Kind::Dialect),
            ("func.func", Kind::Dialect),
            ("OpCapability ", Kind::Assembly),
            ("OpMemoryModel ", Kind::Assembly),
            ("#version", Kind::Glsl),
            ("void main", Kind::Glsl),
        ];
        SIGNS.iter().find(|(sign, _)| text.contains(sign)).map(|&(_, kind)| kind)
    }

    /// The kind of an input: by its name, and else by its contents.
    pub fn of(input: &Input, contents: &[u8]) -> Self {
        Self::of_extension(input.extension()).unwrap_or_else(|| match input.extension() {
            _ if module_file::words(contents).is_ok() => Self::Module,
            "glsl" => Self::Glsl,
            _ => Self::of_text(&decode_text(contents)).unwrap_or(Self::Module),
        })
    }
}

// The flags of commands that take a module or any source of one.
#[derive(clap::Args)]
pub struct LoadOptions {
    /// The environment that the inputs are meant for, such as vulkan1.3 or opengl
    /// [default: vulkan1.2 for GLSL, and spv1.6 for the rest]
    #[arg(long, value_name = "ENV")]
    pub target_env: Option<TargetEnv>,
    #[command(flatten)]
    pub shader: ShaderFlags,
}

impl LoadOptions {
    pub fn compile_options(&self) -> CompileOptions {
        let mut options = self.shader.options();
        options.target_env = self.target_env.unwrap_or(options.target_env);
        options
    }

    /// Calls `job` on the module that an input holds or translates to.
    pub fn with_module(
        &self,
        input: &Input,
        contents: &[u8],
        mut includer: FileIncluder,
        job: impl FnOnce(&Module) -> Outcome,
    ) -> Outcome {
        let words = self.words(input, contents, &mut includer);
        words.and_then(|words| Ok(job(&module_file::read(&words)?))).unwrap_or_else(Outcome::from)
    }

    fn words<'c>(
        &self,
        input: &Input,
        contents: &'c [u8],
        includer: &mut FileIncluder,
    ) -> Result<Cow<'c, [u32]>, Vec<Diagnostic>> {
        let (name, text) = (input.name(), || decode_text(contents));
        let translated = match Kind::of(input, contents) {
            Kind::Module => return module_file::words(contents),
            Kind::Assembly => {
                let mut options = AssembleOptions::default();
                options.target_env = self.target_env;
                spirula::assemble(&name, &text(), &options)
            }
            Kind::Dialect => {
                spirula::mlir::export(&name, &text(), &Default::default()).map(|it| it.words)
            }
            Kind::Glsl => spirula::compile(&name, &text(), &self.compile_options(), includer)
                .map(|it| it.words),
        };
        translated.map(Cow::from).map_err(Error::into_diagnostics)
    }
}
