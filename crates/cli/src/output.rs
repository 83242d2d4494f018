//! Writing outputs, so that a failure leaves what was there.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use tempfile::NamedTempFile;

static STDOUT_IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Writes a whole output. `-` is standard output.
pub fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut output = Output::open(path)?;
    output.write_all(contents)?;
    output.finish()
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
    Bytes(Vec<u8>),
    Words(Vec<u32>),
}

impl Contents {
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Bytes(bytes) => bytes,
            Self::Words(words) => bytemuck::cast_slice(words),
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
