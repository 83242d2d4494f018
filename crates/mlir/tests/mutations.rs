//! Damaged text and binaries never cause a panic, and whatever is printed reads back the same.

use std::path::Path;

use fastrand::Rng;
use spirula_base::Source;
use spirula_mlir::{Options, export, format, import};
use spirula_spirv::Module;

/// How many mutants each test tries. Set `MUTANTS` for a longer run.
fn mutants() -> u64 {
    std::env::var("MUTANTS").map_or(1000, |count| count.parse().unwrap())
}

/// The file tests that verify.
fn seeds() -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/mlir");
    let read = |name| {
        let text = std::fs::read_to_string(folder.join(name)).unwrap();
        text.lines().filter(|line| !line.starts_with("//")).flat_map(|line| [line, "\n"]).collect()
    };
    ["export.mlir", "printing.mlir", "version-1.mlir", "version-1-more.mlir"].map(read).into()
}

fn assert_reads_back(text: &str) {
    let options = Options::default();
    let Some(printed) = format(&Source::new("mutant", text), options).output else { return };
    let again = format(&Source::new("printed", &printed), options);
    assert_eq!(again.output.as_ref(), Some(&printed), "{:?}\n{text}", again.diagnostics);
}

#[test]
fn text() {
    let seeds = seeds();
    for number in 0..mutants() {
        let mut random = Rng::with_seed(number);
        let seed = random.choice(&seeds).unwrap();
        let mut pieces: Vec<_> = match random.u8(..3) {
            0 => seed.split_inclusive('\n').collect(),
            1 => seed.split_inclusive(' ').collect(),
            _ => seed.split_inclusive(|it: char| !it.is_alphanumeric()).collect(),
        };
        let (from, to) = (random.usize(..pieces.len()), random.usize(..pieces.len()));
        match random.u8(..3) {
            0 => pieces[to] = pieces[from],
            1 => pieces.insert(to, pieces[from]),
            _ => pieces[to] = "",
        }
        let mutant = pieces.concat();
        assert_reads_back(&mutant);
        export(&Source::new("mutant", mutant), Options::default());
    }
}

#[test]
fn binaries() {
    let options = Options::default();
    let seeds: Vec<_> = seeds()
        .iter()
        .map(|seed| export(&Source::new("seed", seed), options).output.unwrap())
        .collect();
    for number in 0..mutants() {
        let mut random = Rng::with_seed(number);
        let mut words = random.choice(&seeds).unwrap().clone();
        for _ in 0..random.u8(1..3) {
            let at = random.usize(5..words.len());
            words[at] = if random.bool() {
                random.u32(..words[3])
            } else {
                words[random.usize(5..words.len())]
            };
        }
        if let Some(text) = import(&Module::read(&words).unwrap(), options).output {
            assert_reads_back(&text);
            export(&Source::new("imported", text), options);
        }
    }
}
