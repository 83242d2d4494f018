//! `spirula as`: assembly text to a module.

use std::path::PathBuf;

use spirula_asm::AssembleOptions;
use spirula_base::{Source, decode_text};
use spirula_spirv::TargetEnv;

use crate::batch::{self, Outcome};
use crate::exit::Exit;
use crate::input::Input;
use crate::report::ReportOptions;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  spirula as shader.spvasm -o shader.spv\n  \
                        spirula as --target-env vulkan1.1 - -o -")]
pub struct Arguments {
    /// The assembly text, or `-` for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Where to write the module, or `-` for standard output
    #[arg(short, long, value_name = "FILE", default_value = "out.spv")]
    output: PathBuf,
    /// The environment that sets the module's version, such as vulkan1.3 or spv1.4
    /// [default: the text's `; Version:` comment, or else spv1.6]
    #[arg(long, value_name = "ENV")]
    target_env: Option<TargetEnv>,
    /// Keep the values of ids that are written as numbers
    #[arg(long)]
    preserve_numeric_ids: bool,
    #[command(flatten)]
    report: ReportOptions,
}

pub fn run(arguments: &Arguments) -> Exit {
    let Arguments { target_env, preserve_numeric_ids, .. } = *arguments;
    let options = AssembleOptions { target_env, preserve_numeric_ids };
    batch::run(&[Input::new(&arguments.file)], &arguments.report, |(), input, contents| {
        let source = Source::new(input.name(), decode_text(contents));
        match spirula_asm::assemble(&source, &options) {
            Ok(words) => Outcome::default().with_module(&arguments.output, words),
            Err(diagnostics) => diagnostics.into(),
        }
    })
}
