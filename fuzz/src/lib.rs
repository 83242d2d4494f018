//! Hands libFuzzer's inputs to the targets of `crates/fuzzing`.

use spirula_fuzzing::Target;

/// Defines libFuzzer's entry points for a [`Target`].
#[macro_export]
macro_rules! fuzz {
    ($target:ident) => {
        const TARGET: spirula_fuzzing::Target = spirula_fuzzing::Target::$target;
        libfuzzer_sys::fuzz_target!(|input: &[u8]| TARGET.check(input));
        libfuzzer_sys::fuzz_mutator!(|buffer: &mut [u8], size: usize, room: usize, seed: u32| {
            $crate::mutate(TARGET, buffer, size, room, seed)
        });
    };
}

/// Changes the first `size` bytes of `buffer`, and returns their new count. Most changes keep the
/// input's form, and the others are libFuzzer's own.
pub fn mutate(target: Target, buffer: &mut [u8], size: usize, room: usize, seed: u32) -> usize {
    let mut random = fastrand::Rng::with_seed(seed.into());
    if random.u8(..3) > 0
        && let Some(mutant) = target.mutate(&buffer[..size], &mut random)
        && mutant.len() <= room
    {
        buffer[..mutant.len()].copy_from_slice(&mutant);
        return mutant.len();
    }
    libfuzzer_sys::fuzzer_mutate(buffer, size, room)
}
