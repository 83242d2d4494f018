//! The `spirula` command. All files, threads and terminals are handled in this crate.
//!
//! - [`personality`] stands in for other tools. It is tried first, so that a build which starts
//!   one process per shader never pays for the native parser.
//! - [`commands`] holds the native commands, one module each. Most hand a job to [`batch`],
//!   which reads the [`files`] in parallel, writes their outputs, and has [`report`] show
//!   the diagnostics in input order.

mod batch;
mod commands;
mod exit;
mod files;
mod personality;
mod registry;
mod report;
mod rules;
mod terminal;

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
