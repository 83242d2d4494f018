//! Maintenance commands, run as `cargo xtask`.

mod corpus;
mod dialect;
mod execute;
mod grammar;
mod mutants;
mod shaders;
mod speed;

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
    /// Run generated programs, as spirula and as glslang compile them, and compare the results
    Execute(execute::Arguments),
    /// Mutate valid modules, and compare the validator's verdicts with spirv-val's
    Differential(mutants::Arguments),
    /// Mutate valid shaders, and compare the compiler's verdicts with glslang's
    Shaders(shaders::Arguments),
    /// Mutate dialect files, and compare the verdicts and the printed text with mlir-opt's
    Dialect(dialect::Arguments),
    /// Time spirula beside naga or mlir-opt, one process for each input
    Speed(speed::Arguments),
    /// Seed the fuzzers from the project's tests
    Corpus {
        /// More folders of shaders, assembly and dialect text
        folders: Vec<PathBuf>,
    },
    /// Run modules for `execute`
    #[command(hide = true)]
    Driver,
    /// Print a generated program
    Program {
        /// The number that selects it
        seed: u64,
    },
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Grammar { folder } => grammar::generate(&folder),
        Task::Differential(arguments) => mutants::run(&arguments),
        Task::Shaders(arguments) => shaders::run(&arguments),
        Task::Dialect(arguments) => dialect::run(&arguments),
        Task::Execute(arguments) => execute::run(&arguments),
        Task::Corpus { folders } => corpus::seed(&folders),
        Task::Speed(arguments) => speed::run(&arguments),
        Task::Driver => execute::driver::serve(),
        Task::Program { seed } => execute::print(seed),
    }
}

/// The root of the repository.
fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}
