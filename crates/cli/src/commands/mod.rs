//! The native commands.

pub mod assemble;
mod cfg;
mod check;
mod compile;
pub mod disassemble;
mod explain;
mod link_tools;
mod manual;
pub mod mlir;
mod options;
mod reflect;
pub mod validate;

use std::ffi::OsString;

use clap::Parser;

use crate::exit::Exit;
use crate::files::output;

const EXAMPLES: &str = "\
`spirula glslc`, `glslang`, `spirv-val`, `spirv-as` and `spirv-dis` behave as those tools do.

Exit codes: 0 if all is well, 1 if the input has errors, 2 for a usage or I/O error.

Examples:
  spirula check shaders/
  spirula compile shader.frag -o shader.spv
  spirula val --target-env vulkan1.3 shader.spv";

/// A shader toolchain: compiles GLSL, and validates, assembles and disassembles SPIR-V
#[derive(Parser)]
#[command(name = "spirula", version, defer = true, after_help = EXAMPLES)]
enum Command {
    /// Check any mix of GLSL, SPIR-V, assembly and MLIR files and folders
    Check(check::Arguments),
    /// Compile GLSL to validated SPIR-V
    Compile(compile::Arguments),
    /// Validate SPIR-V modules
    Val(validate::Arguments),
    /// Assemble SPIR-V text into a module
    As(assemble::Arguments),
    /// Disassemble a module into SPIR-V text
    Dis(disassemble::Arguments),
    /// Show the entry points, bindings and layouts of a module or a shader
    Reflect(reflect::Arguments),
    /// Draw the control flow of functions, for Graphviz
    Cfg(cfg::Arguments),
    /// Format, export and import MLIR's SPIR-V dialect
    #[command(subcommand)]
    Mlir(mlir::Command),
    /// Explain a rule, or list all rules
    Explain(explain::Arguments),
    /// Create links that stand in for glslc, glslang and the SPIR-V tools
    LinkTools(link_tools::Arguments),
    /// Print a completion script for a shell
    Completions(manual::Arguments),
    /// Print the manual page, as roff
    Man,
}

pub fn run(arguments: Vec<OsString>) -> Exit {
    match parse_frequent(&arguments).unwrap_or_else(|| Command::parse_from(arguments)) {
        Command::Check(arguments) => check::run(&arguments),
        Command::Compile(arguments) => compile::run(&arguments),
        Command::Val(arguments) => validate::run(&arguments),
        Command::As(arguments) => assemble::run(&arguments),
        Command::Dis(arguments) => disassemble::run(&arguments),
        Command::Reflect(arguments) => reflect::run(&arguments),
        Command::Cfg(arguments) => cfg::run(&arguments),
        Command::Mlir(command) => mlir::run(&command),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::LinkTools(arguments) => link_tools::run(&arguments),
        Command::Completions(arguments) => manual::completions(&arguments),
        Command::Man => manual::man(),
    }
}

/// Parses a command that builds run for each file. Leaving the others out saves a twentieth of
/// such a run. Help and errors are left to the whole parser.
fn parse_frequent(arguments: &[OsString]) -> Option<Command> {
    fn parse<T: clap::Args>(arguments: &[OsString]) -> Option<T> {
        let parser = T::augment_args(clap::Command::new("").disable_help_flag(true));
        T::from_arg_matches_mut(&mut parser.try_get_matches_from(&arguments[1..]).ok()?).ok()
    }
    match arguments.get(1)?.to_str()? {
        "check" => parse(arguments).map(Command::Check),
        "compile" => parse(arguments).map(Command::Compile),
        "val" => parse(arguments).map(Command::Val),
        "as" => parse(arguments).map(Command::As),
        "dis" => parse(arguments).map(Command::Dis),
        _ => None,
    }
}

/// Prints a command's whole result.
fn print(text: impl AsRef<[u8]>) -> Exit {
    match output::write_stdout(text.as_ref()) {
        Ok(()) => Exit::Success,
        Err(error) => Exit::fail(format_args!("cannot write to standard output: {error}")),
    }
}
