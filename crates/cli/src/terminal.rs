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

/// Lines that may quote a source, with escapes for their control characters.
pub fn printable_lines(text: &str) -> String {
    Vec::from_iter(text.split('\n').map(printable)).join("\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn lines_and_tabs_survive_escaping() {
        assert_eq!(super::printable_lines("// \x1b[2J\n\tnext\n"), "// \\u{1b}[2J\n\tnext\n");
    }
}
