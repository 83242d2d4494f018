//! The interface of a module, as data.

pub use spirula_reflect::{
    Binding, Count, DescriptorType, Dimension, EntryPoint, Member, PushConstants, Reflection,
    SpecializationConstant, Structure, Type, Variable,
};
use spirula_spirv::Module;

use crate::Error;

/// Describes what a host program must know of a module.
///
/// # Errors
///
/// If the words are no module, or an instruction cannot be decoded.
pub fn reflect(words: &[u32]) -> Result<Reflection, Error> {
    let module = Module::read(words).map_err(Error::not_a_module)?;
    spirula_reflect::reflect(&module).map_err(|diagnostic| Error::new(vec![*diagnostic]))
}
