//! No damage to a module makes the validator panic.

use std::path::Path;

use spirula_asm::{AssembleOptions, assemble};
use spirula_base::{Source, has_errors};
use spirula_spirv::TargetEnv;
use spirula_val::{Options, validate};

/// The modules of the validator's file tests.
fn modules() -> Vec<Vec<u32>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/val");
    let files = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let texts = files.filter_map(|file| std::fs::read_to_string(file.path()).ok());
    let modules: Vec<_> = texts
        .filter_map(|text| assemble(&Source::new("test", text), &AssembleOptions::default()).ok())
        .collect();
    assert!(modules.len() > 40);
    modules
}

fn options() -> [Options; 2] {
    [Options::default(), Options::new(TargetEnv::VULKAN_1_3)]
}

#[test]
fn a_module_that_ends_within_a_function_is_refused() {
    const FUNCTION_END: u32 = 0x0001_0038;
    for words in modules() {
        for length in 0..words.len() {
            let is_refused = has_errors(&validate(&words[..length], &options()[length % 2]));
            assert!(is_refused || length + 1 < words.len() || words[length] != FUNCTION_END);
        }
    }
}

#[test]
fn every_changed_word_gives_diagnostics_that_point_into_the_module() {
    let mut random = fastrand::Rng::with_seed(2);
    for mut words in modules() {
        for at in 0..words.len() {
            let old = words[at];
            words[at] = match random.u32(0..4) {
                0 => random.u32(..=words[3]),
                1 => old ^ 1 << random.u32(0..32),
                2 => old & 0xffff_0000 | random.u32(0..400),
                _ => words[random.usize(..words.len())],
            };
            for diagnostic in validate(&words, &options()[at % 2]) {
                assert!(
                    diagnostic
                        .place
                        .instruction
                        .is_none_or(|number| (number as usize) < words.len())
                );
            }
            words[at] = old;
        }
    }
}
