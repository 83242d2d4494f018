//! `spirula link-tools`: links under the names of the tools that spirula stands in for.

use std::io;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::print;
use crate::exit::Exit;
use crate::personality;
use crate::terminal::printable;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  spirula link-tools ~/.spirula/bin && export PATH=~/.spirula/bin:$PATH"
)]
pub struct Arguments {
    /// The folder for the links. It is created if need be
    folder: PathBuf,
}

pub fn run(arguments: &Arguments) -> Exit {
    let folder = &arguments.folder;
    let program = match fs::create_dir_all(folder).and_then(|()| env::current_exe()) {
        Ok(program) => program,
        Err(error) => {
            return Exit::fail(format_args!(
                "cannot create links in `{}`: {error}",
                folder.display()
            ));
        }
    };
    let exits = personality::names().map(|name| {
        let path = folder.join(name).with_extension(env::consts::EXE_EXTENSION);
        match link(&program, &path) {
            Ok(()) => print(format!("{}\n", printable(&path.to_string_lossy()))),
            Err(error) => Exit::fail(format_args!("cannot create `{}`: {error}", path.display())),
        }
    });
    exits.max().unwrap_or_default()
}

fn link(program: &Path, path: &Path) -> io::Result<()> {
    if path.is_symlink() || path.exists() {
        let is_this_program = fs::canonicalize(path).is_ok_and(|target| target == program);
        // A link to another copy of spirula is ours too, even if that copy is gone.
        let is_ours = fs::read_link(path)
            .is_ok_and(|target| target.file_stem().is_some_and(|it| it == "spirula"));
        match (is_this_program, is_ours) {
            (true, _) => return Ok(()),
            (false, true) => fs::remove_file(path)?,
            (false, false) => return Err(io::Error::other("it exists, and is no link to spirula")),
        }
    }
    #[cfg(unix)]
    return std::os::unix::fs::symlink(program, path);
    #[cfg(not(unix))]
    return fs::hard_link(program, path);
}
