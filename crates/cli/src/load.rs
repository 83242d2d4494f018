//! Turning an input of any kind into a module.

use std::borrow::Cow;
use std::path::PathBuf;

use spirula_asm::AssembleOptions;
use spirula_base::{Diagnostic, Source, decode_text};
use spirula_spirv::{Module, TargetEnv};

use crate::batch::Outcome;
use crate::input::Input;
use crate::module_file;

/// What a file holds, going by its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Binary,
    Assembly,
}

impl Kind {
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension {
            "spv" => Some(Self::Binary),
            "spvasm" => Some(Self::Assembly),
            _ => None,
        }
    }
}

// The flags of commands that take a module or any source of one.
#[derive(clap::Args)]
pub struct LoadOptions {
    /// The environment that the input is meant for, such as vulkan1.3
    #[arg(long, value_name = "ENV")]
    pub target_env: Option<TargetEnv>,
    /// Search this folder for `#include` files
    #[arg(short = 'I', value_name = "FOLDER")]
    include_folders: Vec<PathBuf>,
}

impl LoadOptions {
    /// Calls `job` on the module that an input holds or translates to.
    pub fn with_module(
        &self,
        input: &Input,
        contents: &[u8],
        job: impl FnOnce(&Module) -> Outcome,
    ) -> Outcome {
        let outcome =
            self.words(input, contents).and_then(|words| Ok(job(&module_file::read(&words)?)));
        outcome.unwrap_or_else(Outcome::from)
    }

    fn words<'c>(
        &self,
        input: &Input,
        contents: &'c [u8],
    ) -> Result<Cow<'c, [u32]>, Vec<Diagnostic>> {
        match Kind::of_extension(input.extension()).unwrap_or(Kind::Binary) {
            Kind::Binary => Ok(module_file::words(contents)?),
            Kind::Assembly => {
                let mut options = AssembleOptions::default();
                options.target_env = self.target_env;
                spirula_asm::assemble(&Source::new(input.name(), decode_text(contents)), &options)
                    .map(Cow::from)
            }
        }
    }
}
