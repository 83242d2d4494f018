//! The native commands.

mod assemble;
mod disassemble;
mod explain;
pub mod validate;

use std::ffi::OsString;

use clap::Parser;

use crate::exit::Exit;
use crate::output;

/// A shader toolchain: compiles GLSL, and validates, assembles and disassembles SPIR-V
#[derive(Parser)]
#[command(name = "spirula", version, defer = true)]
enum Command {
    /// Validate SPIR-V modules
    Val(validate::Arguments),
    /// Assemble SPIR-V text into a module
    As(assemble::Arguments),
    /// Disassemble a module into SPIR-V text
    Dis(disassemble::Arguments),
    /// Explain a rule, or list all rules
    Explain(explain::Arguments),
}

pub fn run(arguments: Vec<OsString>) -> Exit {
    match Command::parse_from(arguments) {
        Command::Val(arguments) => validate::run(&arguments),
        Command::As(arguments) => assemble::run(&arguments),
        Command::Dis(arguments) => disassemble::run(&arguments),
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
