//! Turning an input of any kind into a module.

use std::borrow::Cow;

use spirula::{AssembleOptions, CompileOptions, FileIncluder, TargetEnv};
use spirula_base::{Diagnostic, decode_text};
use spirula_spirv::Module;

use super::ShaderFlags;
use crate::batch::Outcome;
use crate::files::input::Input;
use crate::files::kind::Kind;
use crate::files::module_file;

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
        let kind = Kind::of(input, contents);
        let translated = match kind {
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
        translated.map(Cow::from).map_err(|error| kind.explain(contents, error.into_diagnostics()))
    }
}
