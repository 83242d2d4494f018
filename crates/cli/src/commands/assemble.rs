//! `spirula as`: assembly text to a module.

use std::path::PathBuf;

use spirula_asm::AssembleOptions;
use spirula_base::{Diagnostic, Source, decode_text};
use spirula_spirv::TargetEnv;

use crate::batch::{self, Outcome};
use crate::exit::Exit;
use crate::files::input::Input;
use crate::report::ReportOptions;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  spirula as shader.spvasm -o shader.spv\n  \
                        spirula as --target-env vulkan1.1 - -o -")]
pub struct Arguments {
    #[command(flatten)]
    job: Job,
    #[command(flatten)]
    report: ReportOptions,
}

// The flags of spirv-as.
#[derive(clap::Args)]
pub struct Job {
    /// The assembly text, or `-` for standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    /// Where to write the module, or `-` for standard output
    #[arg(short, long, value_name = "FILE", default_value = "out.spv")]
    pub output: PathBuf,
    /// The environment that sets the module's version, such as vulkan1.3 or spv1.4
    /// [default: the text's `; Version:` comment, or else spv1.6]
    #[arg(long, value_name = "ENV")]
    target_env: Option<TargetEnv>,
    /// Keep the values of ids that are written as numbers
    #[arg(long)]
    preserve_numeric_ids: bool,
}

pub fn run(arguments: &Arguments) -> Exit {
    let Arguments { job, report } = arguments;
    batch::run(&[Input::new(&job.file)], report, |(), input, contents| {
        match job.run(input, contents) {
            Ok(words) => Outcome::default().with_module(&job.output, words),
            Err(diagnostics) => diagnostics.into(),
        }
    })
}

impl Job {
    pub fn run(&self, input: &Input, contents: &[u8]) -> Result<Vec<u32>, Vec<Diagnostic>> {
        let mut options = AssembleOptions::default();
        options.target_env = self.target_env;
        options.preserve_numeric_ids = self.preserve_numeric_ids;
        spirula_asm::assemble(&Source::new(input.name(), decode_text(contents)), &options)
    }
}
