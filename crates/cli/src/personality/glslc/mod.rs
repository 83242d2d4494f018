//! `glslc`, the command line of shaderc.

mod flags;
mod log;
mod settings;
mod translate;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use spirula::{FileIncluder, Stage};

use self::flags::Request;
use self::log::Log;
use self::settings::{Product, Settings};
use self::translate::Translation;
use super::files;
use crate::files::build_files;
use crate::files::input::Input;
use crate::files::output::Contents;
use crate::terminal::{printable, write_stderr};

pub fn run(arguments: &[OsString]) -> ExitCode {
    let succeeded = match flags::parse(arguments) {
        Ok(Request::Compile(settings)) => compile_all(&settings),
        Ok(Request::Print(text)) => complain_of(files::print(text)),
        Err(reason) => complain_of(Err(reason)),
    };
    ExitCode::from(u8::from(!succeeded))
}

/// Reports a failure that is not about a source's text, and returns whether there was none.
fn complain_of(result: Result<(), String>) -> bool {
    result
        .map_err(|reason| write_stderr(&format!("glslc: error: {}\n", printable(&reason))))
        .is_ok()
}

fn compile_all(settings: &Settings) -> bool {
    let (mut log, includer, mut succeeded) =
        (Log::new(settings), FileIncluder::new(&settings.include_folders), true);
    for (path, stage) in &settings.inputs {
        succeeded &= complain_of(compile(path, *stage, settings, includer.clone(), &mut log));
    }
    succeeded &= log.errors == 0;
    log.finish();
    succeeded
}

fn compile(
    path: &Path,
    stage: Option<Stage>,
    settings: &Settings,
    mut includer: FileIncluder,
    log: &mut Log,
) -> Result<(), String> {
    let input = Input::new(path);
    if input.extension() == "hlsl" {
        return Err(format!("spirula compiles only GLSL, not `{}`", input.name()));
    }
    let text = files::read_text(path)?;
    let translation = Translation { input: &input, stage, settings, includer: &mut includer, log };
    let Some(product) = translation.run(text) else { return Ok(()) };

    let rule = || Contents::Text(rule(&input, settings, includer.included()));
    let output = settings.output.clone().unwrap_or_else(|| default_output(path, settings.product));
    if settings.product == Product::Dependencies {
        return files::write_all(&[(settings.depfile.clone().unwrap_or(output), rule())]);
    }
    let mut outputs = vec![(output, product)];
    if settings.wants_depfile {
        let beside_target = || rule_target(path, settings).with_added_extension("d");
        outputs.push((settings.depfile.clone().unwrap_or_else(beside_target), rule()));
    }
    files::write_all(&outputs)
}

/// What the dependencies of `input` are, for Make.
fn rule(input: &Input, settings: &Settings, included: &[PathBuf]) -> String {
    let included = included.iter().map(|path| path.to_string_lossy());
    let sources = std::iter::once(input.name()).chain(included);
    let path = input.path().unwrap_or(Path::new("-"));
    match &settings.depfile_target {
        Some(targets) => build_files::rule(targets, sources),
        None => build_files::depfile(&rule_target(path, settings).to_string_lossy(), sources),
    }
}

/// The module that a rule is about. Without `-o` it is named after its source, even if `a.spv` is
/// what is written.
fn rule_target(input: &Path, settings: &Settings) -> PathBuf {
    match &settings.output {
        Some(output) if settings.product < Product::Preprocessed => output.clone(),
        _ => named_after(input, settings.product),
    }
}

fn default_output(input: &Path, product: Product) -> PathBuf {
    match product {
        Product::Linked => "a.spv".into(),
        Product::Module | Product::Assembly => named_after(input, product),
        Product::Preprocessed | Product::Dependencies => "-".into(),
    }
}

/// The suffix of one of the six oldest stages is kept, and any other is replaced.
fn named_after(input: &Path, product: Product) -> PathBuf {
    let suffix = if product == Product::Assembly { "spvasm" } else { "spv" };
    let name = Path::new(input.file_name().unwrap_or_default());
    match name.extension().and_then(|extension| extension.to_str()) {
        Some("vert" | "frag" | "tesc" | "tese" | "geom" | "comp") => {
            name.with_added_extension(suffix)
        }
        _ => name.with_extension(suffix),
    }
}
