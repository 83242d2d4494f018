//! Writing outputs, so that a failure leaves what was there.

use std::borrow::Cow;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use spirula_base::{Diagnostic, Place};
use tempfile::NamedTempFile;

use crate::{rules, terminal};

static STDOUT_IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// An output that could not be written.
#[derive(Debug)]
pub struct WriteError(pub PathBuf, pub io::Error);

impl fmt::Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot write `{}`: {}", self.0.display(), self.1)
    }
}

impl From<WriteError> for Diagnostic {
    fn from(error: WriteError) -> Self {
        Self::error(rules::UNWRITABLE_OUTPUT, Place::default(), error.to_string())
    }
}

/// Writes outputs that belong together. No file is replaced before all are written, so a build
/// never finds a new module beside an old depfile. `-` is standard output.
pub fn write_all(outputs: &[(PathBuf, Contents)]) -> Result<(), WriteError> {
    let mut written = Vec::new();
    for (path, contents) in outputs {
        let blame = |error| WriteError(path.clone(), error);
        let mut output = Output::open(path).map_err(blame)?;
        let bytes = if is_stdout(path) { contents.for_stdout() } else { contents.bytes().into() };
        output.write_all(&bytes).map_err(blame)?;
        written.push((output, blame));
    }
    written.into_iter().try_for_each(|(output, blame)| output.finish().map_err(blame))
}

/// Writes to standard output. A reader that has gone away is no error.
pub fn write_stdout(contents: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(contents).and_then(|()| stdout.flush());
    if written.is_err() {
        STDOUT_IS_CLOSED.store(true, Ordering::Relaxed);
    }
    ignore_closed_pipe(written)
}

/// Whether a write to standard output has failed.
pub fn is_stdout_closed() -> bool {
    STDOUT_IS_CLOSED.load(Ordering::Relaxed)
}

/// What an output is to hold.
#[derive(Debug)]
pub enum Contents {
    Text(String),
    Words(Vec<u32>),
}

impl Contents {
    fn bytes(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Words(words) => bytemuck::cast_slice(words),
        }
    }

    /// The bytes for standard output, which must not drive a terminal there.
    pub fn for_stdout(&self) -> Cow<'_, [u8]> {
        match self {
            Self::Text(text) if io::stdout().is_terminal() => {
                terminal::printable_lines(text).into_bytes().into()
            }
            _ => self.bytes().into(),
        }
    }
}

/// Whether `path` stands for standard output.
pub fn is_stdout(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// An output that is written piece by piece. A file appears only with [`Output::finish`].
pub enum Output {
    Stdout,
    /// A pipe or a device, which cannot be replaced.
    InPlace(File),
    /// A new file, and the path that it will be renamed to.
    Replacement(NamedTempFile, PathBuf),
}

impl Output {
    pub fn open(path: &Path) -> io::Result<Self> {
        if is_stdout(path) {
            return Ok(Self::Stdout);
        }
        match fs::symlink_metadata(path) {
            // Links such as `/dev/stdout` stand for a descriptor, whatever they point to.
            Ok(entry) if entry.is_symlink() && !path.starts_with("/dev") && path.is_file() => {
                Self::replace(&fs::canonicalize(path)?)
            }
            Ok(entry) if !entry.is_file() => File::create(path).map(Self::InPlace),
            _ => Self::replace(path),
        }
    }

    fn replace(path: &Path) -> io::Result<Self> {
        let folder = path.parent().unwrap_or(path);
        // Unlike a private temporary file, this gets the permissions of any new file.
        let create = |path: &Path| File::create_new(path);
        let file = tempfile::Builder::new().prefix(".spirula-").make_in(folder, create)?;
        Ok(Self::Replacement(file, path.to_owned()))
    }

    pub fn finish(self) -> io::Result<()> {
        if let Self::Replacement(file, path) = self {
            file.persist(path)?;
        }
        Ok(())
    }
}

impl Write for Output {
    fn write(&mut self, contents: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stdout => write_stdout(contents)?,
            Self::InPlace(file) => ignore_closed_pipe(file.write_all(contents))?,
            Self::Replacement(file, _) => file.as_file_mut().write_all(contents)?,
        }
        Ok(contents.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn ignore_closed_pipe(result: io::Result<()>) -> io::Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}
