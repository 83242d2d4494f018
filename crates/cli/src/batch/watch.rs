//! `--watch`: running again whenever an input or one of its includes changes.

use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use notify::{Event, RecursiveMode, Watcher};

use crate::batch::{self, Outcome, Summary};
use crate::exit::Exit;
use crate::files::input::Input;
use crate::report::ReportOptions;
use crate::terminal;

/// Editors save in several steps. A change counts as done after this long without another.
const QUIET_TIME: Duration = Duration::from_millis(40);

// The inputs of a command that can watch them.
#[derive(clap::Args)]
pub struct Watchable {
    /// Files or folders; `-` is standard input
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Run again whenever an input or one of its includes changes
    #[arg(short, long)]
    watch: bool,
}

impl Watchable {
    /// As [`batch::run`], on the files that are named or have a `wanted` extension. Each pass has
    /// a new `Shared`, so that nothing that it has read outlives a change.
    pub fn run<Shared: Sync>(
        &self,
        wanted: impl Fn(&str) -> bool,
        options: &ReportOptions,
        shared: impl Fn() -> Shared,
        job: impl Fn(&Shared, &Input, &[u8]) -> Outcome + Sync,
    ) -> Exit {
        let pass = || {
            let (inputs, shared) = (Input::expand(&self.paths, &wanted), shared());
            batch::summarize(&inputs, options, |(), input, contents| job(&shared, input, contents))
        };
        if !self.watch {
            return pass().exit;
        }
        if self.paths.iter().any(|path| path.as_os_str() == "-") {
            return Exit::fail("cannot watch standard input");
        }
        self.repeat(&wanted, pass)
            .unwrap_or_else(|error| Exit::fail(format_args!("cannot watch: {error}")))
    }

    fn repeat(
        &self,
        wanted: impl Fn(&str) -> bool,
        pass: impl Fn() -> Summary,
    ) -> notify::Result<Exit> {
        let (sender, events) = mpsc::channel::<notify::Result<Event>>();
        let mut watcher = notify::recommended_watcher(sender)?;
        let (trees, named): (Vec<_>, Vec<_>) =
            self.paths.iter().map(|it| resolve(it)).partition(|it| it.is_dir());
        trees.iter().try_for_each(|tree| watcher.watch(tree, RecursiveMode::Recursive))?;
        // Folders are watched, not files, because editors replace a file to save it.
        let mut folders = BTreeSet::new();
        let mut watch_folder_of = |file: &PathBuf| match file.parent() {
            Some(folder)
                if !trees.iter().any(|tree| folder.starts_with(tree))
                    && folders.insert(folder.to_owned()) =>
            {
                watcher.watch(folder, RecursiveMode::NonRecursive)
            }
            _ => Ok(()),
        };
        named.iter().try_for_each(&mut watch_folder_of)?;
        loop {
            let Summary { exit, includes, outputs } = pass();
            let includes: BTreeSet<_> = includes.iter().map(|path| resolve(path)).collect();
            let outputs: BTreeSet<_> = outputs.iter().map(|path| resolve(path)).collect();
            includes.iter().try_for_each(&mut watch_folder_of)?;
            let verdict = if exit == Exit::Success { "no errors" } else { "failed" };
            terminal::write_stderr(&format!("{verdict}; watching for changes\n"));
            if crate::files::output::is_stdout_closed() {
                return Ok(exit);
            }
            let matters = |path: &PathBuf| {
                let extension = crate::files::input::extension(path);
                let is_in_tree =
                    wanted(extension) && trees.iter().any(|tree| path.starts_with(tree));
                // An error may be about a header that does not exist yet.
                let may_mend =
                    exit != Exit::Success && ["glsl", "glsli", "h", "inc"].contains(&extension);
                !outputs.contains(path)
                    && (named.contains(path) || includes.contains(path) || is_in_tree || may_mend)
            };
            let is_change = |event: Event| {
                event.need_rescan() || (!event.kind.is_access() && event.paths.iter().any(matters))
            };
            if !events.iter().flatten().any(is_change) {
                return Ok(exit);
            }
            while events.recv_timeout(QUIET_TIME).is_ok() {}
        }
    }
}

/// The path that events will have.
fn resolve(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}
