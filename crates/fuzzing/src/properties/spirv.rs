//! Modules and assembly.

use spirula::{AssembleOptions, DisassembleOptions, TargetEnv, ValidateOptions};

use super::accepted;

/// The word of the header that names the generator. No rule reads it, so it selects the options.
const SETTINGS: usize = 2;
const HEADER_WORDS: usize = 5;

/// Has `words` validated for SPIR-V itself or for Vulkan, in turn.
pub fn set_module_settings(words: &mut [u32], number: usize) {
    let env = [TargetEnv::default(), TargetEnv::VULKAN_1_3][number % 2];
    words[SETTINGS] = TargetEnv::ALL.iter().position(|&it| it == env).unwrap_or(0) as u32;
}

/// Errors point into the module. A valid module has a text that assembles to it again, and
/// survives the dialect.
pub fn module(bytes: &[u8]) {
    let Some(words) = accepted(spirula::words(bytes)) else { return };
    let settings = words.get(SETTINGS).copied().unwrap_or(0);
    let is_set = |bit: u32| settings >> (8 + bit) & 1 == 1;

    let mut options =
        ValidateOptions::new(TargetEnv::ALL[(settings & 0xff) as usize % TargetEnv::ALL.len()]);
    options.scalar_block_layout = is_set(0);
    options.relax_logical_pointer = is_set(1);
    options.relax_struct_store = is_set(2);
    options.before_hlsl_legalization = is_set(3);
    let verdict = spirula::validate(&words, &options);
    for diagnostic in verdict.as_deref().unwrap_or_else(|error| error.diagnostics()) {
        let number = diagnostic.place.instruction.unwrap_or(0);
        assert!(number as usize <= words.len(), "outside the module: {diagnostic}");
    }
    let is_valid = accepted(verdict).is_some();

    let mut style = DisassembleOptions::default();
    style.nested_indent = is_set(4);
    style.reorder_blocks = is_set(5);
    style.comments = is_set(6);
    style.handle_unknown_opcodes = is_set(7);
    accepted(spirula::disassemble(&words, &style));
    accepted(spirula::reflect(&words));
    if is_valid {
        assert!(round_trip(&words).is_some(), "a valid module's text does not assemble");
    }
    if is_set(8) {
        super::dialect::import(&words);
    }
}

/// What assembles has a text that assembles to the same words.
pub fn assembler(text: &str) {
    let mut options = AssembleOptions::default();
    options.preserve_numeric_ids = text.len().is_multiple_of(4);
    let Some(words) = accepted(spirula::assemble("fuzz", text, &options)) else { return };
    // Raw words can spell what no other text does, such as bytes after the end of a string.
    let has_raw_words = text.contains('!') || text.contains("OpUnknown");
    if let Some(again) = round_trip(&words)
        && !has_raw_words
    {
        assert_eq!(again[HEADER_WORDS..], words[HEADER_WORDS..], "the words have changed");
    }
}

/// The words that a module's text assembles to. They must have that text again.
fn round_trip(words: &[u32]) -> Option<Vec<u32>> {
    let (mut style, mut options) = (DisassembleOptions::default(), AssembleOptions::default());
    (style.raw_ids, style.no_header, options.preserve_numeric_ids) = (true, true, true);
    let text = accepted(spirula::disassemble(words, &style))?;
    let again = accepted(spirula::assemble("printed", &text, &options))?;
    assert_eq!(spirula::disassemble(&again, &style), Ok(text), "the text has changed");
    Some(again)
}
