//! Finding the files that `#include` names.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use spirula_base::{Source, decode_text};
use spirula_glsl_pp::limits::MAX_TEXT_BYTES;

/// An `#include` to resolve.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct IncludeRequest<'a> {
    /// The text between the delimiters.
    pub name: &'a str,
    /// Whether the delimiters are `<` and `>`.
    pub system: bool,
    /// The name of the file that holds the directive.
    pub includer: &'a str,
}

/// The file that an `#include` brings in. A clone shares the text.
#[derive(Debug, Clone)]
pub struct IncludedFile(pub(crate) Arc<Source<'static>>);

impl IncludedFile {
    /// Files with equal names count as the same. For `#pragma once`, so do those with the same text
    /// whose names differ only in their folders.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self(Arc::new(Source::new(name.into(), text.into())))
    }
}

/// Resolves `#include` directives. A closure of the same signature is one too.
pub trait Includer {
    /// The file that a directive names.
    ///
    /// # Errors
    ///
    /// If there is none. The error's text becomes part of a diagnostic at the directive.
    fn include(&mut self, request: IncludeRequest<'_>) -> io::Result<IncludedFile>;
}

impl<F: FnMut(IncludeRequest<'_>) -> io::Result<IncludedFile>> Includer for F {
    fn include(&mut self, request: IncludeRequest<'_>) -> io::Result<IncludedFile> {
        self(request)
    }
}

/// Refuses every `#include`.
#[derive(Debug, Clone, Copy, Default)]
pub struct NoIncludes;

impl Includer for NoIncludes {
    fn include(&mut self, _: IncludeRequest<'_>) -> io::Result<IncludedFile> {
        Err(io::Error::other("this compilation has no includer"))
    }
}

/// Reads includes from the file system: `"name"` from beside the including file or else from the
/// search folders, and `<name>` from the search folders only.
///
/// An includer and its clones read each file once, so make a new one to see changes.
#[derive(Debug, Clone, Default)]
pub struct FileIncluder {
    folders: Vec<PathBuf>,
    cache: Arc<Mutex<HashMap<PathBuf, IncludedFile>>>,
    included: Vec<PathBuf>,
    seen: HashSet<PathBuf>,
}

impl FileIncluder {
    /// An includer that searches these folders, in order.
    pub fn new(folders: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { folders: folders.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// The files that have been included through this value, each once. They are what a build
    /// must watch, whether or not the compilation succeeded.
    pub fn included(&self) -> &[PathBuf] {
        &self.included
    }

    fn read(&self, path: &Path) -> io::Result<IncludedFile> {
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(file) = cache.get(path) {
            return Ok(file.clone());
        }
        let metadata = path.metadata()?;
        // A device or a pipe might never end.
        if !metadata.is_file() {
            return Err(io::ErrorKind::NotFound.into());
        }
        if metadata.len() > MAX_TEXT_BYTES as u64 {
            let limit = MAX_TEXT_BYTES >> 20;
            return Err(io::Error::other(format!("it is larger than the limit of {limit} MiB")));
        }
        let file = IncludedFile::new(path.to_string_lossy(), decode_text(&std::fs::read(path)?));
        cache.insert(path.to_owned(), file.clone());
        Ok(file)
    }
}

impl Includer for FileIncluder {
    fn include(&mut self, request: IncludeRequest<'_>) -> io::Result<IncludedFile> {
        use io::ErrorKind::{NotADirectory, NotFound};
        let beside = Path::new(request.includer).parent().filter(|_| !request.system);
        let absolute = Path::new(request.name).is_absolute().then_some(Path::new(""));
        let folders =
            absolute.or(beside).into_iter().chain(self.folders.iter().map(PathBuf::as_path));
        for folder in folders {
            let path = folder.join(request.name);
            match self.read(&path) {
                Err(error) if matches!(error.kind(), NotFound | NotADirectory) => {}
                Err(error) => {
                    return Err(io::Error::new(
                        error.kind(),
                        format!("{}: {error}", path.display()),
                    ));
                }
                Ok(file) => {
                    if self.seen.insert(path.clone()) {
                        self.included.push(path);
                    }
                    return Ok(file);
                }
            }
        }
        let places = if request.system {
            "in a search folder"
        } else {
            "beside this file or in a search folder"
        };
        Err(io::Error::new(NotFound, format!("there is no such file {places}")))
    }
}
