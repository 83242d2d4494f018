//! Compiles generated programs with spirula and with glslang, runs both, and compares.
//!
//! glslang runs inside `glslc`, which compiles a whole batch in one process.

pub mod driver;
mod generator;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use driver::Driver;
use generator::Program;

const BATCH: u64 = 150;

#[derive(clap::Args)]
pub struct Arguments {
    /// The first seed
    #[arg(long, default_value_t = 0)]
    from: u64,
    /// How many programs to run
    #[arg(long, default_value_t = 1000)]
    count: u64,
    /// The compiler under test
    #[arg(long, default_value = "target/release/spirula")]
    spirula: PathBuf,
    /// The reference compiler
    #[arg(long, default_value = "glslc")]
    glslc: PathBuf,
    /// Where programs that differ are left
    #[arg(long, default_value = "target/execute")]
    folder: PathBuf,
    /// Stop after this many differences
    #[arg(long, default_value_t = 20)]
    max_differences: u64,
    /// Test the MLIR dialect: import and export spirula's module, or for odd seeds glslang's
    #[arg(long)]
    through_dialect: bool,
}

#[derive(Default)]
struct Tally {
    same: u64,
    different: u64,
    /// The reference refused the program, made an invalid module of it, or crashed the driver.
    unjudged: u64,
}

/// Prints the program with this seed.
pub fn print(seed: u64) -> Result<()> {
    Ok(std::io::stdout().write_all(generator::program(seed).source.as_bytes())?)
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (mut driver, mut tally) = (Driver::start()?, Tally::default());
    let end = arguments.from + arguments.count;
    for first in (arguments.from..end).step_by(BATCH as usize) {
        let mut batch: Vec<_> =
            (first..end.min(first + BATCH)).map(|seed| (seed, generator::program(seed))).collect();
        batch.sort_by_key(|(_, program)| program.target_env);
        for programs in batch.chunk_by(|a, b| a.1.target_env == b.1.target_env) {
            compare(&mut driver, programs, arguments, &mut tally)?;
            ensure!(tally.different < arguments.max_differences, "{} differences", tally.different);
        }
        let Tally { same, different, unjudged } = tally;
        println!("{same} the same, {different} different, {unjudged} without a valid reference");
    }
    ensure!(tally.different == 0, "{} differences", tally.different);
    Ok(())
}

fn compare(
    driver: &mut Driver,
    programs: &[(u64, Program)],
    arguments: &Arguments,
    tally: &mut Tally,
) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let [ours, theirs] = ["ours", "theirs"].map(|name| scratch.path().join(name));
    let names: Vec<_> = programs.iter().map(|(seed, _)| format!("{seed}.comp")).collect();
    for folder in [&ours, &theirs] {
        fs::create_dir(folder)?;
        for (name, (_, program)) in names.iter().zip(programs) {
            fs::write(folder.join(name), &program.source)?;
        }
    }
    let target = format!("--target-env={}", programs[0].1.target_env);
    let spirula = fs::canonicalize(&arguments.spirula).context("cannot find spirula")?;
    output(Command::new(&spirula).args(["compile", &target]).args(&names).current_dir(&ours))?;
    output(Command::new(&arguments.glslc).args(["-c", &target]).args(&names).current_dir(&theirs))?;
    let validation = ["val", "--format=json", "--scalar-block-layout", &target];
    for line in output(Command::new(&spirula).args(validation).arg(&theirs))?.lines() {
        let report: serde_json::Value = serde_json::from_str(line)?;
        if let (Some(false), Some(file)) = (report["ok"].as_bool(), report["file"].as_str()) {
            fs::remove_file(file)?;
        }
    }

    for (name, (seed, program)) in names.iter().zip(programs) {
        let module = format!("{name}.spv");
        let (mut tested, reference) =
            (read_module(&ours.join(&module)), read_module(&theirs.join(&module)));
        if arguments.through_dialect {
            tested = if seed % 2 == 0 || reference.is_none() { &tested } else { &reference }
                .as_deref()
                .and_then(through_dialect);
        }
        let expected = reference.map(|it| driver.run(*seed, &it)).transpose()?.flatten();
        let fault = match (tested, expected) {
            (None, _) => "spirula refuses it",
            (_, None) => {
                tally.unjudged += 1;
                continue;
            }
            (Some(ours), Some(expected)) => match driver.run(*seed, &ours)? {
                None => "the driver crashes or hangs",
                Some(found) if found != expected => "the results differ",
                Some(_) => {
                    tally.same += 1;
                    continue;
                }
            },
        };
        tally.different += 1;
        fs::create_dir_all(&arguments.folder)?;
        let kept = arguments.folder.join(name);
        fs::write(&kept, &program.source)?;
        println!("{} ({}): {fault}", kept.display(), program.target_env);
    }
    Ok(())
}

/// A module after import and export, if the validator finds nothing in it.
fn through_dialect(words: &[u32]) -> Option<Vec<u32>> {
    let options = spirula_mlir::Options::default();
    let text = spirula_mlir::import(&spirula_spirv::Module::read(words).ok()?, options).output?;
    let exported = spirula_mlir::export(&spirula_base::Source::new("imported", text), options);
    exported.output.filter(|_| exported.diagnostics.is_empty())
}

/// What a command prints. It may refuse some of its input, but not crash.
fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run `{name}`"))?;
    if !matches!(output.status.code(), Some(0 | 1)) {
        bail!("`{name}` ended with {}: {}", output.status, String::from_utf8_lossy(&output.stderr));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

fn read_module(path: &Path) -> Option<Vec<u32>> {
    Some(fs::read(path).ok()?.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect())
}
