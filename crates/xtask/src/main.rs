//! Maintenance commands, run as `cargo xtask`.

mod grammar;

use std::path::{Path, PathBuf};

use clap::Parser;

#[derive(Parser)]
#[command(about, bin_name = "cargo xtask")]
enum Task {
    /// Regenerate the tables of `spirula-grammar`
    Grammar {
        /// The folder with the Khronos JSON grammars and `spir-v.xml`
        folder: PathBuf,
    },
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Grammar { folder } => grammar::generate(&folder),
    }
}

/// The root of the repository.
fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}
