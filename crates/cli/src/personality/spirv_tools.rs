//! `spirv-as`, `spirv-dis` and `spirv-val`. They share their flags with the native commands.

use std::ffi::OsString;
use std::process::ExitCode;

use spirula_base::Diagnostic;

use crate::commands::{assemble, disassemble};
use crate::input::{Input, ReadBuffer};
use crate::terminal::{printable, write_stderr};
use crate::{batch, output};

/// Build systems look for the year, and people for the rest.
const VERSION: &str = concat!("v2026.3 (stood in for by spirula ", env!("CARGO_PKG_VERSION"), ")");

pub fn assemble(arguments: &[OsString]) -> ExitCode {
    run("spirv-as", arguments, |job: &assemble::Job| {
        run_on(&Input::new(&job.file), |input, contents| match job.run(input, contents) {
            Ok(words) => {
                let written = output::write(&job.output, bytemuck::cast_slice(&words));
                written
                    .err()
                    .map(|error| batch::unwritable(&job.output, &error))
                    .into_iter()
                    .collect()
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
