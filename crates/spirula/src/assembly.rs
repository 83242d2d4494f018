//! SPIR-V assembly.

pub use spirula_asm::{AssembleOptions, DisassembleOptions};
use spirula_base::Source;
use spirula_spirv::Module;

use crate::Error;

/// Assembles text in the syntax of SPIRV-Tools. Diagnostics call it `name`. The module is not
/// validated.
///
/// ```
/// let words = spirula::assemble("tiny.spvasm", "OpCapability Shader", &Default::default())?;
/// assert_eq!(words[5..], [0x0002_0011, 1]);
///
/// let error = spirula::assemble("typo.spvasm", "OpCapability Shadr", &Default::default());
/// assert_eq!(error.unwrap_err().to_string(), "\
/// typo.spvasm:1:14: error[asm-enumerant]: expected a name of `Capability`, found `Shadr`
///     OpCapability Shadr
///                  ^^^^^
///   note: did you mean `Shader`?");
/// # Ok::<(), spirula::Error>(())
/// ```
///
/// # Errors
///
/// If the text is not well formed.
pub fn assemble(name: &str, text: &str, options: &AssembleOptions) -> Result<Vec<u32>, Error> {
    spirula_asm::assemble(&Source::new(name, text), options).map_err(Error::new)
}

/// Disassembles a module, which need not be valid.
///
/// ```
/// let words = spirula::assemble("tiny.spvasm", "%1 = OpTypeFloat 32", &Default::default())?;
/// let mut options = spirula::DisassembleOptions::default();
/// options.no_header = true;
/// assert_eq!(spirula::disassemble(&words, &options)?.trim(), "%float = OpTypeFloat 32");
/// # Ok::<(), spirula::Error>(())
/// ```
///
/// # Errors
///
/// If the words are no module, or an instruction cannot be decoded.
pub fn disassemble(words: &[u32], options: &DisassembleOptions) -> Result<String, Error> {
    let module = Module::read(words).map_err(Error::not_a_module)?;
    let damage = spirula_asm::damage_diagnostics(&module, options);
    if !damage.is_empty() {
        return Err(Error::new(damage));
    }
    let mut text = Vec::new();
    spirula_asm::disassemble(&module, options, &mut text).expect("a vector takes any text");
    Ok(String::from_utf8_lossy(&text).into_owned())
}
