//! `spirula mlir`: format, export and import MLIR's SPIR-V dialect.

use std::path::PathBuf;

use spirula_base::{Diagnostic, Source, decode_text};
use spirula_mlir::Options;
use spirula_spirv::TargetEnv;

use crate::batch::{self, Outcome};
use crate::exit::Exit;
use crate::files::input::Input;
use crate::files::kind::Kind;
use crate::files::module_file;
use crate::files::output::{Output, WriteError};
use crate::report::ReportOptions;

#[derive(clap::Subcommand)]
#[command(after_help = "Examples:\n  spirula mlir fmt kernel.mlir\n  \
                        spirula mlir export kernel.mlir -o kernel.spv\n  \
                        spirula mlir import shader.spv")]
pub enum Command {
    /// Parse, verify, and print as `mlir-opt` does
    #[command(after_help = "Examples:\n  spirula mlir fmt kernel.mlir\n  \
                            spirula mlir fmt --strict --generic kernel.mlir -o generic.mlir")]
    Fmt {
        /// The text; `-` is standard input
        #[arg(default_value = "-")]
        file: PathBuf,
        /// Read the parts between `// -----` lines each on its own
        #[arg(long)]
        split_input_file: bool,
        #[command(flatten)]
        text: TextOutput,
        #[command(flatten)]
        common: Common,
    },
    /// Turn a `spirv.module` into a binary, and show the validator's findings as warnings
    #[command(after_help = "Examples:\n  spirula mlir export kernel.mlir -o kernel.spv\n  \
                            spirula mlir export --target-env vulkan1.2 --deny-warnings - -o -")]
    Export {
        /// The text; `-` is standard input
        #[arg(default_value = "-")]
        file: PathBuf,
        /// Where to write the binary; `-` is standard output
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// Validate by this environment's rules, such as `vulkan1.2`
        #[arg(long, value_name = "ENV")]
        target_env: Option<TargetEnv>,
        #[command(flatten)]
        common: Common,
    },
    /// Turn a binary into a `spirv.module`, and show the validator's findings as warnings
    #[command(after_help = "Examples:\n  spirula mlir import shader.spv -o shader.mlir\n  \
                            spirula mlir import --strict kernel.spv | mlir-opt --canonicalize")]
    Import {
        /// The module, as a binary, a C array or a hex dump; `-` is standard input
        #[arg(default_value = "-")]
        file: PathBuf,
        /// Validate by this environment's rules, such as `vulkan1.2`
        #[arg(long, value_name = "ENV")]
        target_env: Option<TargetEnv>,
        #[command(flatten)]
        text: TextOutput,
        #[command(flatten)]
        common: Common,
    },
}

#[derive(clap::Args)]
pub struct TextOutput {
    /// Where to write the text
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Print every operation in the generic form
    #[arg(long, alias = "mlir-print-op-generic")]
    generic: bool,
}

#[derive(clap::Args)]
pub struct Common {
    /// Refuse spirula's own spelling of what MLIR 22 cannot spell
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    report: ReportOptions,
}

pub fn run(command: &Command) -> Exit {
    let (Command::Fmt { file, common, .. }
    | Command::Export { file, common, .. }
    | Command::Import { file, common, .. }) = command;
    let mut options = Options::default();
    options.strict = common.strict;
    match command {
        Command::Fmt { split_input_file, text, .. } => {
            (options.split_input, options.generic) = (*split_input_file, text.generic);
        }
        Command::Export { target_env, .. } => options.target_env = *target_env,
        Command::Import { target_env, text, .. } => {
            (options.target_env, options.generic) = (*target_env, text.generic)
        }
    }
    batch::run(&[Input::new(file)], &common.report, |(), input, contents| {
        let source = || Source::new(input.name(), decode_text(contents));
        let mut outcome = match command {
            Command::Fmt { text, .. } => text.format(&source(), options).into(),
            Command::Export { output, .. } => {
                let exported = spirula_mlir::export(&source(), options);
                let outcome = Outcome::from(exported.diagnostics);
                match exported.output {
                    Some(words) => outcome.with_module(output, words),
                    None => outcome,
                }
            }
            Command::Import { text, .. } => {
                let imported = module_file::words(contents).and_then(|words| {
                    Ok(spirula_mlir::import(&module_file::read(&words)?, options))
                });
                return imported.map_or_else(Outcome::from, |imported| text.outcome(imported));
            }
        };
        outcome.diagnostics = Kind::Dialect.explain(contents, outcome.diagnostics);
        outcome
    })
}

impl TextOutput {
    /// Text with errors replaces no file, but a stream gets the parts that have none.
    fn format(&self, source: &Source, options: Options) -> Vec<Diagnostic> {
        let written = Output::open(&self.output).and_then(|mut output| {
            let errors = spirula_mlir::format_to(source, options, &mut output)?;
            if errors.is_empty() {
                output.finish()?;
            }
            Ok(errors)
        });
        written.unwrap_or_else(|error| vec![WriteError(self.output.clone(), error).into()])
    }

    fn outcome(&self, printed: spirula_mlir::Outcome<String>) -> Outcome {
        let outcome = Outcome::from(printed.diagnostics);
        match printed.output {
            Some(text) => outcome.with_output(&self.output, text),
            None => outcome,
        }
    }
}
