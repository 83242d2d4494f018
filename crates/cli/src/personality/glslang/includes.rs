//! Finds included files where glslang does, and names them as it does.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use spirula_base::Source;
use spirula_glsl::IncludeRequest;
use spirula_glsl_pp::limits::MAX_INCLUDE_DEPTH;

use crate::personality::files;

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
        // Guarded files may include each other, so the chain can be a circle.
        let chain =
            std::iter::successors(Some(request.includer), |file| Some(&self.files.get(*file)?.1));
        let beside = chain.take(if request.system { 0 } else { MAX_INCLUDE_DEPTH }).map(folder_of);
        let candidates: Vec<String> = if Path::new(&name).is_absolute() {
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
            // A device or a pipe might never end.
            if Path::new(&path).is_file() {
                let text = files::read_text(path.as_ref())?;
                let source = Arc::new(Source::new(path.clone(), text));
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
