//! Showing text to people.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
pub use spirula_base::printable;

/// Writes to standard error. There is nowhere to report a failure of that.
pub fn write_stderr(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Whether standard error takes colour, by the terminal, `NO_COLOR` and `CLICOLOR_FORCE`.
pub fn stderr_has_color() -> bool {
    AutoStream::choice(&io::stderr()) != ColorChoice::Never
}

/// Whether standard output takes colour.
pub fn stdout_has_color() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}
