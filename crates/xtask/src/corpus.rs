//! Seeding the fuzzers.

use std::fs;
use std::path::PathBuf;

use spirula_fuzzing::Target;

/// Writes each target's seeds to where `cargo fuzz` looks for them.
pub fn seed(more: &[PathBuf]) -> anyhow::Result<()> {
    let root = crate::workspace();
    let folders = [&["tests", "crates/spirula/tests"].map(|name| root.join(name)), more].concat();
    for (target, name) in Target::ALL {
        let corpus = root.join("fuzz/corpus").join(name);
        fs::create_dir_all(&corpus)?;
        let seeds: Vec<_> = folders.iter().flat_map(|folder| target.seeds(folder)).collect();
        for (number, seed) in seeds.iter().enumerate() {
            fs::write(corpus.join(format!("seed-{number}")), seed)?;
        }
        println!("{name}: {} seeds", seeds.len());
    }
    Ok(())
}
