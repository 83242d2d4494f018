//! The `spirula` command. All files, threads and terminals are handled in this crate.
//!
//! - [`personality`] stands in for other tools. It is tried first, so that a build which starts
//!   one process per shader never pays for the native parser.
//! - [`commands`] holds the native commands, one module each. Most hand a job to [`batch`],
//!   which reads the [`input`]s in parallel, writes their [`output`]s, and has [`report`] show
//!   the diagnostics in input order.

mod batch;
mod build_files;
mod commands;
mod exit;
mod heap;
mod input;
mod kind;
mod load;
mod module_file;
mod output;
mod personality;
mod progress;
mod registry;
mod report;
mod rules;
mod shader;
mod terminal;
mod watch;

use std::ffi::OsString;
use std::process::ExitCode;

fn main() -> ExitCode {
    std::panic::set_hook(Box::new(|panic| {
        let trace = std::backtrace::Backtrace::capture();
        terminal::write_stderr(&format!("spirula: internal error, a bug: {panic}\n{trace}\n"));
    }));
    let arguments: Vec<OsString> = std::env::args_os().collect();
    personality::run(&arguments).unwrap_or_else(|| commands::run(arguments).into())
}
