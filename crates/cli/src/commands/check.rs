//! `spirula check`: any mix of inputs, checked and not written.

use spirula_val::Options;

use super::validate;
use crate::batch::Outcome;
use crate::exit::Exit;
use crate::input::Input;
use crate::load::{Kind, LoadOptions};
use crate::report::ReportOptions;
use crate::watch::Watchable;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  spirula check shaders/\n  \
                        spirula check --watch --target-env vulkan1.3 -I include shaders/")]
pub struct Arguments {
    #[command(flatten)]
    inputs: Watchable,
    #[command(flatten)]
    load: LoadOptions,
    #[command(flatten)]
    flags: validate::Flags,
    #[command(flatten)]
    report: ReportOptions,
}

pub fn run(arguments: &Arguments) -> Exit {
    let options = arguments.flags.options(arguments.load.target_env.unwrap_or_default());
    let is_wanted = |extension: &str| Kind::of_extension(extension).is_some();
    arguments.inputs.run(
        is_wanted,
        &arguments.report,
        || (),
        |(), input, contents| check(input, contents, &options),
    )
}

fn check(input: &Input, contents: &[u8], options: &Options) -> Outcome {
    match Kind::of_extension(input.extension()).unwrap_or(Kind::Binary) {
        Kind::Binary | Kind::Assembly => validate::validate(input, contents, options).into(),
    }
}
