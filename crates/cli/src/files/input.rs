//! Finding and reading inputs.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// The largest input, in bytes. Offsets into one are 32 bits wide.
const MAX_SIZE: usize = 1 << 30;

/// A file to read, or standard input.
#[derive(Debug, Clone)]
pub struct Input {
    path: PathBuf,
    /// How many of the path's components lie below the folder that an argument named.
    depth: usize,
    /// Whether this is known to be a regular file, where a short read means the end.
    is_regular: bool,
}

impl Input {
    /// The input that an argument names. `-` is standard input.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), depth: 1, is_regular: false }
    }

    /// The inputs that arguments name. A folder stands for the files below it whose extension
    /// is `wanted`, in the order of their names.
    pub fn expand(paths: &[PathBuf], wanted: impl Fn(&str) -> bool) -> Vec<Self> {
        let mut inputs = Vec::with_capacity(paths.len());
        for path in paths {
            if path.as_os_str() != "-" && path.is_dir() {
                let start = inputs.len();
                inputs.extend(files_below(path, &wanted));
                inputs[start..].sort_unstable_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
            } else {
                inputs.push(Self::new(path));
            }
        }
        inputs
    }

    /// The file's path. Standard input has none.
    pub fn path(&self) -> Option<&Path> {
        (self.path.as_os_str() != "-").then_some(&self.path)
    }

    /// The path from the folder that it was found in, or the file's name if an argument named it.
    pub fn relative_path(&self) -> PathBuf {
        let components = self.path().unwrap_or(Path::new("stdin")).components();
        components.clone().skip(components.count().saturating_sub(self.depth)).collect()
    }

    /// The name that reports show.
    pub fn name(&self) -> Cow<'_, str> {
        self.path().map_or("<stdin>".into(), Path::to_string_lossy)
    }

    /// The extension of the file's name, or nothing. That of `a.frag.glsl` is `frag`.
    pub fn extension(&self) -> &str {
        extension(&self.path)
    }

    /// Reads the contents into `buffer`. They are aligned as words are.
    pub fn read<'b>(&self, buffer: &'b mut ReadBuffer) -> io::Result<&'b [u8]> {
        let length = match self.path() {
            None => buffer.fill(io::stdin().lock(), false, || 0)?,
            Some(path) => {
                let file = File::open(path)?;
                let size = || file.metadata().map_or(0, |metadata| metadata.len());
                buffer.fill(&file, self.is_regular, size)?
            }
        };
        Ok(&bytemuck::cast_slice(&buffer.words)[..length])
    }
}

/// See [`Input::extension`].
pub fn extension(path: &Path) -> &str {
    let inner = || Path::new(path.file_stem()?).extension();
    let extension = path
        .extension()
        .map(|outer| if outer == "glsl" { inner().unwrap_or(outer) } else { outer });
    extension.and_then(OsStr::to_str).unwrap_or_default()
}

/// A folder that cannot be listed becomes an input, so that reading it reports why.
fn files_below(folder: &Path, wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = Input> {
    WalkDir::new(folder).into_iter().filter_map(move |entry| match entry {
        Ok(entry) => {
            let is_regular = entry.file_type().is_file();
            let is_input =
                wanted(extension(entry.path())) && (is_regular || entry.path().is_file());
            is_input.then(|| Input { depth: entry.depth(), path: entry.into_path(), is_regular })
        }
        Err(error) => error.path().map(Input::new),
    })
}

/// Room for the contents of one input after another.
#[derive(Debug)]
pub struct ReadBuffer {
    words: Vec<u32>,
    max_size: usize,
}

impl Default for ReadBuffer {
    fn default() -> Self {
        Self { words: Vec::new(), max_size: MAX_SIZE }
    }
}

impl ReadBuffer {
    /// Small, because the allocator may touch all of it.
    const FIRST_SIZE: usize = 1 << 14;

    /// Reads to the end, and returns the length. A small regular file takes one system call.
    fn fill(
        &mut self,
        mut reader: impl Read,
        is_regular: bool,
        size: impl Fn() -> u64,
    ) -> io::Result<usize> {
        let mut length = 0;
        loop {
            if length == self.words.len() * 4 {
                self.grow(if length == 0 { Self::FIRST_SIZE as u64 } else { size() })?;
            }
            let room = &mut bytemuck::cast_slice_mut(&mut self.words)[length..];
            match reader.read(room) {
                Ok(count) if length + count > self.max_size => return Err(too_large()),
                Ok(count) if count == 0 || (is_regular && count < room.len()) => {
                    return Ok(length + count);
                }
                Ok(count) => length += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }

    /// Makes room for more than `size` bytes, and more than there is now.
    fn grow(&mut self, size: u64) -> io::Result<()> {
        let full = self.words.len() * 4;
        if size > self.max_size as u64 {
            return Err(too_large());
        }
        let size = (size as usize).max(full * 2).min(self.max_size);
        let mut words = vec![0; size / 4 + 1];
        words[..self.words.len()].copy_from_slice(&self.words);
        self.words = words;
        Ok(())
    }
}

fn too_large() -> io::Error {
    io::Error::other(format!("it is larger than the limit of {} GiB", MAX_SIZE >> 30))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_buffer_grows_and_is_reused() {
        let mut buffer = ReadBuffer::default();
        for length in [300_001, 0, 5, 1 << 20] {
            let bytes: Vec<u8> = (0..length).map(|n| (n % 251) as u8).collect();
            assert_eq!(buffer.fill(&bytes[..], false, || 0).unwrap(), length);
            assert_eq!(&bytemuck::cast_slice::<u32, u8>(&buffer.words)[..length], bytes);
        }
    }

    #[test]
    fn the_size_is_limited() {
        let error = ReadBuffer::default().fill(io::repeat(0), true, || 1 << 31).unwrap_err();
        assert!(error.to_string().contains("1 GiB"));

        let max_size = 100_000;
        let stream = |length: usize| {
            let mut buffer = ReadBuffer { max_size, ..ReadBuffer::default() };
            buffer.fill(io::repeat(0).take(length as u64), false, || 0).ok()
        };
        assert_eq!([stream(max_size), stream(max_size + 1)], [Some(max_size), None]);
    }
}
