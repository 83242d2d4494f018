//! The native commands.

mod explain;

use std::ffi::OsString;

use clap::Parser;

use crate::exit::Exit;
use crate::output;

/// A shader toolchain: compiles GLSL, and validates, assembles and disassembles SPIR-V
#[derive(Parser)]
#[command(name = "spirula", version)]
enum Command {
    /// Explain a rule, or list all rules
    Explain(explain::Arguments),
}

pub fn run(arguments: Vec<OsString>) -> Exit {
    match Command::parse_from(arguments) {
        Command::Explain(arguments) => explain::run(&arguments),
    }
}

/// Prints a command's whole result.
fn print(text: impl AsRef<[u8]>) -> Exit {
    match output::write_stdout(text.as_ref()) {
        Ok(()) => Exit::Success,
        Err(error) => Exit::fail(format_args!("cannot write to standard output: {error}")),
    }
}
