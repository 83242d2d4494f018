//! Reading and writing for the compilers' personalities. Each error names its file.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use spirula_base::decode_text;

use crate::input::{Input, ReadBuffer};
use crate::output::{self, Contents, Output};
use crate::terminal::printable;

pub fn read_text(path: &Path) -> Result<String, String> {
    let input = Input::new(path);
    match input.read(&mut ReadBuffer::default()) {
        Ok(bytes) => Ok(decode_text(bytes).into_owned()),
        Err(error) => Err(format!("cannot read `{}`: {error}", input.name())),
    }
}

/// Writes outputs that belong together. No file is replaced before all are written, so a build
/// never finds a new module beside an old depfile.
pub fn write_all(outputs: &[(PathBuf, Contents)]) -> Result<(), String> {
    let blame = |path: &Path, error| format!("cannot write `{}`: {error}", path.display());
    let mut written = Vec::new();
    for (path, contents) in outputs {
        written.push((path, write(path, contents).map_err(|error| blame(path, error))?));
    }
    written.into_iter().try_for_each(|(path, file)| file.finish().map_err(|it| blame(path, it)))
}

fn write(path: &Path, contents: &Contents) -> io::Result<Output> {
    let mut file = Output::open(path)?;
    match contents {
        Contents::Bytes(text) if output::is_stdout(path) => {
            file.write_all(
                tame(&String::from_utf8_lossy(text), io::stdout().is_terminal()).as_bytes(),
            )?;
        }
        _ => file.write_all(contents.bytes())?,
    }
    Ok(file)
}

pub fn print(text: impl Into<String>) -> Result<(), String> {
    write_all(&[("-".into(), Contents::Bytes(text.into().into_bytes()))])
}

/// Lines that may quote a source, with escapes for control characters if a terminal gets them.
pub fn tame(text: &str, is_terminal: bool) -> Cow<'_, str> {
    if !is_terminal {
        return text.into();
    }
    Vec::from_iter(text.split('\n').map(printable)).join("\n").into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_terminal_gets_escapes() {
        let text = "// \x1b[2J\n\tnext\n";
        assert_eq!(super::tame(text, true), "// \\u{1b}[2J\n\tnext\n");
        assert_eq!(super::tame(text, false), text);
    }
}
