//! Validating modules.

use spirula_base::Diagnostic;
pub use spirula_val::{Limits as ValidateLimits, Options as ValidateOptions};

use crate::Error;

/// Checks a module against the rules of SPIR-V and of its environment, as spirv-val does. A valid
/// one may still have warnings, which are returned.
///
/// ```
/// use spirula::{TargetEnv, ValidateOptions};
///
/// let mut options = ValidateOptions::new(TargetEnv::VULKAN_1_3);
/// options.scalar_block_layout = true;
///
/// let header_alone = [0x0723_0203, 0x0001_0600, 0, 1, 0];
/// let error = spirula::validate(&header_alone, &options).unwrap_err();
/// for diagnostic in error.diagnostics() {
///     println!("{}: {}", diagnostic.rule.name(), diagnostic.message);
/// }
/// ```
///
/// # Errors
///
/// If the module is invalid. The error holds all independent faults.
pub fn validate(words: &[u32], options: &ValidateOptions) -> Result<Vec<Diagnostic>, Error> {
    let diagnostics = spirula_val::validate(words, options);
    if spirula_base::has_errors(&diagnostics) {
        Err(Error::new(diagnostics))
    } else {
        Ok(diagnostics)
    }
}
