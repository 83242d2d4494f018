//! The fuzzers' properties hold for their seeds, and for a few mutants of each.

use std::path::Path;

use spirula_fuzzing::Target;

const MUTANTS_OF_EACH: usize = 3;

fn check(target: Target) {
    let seeds = target.seeds(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests"));
    assert!(seeds.len() > 50);
    for seed in seeds {
        target.check(&seed);
        let mut random = fastrand::Rng::with_seed(seed.len() as u64);
        for mutant in (0..MUTANTS_OF_EACH).filter_map(|_| target.mutate(&seed, &mut random)) {
            target.check(&mutant);
        }
    }
}

#[test]
fn module() {
    check(Target::Module);
}

#[test]
fn assembler() {
    check(Target::Assembler);
}

#[test]
fn preprocessor() {
    check(Target::Preprocessor);
}

#[test]
fn compiler() {
    check(Target::Compiler);
}

#[test]
fn dialect() {
    check(Target::Dialect);
}
