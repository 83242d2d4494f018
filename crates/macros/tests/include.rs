//! The macro gives the words that the options ask for.

use spirula_macros::include_glsl;

#[test]
fn includes_are_followed_from_beside_the_calling_file() {
    const WORDS: &[u32] = include_glsl!("shaders/tint.frag");
    assert_eq!(WORDS[..2], [0x0723_0203, 0x0001_0500]);
    assert!(WORDS.contains(&0.25f32.to_bits()));
}

#[test]
fn options_apply_also_through_another_macro() {
    macro_rules! tuned {
        ($path:expr) => {
            include_glsl!($path, target_env = "vulkan1.0", define = "GAIN=3.5", optimize,)
        };
    }
    let words = tuned!("tests/shaders/tint.frag");
    assert_eq!(words[1], 0x0001_0000);
    assert!(words.contains(&3.5f32.to_bits()));
}
