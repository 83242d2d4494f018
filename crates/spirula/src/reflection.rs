//! The interface of a module, as data.

pub use spirula_reflect::{
    Binding, Count, DescriptorType, Dimension, EntryPoint, Member, PushConstants, Reflection,
    SpecializationConstant, Structure, Type, Variable,
};
use spirula_spirv::Module;

use crate::Error;

/// Describes what a host program must know of a module.
///
/// ```
/// let text = "#version 450
///     layout(local_size_x = 64) in;
///     layout(set = 1, binding = 2) buffer Data { float values[]; };
///     void main() { values[gl_GlobalInvocationID.x] *= 2.0; }";
/// let options = spirula::CompileOptions::default();
/// let compiled = spirula::compile("double.comp", text, &options, &mut spirula::NoIncludes)?;
///
/// let reflection = spirula::reflect(&compiled.words)?;
/// let data = &reflection.bindings[0];
/// assert_eq!((data.set, data.binding), (1, 2));
/// # Ok::<(), spirula::Error>(())
/// ```
///
/// # Errors
///
/// If the words are no module, an instruction cannot be decoded, or the result passes a limit.
pub fn reflect(words: &[u32]) -> Result<Reflection, Error> {
    let module = Module::read(words).map_err(Error::not_a_module)?;
    spirula_reflect::reflect(&module).map_err(|diagnostic| Error::new(vec![*diagnostic]))
}
