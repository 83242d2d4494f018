//! Standing in for other tools: their flags, streams, exit codes and message frames.

mod arguments;
mod files;
mod glslang;
mod glslc;
mod spirv_tools;
mod target;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

/// A tool's `main`. It takes the arguments after the tool's name.
type Main = fn(&[OsString]) -> ExitCode;

/// Each tool by its name, which is the binary's own or its first argument.
const TOOLS: &[(&str, Main)] = &[
    ("glslang", glslang::run),
    ("glslangValidator", glslang::run),
    ("glslc", glslc::run),
    ("spirv-as", spirv_tools::assemble),
    ("spirv-dis", spirv_tools::disassemble),
    ("spirv-val", spirv_tools::validate),
];

/// The names of the tools.
pub fn names() -> impl Iterator<Item = &'static str> {
    TOOLS.iter().map(|&(name, _)| name)
}

/// Runs the tool that the command line names, if it names one.
pub fn run(arguments: &[OsString]) -> Option<ExitCode> {
    let program = Path::new(arguments.first()?).file_stem()?;
    let named = |name| TOOLS.iter().find(|(tool, _)| name == *tool).map(|&(_, main)| main);
    match named(program) {
        Some(main) => Some(main(&arguments[1..])),
        None => Some(named(arguments.get(1)?)?(&arguments[2..])),
    }
}
