//! `spirula reflect`: the interface of a module.

mod json;
mod table;

use std::path::PathBuf;

use crate::batch::{self, Outcome};
use crate::commands::options::LoadOptions;
use crate::exit::Exit;
use crate::files::input::Input;
use crate::files::kind::Kind;
use crate::report::{Format, ReportOptions};
use crate::terminal::printable;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  spirula reflect shader.frag\n  \
                        spirula reflect --format json shader.spv")]
pub struct Arguments {
    /// Modules, assembly, shaders or folders; `-` is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    load: LoadOptions,
    #[command(flatten)]
    report: ReportOptions,
}

pub fn run(arguments: &Arguments) -> Exit {
    let inputs =
        Input::expand(&arguments.paths, |extension| Kind::of_extension(extension).is_some());
    let includer = arguments.load.shader.includer();
    batch::run(&inputs, &arguments.report, |(), input, contents| {
        arguments.load.with_module(input, contents, includer.clone(), |module| {
            match spirula::reflect(module.words()) {
                Err(error) => error.into_diagnostics().into(),
                Ok(reflection) if arguments.report.format == Format::Json => {
                    Outcome { data: Some(json::reflection(&reflection)), ..Outcome::default() }
                }
                Ok(reflection) => {
                    let title =
                        format!("{}: SPIR-V {}\n", printable(&input.name()), reflection.version);
                    let gap = if inputs.len() > 1 { "\n" } else { "" };
                    Outcome::default().with_output("-", title + &table::tables(&reflection) + gap)
                }
            }
        })
    })
}
