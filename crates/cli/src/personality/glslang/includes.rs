//! Finds included files where glslang does, and names them as it does.

use std::collections::BTreeMap;
use std::sync::Arc;

use spirula_base::{Source, decode_text};
use spirula_glsl::IncludeRequest;

pub struct Includes<'a> {
    folders: &'a [String],
    /// Each file that has been read, with the file that first included it.
    files: BTreeMap<String, (Arc<Source<'static>>, String)>,
}

impl<'a> Includes<'a> {
    pub fn new(folders: &'a [String]) -> Self {
        Self { folders, files: BTreeMap::new() }
    }

    /// The files that have been read, sorted.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// Looks beside each file of the chain of includes, unless for `<name>`, and then in the folders.
    pub fn find(&mut self, request: IncludeRequest<'_>) -> Result<Arc<Source<'static>>, String> {
        let name = request.name.replace('\\', "/");
        let chain =
            std::iter::successors(Some(request.includer), |file| Some(&self.files.get(*file)?.1));
        let beside =
            chain.take(if request.system { 0 } else { self.files.len() + 1 }).map(folder_of);
        let candidates: Vec<String> = if std::path::Path::new(&name).is_absolute() {
            vec![name]
        } else {
            beside
                .chain(self.folders.iter().map(String::as_str))
                .map(|folder| format!("{folder}/{name}"))
                .collect()
        };
        for path in candidates {
            if let Some((source, _)) = self.files.get(&path) {
                return Ok(source.clone());
            }
            if let Ok(bytes) = std::fs::read(&path) {
                let source = Arc::new(Source::new(path.clone(), decode_text(&bytes).into_owned()));
                self.files.insert(path, (source.clone(), request.includer.to_owned()));
                return Ok(source);
            }
        }
        Err("it is neither beside the including file nor in a folder given with -I".to_owned())
    }
}

fn folder_of(file: &str) -> &str {
    file.rsplit_once(['/', '\\']).map_or(".", |(folder, _)| folder)
}
