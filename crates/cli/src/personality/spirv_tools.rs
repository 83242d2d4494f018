//! `spirv-as`, `spirv-dis` and `spirv-val`. They share their flags with the native commands.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use spirula_base::Diagnostic;
use spirula_spirv::TargetEnv;

use crate::batch;
use crate::commands::{assemble, disassemble, validate};
use crate::files::input::{Input, ReadBuffer};
use crate::files::output::Contents;
use crate::files::{module_file, output};
use crate::terminal::{printable, write_stderr};

/// Build systems look for the year, and people for the rest.
const VERSION: &str = concat!("v2026.3 (stood in for by spirula ", env!("CARGO_PKG_VERSION"), ")");

pub fn assemble(arguments: &[OsString]) -> ExitCode {
    run("spirv-as", arguments, |job: &assemble::Job| {
        run_on(&Input::new(&job.file), |input, contents| match job.run(input, contents) {
            Ok(words) => {
                let written = output::write_all(&[(job.output.clone(), Contents::Words(words))]);
                Vec::from_iter(written.err().map(Diagnostic::from))
            }
            Err(diagnostics) => diagnostics,
        })
    })
}

pub fn disassemble(arguments: &[OsString]) -> ExitCode {
    run("spirv-dis", arguments, |job: &disassemble::Job| {
        run_on(&Input::new(&job.file), |_, contents| job.run(contents))
    })
}

#[derive(clap::Args)]
struct ValidateFlags {
    /// A module, a folder of `.spv` files, or `-` for standard input
    #[arg(default_value = "-")]
    path: PathBuf,
    /// The environment whose rules hold: vulkan1.0 to vulkan1.4, vulkan1.1spv1.4, spv1.0 to spv1.6,
    /// opencl1.2 to opencl2.2 (also with `embedded`), or opengl4.0 to opengl4.5
    #[arg(long, value_name = "ENV", default_value = "spv1.6")]
    target_env: TargetEnv,
    #[command(flatten)]
    flags: validate::Flags,
}

pub fn validate(arguments: &[OsString]) -> ExitCode {
    run("spirv-val", arguments, |ValidateFlags { path, target_env, flags }| {
        let (options, mut buffer) = (flags.options(*target_env), ReadBuffer::default());
        let (mut validator, mut is_valid) = (spirula_val::Validator::default(), true);
        for input in Input::expand(std::slice::from_ref(path), |extension| extension == "spv") {
            let found =
                input.read(&mut buffer).map_err(|error| vec![batch::unreadable(&input, &error)]);
            let found = found
                .and_then(module_file::words)
                .map(|words| validator.validate(&words, &options));
            let in_folder = input.path().is_some_and(|file| file != path).then(|| input.name());
            for error in found.unwrap_or_else(|refusal| refusal).iter().filter(|it| it.is_error()) {
                write_stderr(&validation_frame(error, in_folder.as_deref()));
                is_valid = false;
            }
        }
        is_valid
    })
}

fn validation_frame(error: &Diagnostic, file: Option<&str>) -> String {
    let number = error.place.instruction.unwrap_or(0);
    let position = file.map_or_else(|| format!("line {number}"), |file| format!("{file}:{number}"));
    let vuid = error.vuid.map(|vuid| format!("[{vuid}] ")).unwrap_or_default();
    let assembly = error.place.assembly.iter().map(|it| format!("  {}\n", printable(&it.text)));
    format!(
        "error: {}: {vuid}{}\n{}\n",
        printable(&position),
        printable(&error.message),
        String::from_iter(assembly)
    )
}

/// Parses a tool's flags and runs it. Every failure exits with 1.
fn run<Flags: clap::Args>(
    name: &'static str,
    arguments: &[OsString],
    tool: impl Fn(&Flags) -> bool,
) -> ExitCode {
    let command =
        clap::Command::new("SPIRV-Tools").bin_name(name).no_binary_name(true).version(VERSION);
    let matches =
        Flags::augment_args(command).args_override_self(true).try_get_matches_from(arguments);
    let succeeded = match matches.and_then(|matches| Flags::from_arg_matches(&matches)) {
        Ok(flags) => tool(&flags),
        Err(error) => error.print().is_ok() && !error.use_stderr(),
    };
    ExitCode::from(u8::from(!succeeded))
}

/// Runs a job on one input and prints its errors. Returns whether it had none.
fn run_on(input: &Input, job: impl Fn(&Input, &[u8]) -> Vec<Diagnostic>) -> bool {
    let diagnostics = match input.read(&mut ReadBuffer::default()) {
        Ok(contents) => job(input, contents),
        Err(error) => vec![batch::unreadable(input, &error)],
    };
    for Diagnostic { message, place, .. } in &diagnostics {
        let position = match (&place.location, place.instruction) {
            (Some(location), _) => format!("{}: {}: ", location.line, location.column),
            (None, Some(number)) => format!("{number}: "),
            (None, None) => String::new(),
        };
        write_stderr(&format!("error: {position}{}\n", printable(message)));
    }
    diagnostics.is_empty()
}
