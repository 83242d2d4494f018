//! The properties of each target. None may panic or hang, and each checks more than that.

mod dialect;
mod glsl;
mod spirv;

pub use dialect::dialect;
pub use glsl::{compiler, preprocessor, with_shader_settings};
pub use spirv::{assembler, module, set_module_settings};

/// A refusal holds an error, and can be shown.
fn accepted<T>(result: Result<T, spirula::Error>) -> Option<T> {
    if let Err(error) = &result {
        assert!(spirula_base::has_errors(error.diagnostics()), "a refusal without an error");
        assert!(!error.to_string().contains('\x1b'), "a message can drive the terminal");
    }
    result.ok()
}
