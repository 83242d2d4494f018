//! The exit codes of native commands.

use std::fmt::Display;
use std::process::ExitCode;

use crate::terminal;

/// How a command ended. Of several outcomes, the greatest counts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// All is well.
    #[default]
    Success = 0,
    /// The input has errors.
    Refused = 1,
    /// The command was misused, or a file could not be read or written.
    Failed = 2,
}

impl Exit {
    /// Says why the command cannot do its job.
    pub fn fail(reason: impl Display) -> Self {
        terminal::write_stderr(&format!("error: {}\n", terminal::printable(&reason.to_string())));
        Self::Failed
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
