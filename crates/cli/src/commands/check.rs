//! `spirula check`: any mix of inputs, checked and not written.

use spirula::{Error, FileIncluder, pipeline};
use spirula_base::{Diagnostic, Source, decode_text};
use spirula_glsl::language::Client;
use spirula_glsl_pp::scan_version;

use super::validate;
use crate::batch::Outcome;
use crate::batch::watch::Watchable;
use crate::commands::options::LoadOptions;
use crate::exit::Exit;
use crate::files::kind::Kind;
use crate::report::ReportOptions;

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
    let Arguments { inputs, load, flags, report } = arguments;
    let options = flags.options(load.target_env.unwrap_or_default());
    let is_wanted = |extension: &str| Kind::of_extension(extension).is_some();
    inputs.run(
        is_wanted,
        report,
        || load.shader.includer(),
        |includer, input, contents| {
            let source = || Source::new(input.name(), decode_text(contents));
            let (kind, mut includer) = (Kind::of(input, contents), includer.clone());
            let diagnostics = match kind {
                Kind::Module => {
                    return validate::validate(&mut Default::default(), input, contents, &options)
                        .into();
                }
                Kind::Assembly => validate::validate_assembly(&source(), &options),
                Kind::Dialect => spirula_mlir::check(&source(), Default::default()),
                Kind::Glsl => check_glsl(&source(), load, &mut includer),
            };
            let includes = includer.included().to_vec();
            Outcome { includes, ..kind.explain(contents, diagnostics).into() }
        },
    )
}

/// Compiles a shader if it is meant for SPIR-V, and else applies OpenGL's rules.
fn check_glsl(source: &Source, load: &LoadOptions, includer: &mut FileIncluder) -> Vec<Diagnostic> {
    let (name, text, options) = (source.name(), source.text(), load.compile_options());
    let for_spirv =
        |includer| spirula::compile(name, text, &options, includer).map(|it| it.warnings);
    let for_opengl = |includer| {
        pipeline::check(name, text, &options, Client::OpenGl, includer).map(|it| it.diagnostics)
    };
    let result = match load.target_env {
        // OpenGL takes a shader as text or as SPIR-V, under rules that differ.
        Some(env) if env.is_opengl() => {
            let mut again = includer.clone();
            for_opengl(includer).or_else(|error| for_spirv(&mut again).map_err(|_| error))
        }
        None if predates_spirv(text) => for_opengl(includer),
        _ => for_spirv(includer),
    };
    result.unwrap_or_else(Error::into_diagnostics)
}

fn predates_spirv(text: &str) -> bool {
    scan_version(text)
        .is_none_or(|line| matches!(line.number, ..140 | 300) || line.profile == "compatibility")
}
