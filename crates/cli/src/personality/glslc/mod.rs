//! `glslc`, the command line of shaderc.

mod flags;
mod log;
mod translate;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use spirula::{FileIncluder, Stage};

use self::flags::{Flags, Product, Request};
use self::log::Log;
use self::translate::Translation;
use crate::input::{Input, ReadBuffer};
use crate::terminal::{printable, write_stderr};
use crate::{build_files, output};

pub fn run(arguments: &[OsString]) -> ExitCode {
    let succeeded = match flags::parse(arguments) {
        Ok(Request::Compile(flags)) => compile_all(&flags),
        Ok(Request::Print(text)) => complain_of(write(Path::new("-"), text.as_bytes())),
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

fn compile_all(flags: &Flags) -> bool {
    let (mut log, includer, mut succeeded) =
        (Log::new(flags), FileIncluder::new(&flags.include_folders), true);
    for (path, stage) in &flags.inputs {
        succeeded &= complain_of(compile(path, *stage, flags, includer.clone(), &mut log));
    }
    succeeded &= log.errors == 0;
    log.finish();
    succeeded
}

fn compile(
    path: &Path,
    stage: Option<Stage>,
    flags: &Flags,
    mut includer: FileIncluder,
    log: &mut Log,
) -> Result<(), String> {
    let (input, mut buffer) = (Input::new(path), ReadBuffer::default());
    if input.extension() == "hlsl" {
        return Err(format!("spirula compiles only GLSL, not `{}`", input.name()));
    }
    let contents = input
        .read(&mut buffer)
        .map_err(|error| format!("cannot read `{}`: {error}", input.name()))?;
    let translation = Translation { input: &input, stage, flags, includer: &mut includer, log };
    let Some(product) = translation.run(contents) else { return Ok(()) };

    let is_scan = flags.product == Product::Dependencies;
    let target = flags
        .output
        .clone()
        .filter(|_| !is_scan)
        .unwrap_or_else(|| default_output(path, flags.product));
    let rule = || {
        let sources = [path].into_iter().chain(includer.included().iter().map(PathBuf::as_path));
        let sources = sources.map(Path::to_string_lossy);
        match &flags.depfile_target {
            Some(targets) => build_files::rule(targets, sources),
            None => build_files::depfile(&target.to_string_lossy(), sources),
        }
    };
    if is_scan {
        let destination = flags.depfile.as_deref().or(flags.output.as_deref());
        return write(destination.unwrap_or(Path::new("-")), rule().as_bytes());
    }
    write(&target, product.bytes())?;
    if flags.wants_depfile {
        let named = if output::is_stdout(&target) {
            default_output(path, Product::Module)
        } else {
            target.clone()
        };
        write(
            &flags.depfile.clone().unwrap_or_else(|| named.with_added_extension("d")),
            rule().as_bytes(),
        )?;
    }
    Ok(())
}

/// The suffix of one of the six oldest stages is kept, and any other is replaced.
fn default_output(input: &Path, product: Product) -> PathBuf {
    let suffix = match product {
        Product::Linked => return "a.spv".into(),
        Product::Preprocessed => return "-".into(),
        Product::Assembly => "spvasm",
        Product::Module | Product::Dependencies => "spv",
    };
    let name = Path::new(input.file_name().unwrap_or_default());
    match name.extension().and_then(|extension| extension.to_str()) {
        Some("vert" | "frag" | "tesc" | "tese" | "geom" | "comp") => {
            name.with_added_extension(suffix)
        }
        _ => name.with_extension(suffix),
    }
}

fn write(path: &Path, contents: &[u8]) -> Result<(), String> {
    output::write(path, contents)
        .map_err(|error| format!("cannot write `{}`: {error}", path.display()))
}
