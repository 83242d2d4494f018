//! The steps of compilation that spirula's own commands share. This is not public API.

use std::sync::Arc;

use spirula_base::{Diagnostic, Severity, Source};
use spirula_glsl::tree::Tree;
use spirula_glsl::{Message, Position, Unit};
use spirula_glsl_spv::{Options, Origins, rules};
use spirula_spirv::TargetEnv;

pub use super::stage::find as find_stage;
pub use super::{Checked, check};
use crate::{IncludeRequest, Includer};

/// An [`Includer`] as the front end takes it.
pub fn resolver(
    includer: &mut dyn Includer,
) -> impl FnMut(spirula_glsl::IncludeRequest<'_>) -> Result<Arc<Source<'static>>, String> {
    |spirula_glsl::IncludeRequest { name, system, includer: from }| {
        let found = includer.include(IncludeRequest { name, system, includer: from });
        found.map(|file| file.0).map_err(|error| error.to_string())
    }
}

/// The module for a linked stage. It is valid for `target`, given every optional device feature.
///
/// # Errors
///
/// If SPIR-V cannot express the shader, or the validator refuses the module. Each message has a
/// position in the source.
pub fn generate(
    tree: &Tree,
    unit: &Unit,
    options: &Options,
    target: TargetEnv,
) -> Result<Vec<u32>, Vec<Message>> {
    let words = spirula_glsl_spv::generate(tree, unit, options)?;
    // A library is not yet a module that any client API takes.
    let target = if options.export_functions {
        TargetEnv::universal(target.spirv_version())
    } else {
        target
    };
    let mut faults =
        spirula_val::validate(&words, &spirula_val::Options::with_all_features(target));
    faults.retain(Diagnostic::is_error);
    if faults.is_empty() {
        return Ok(words);
    }
    let origins = Origins::trace(tree, unit, options, &words);
    Err(faults.into_iter().map(|fault| blame(fault, &origins, target)).collect())
}

/// The validator's finding, as one about the source.
fn blame(fault: Diagnostic, origins: &Origins, target: TargetEnv) -> Message {
    let places = std::iter::once(&fault.place).chain(fault.related.iter().map(|it| &it.place));
    let mut positions = places.filter_map(|place| origins.of_instruction(place.instruction?));
    let position = positions.next().or(origins.fallback()).unwrap_or(Position::NONE);
    let text = format!("the module would not be valid for {target}: {}", fault.message);
    let mut message = Message::new(Severity::Error, rules::INVALID_MODULE, position, "", text);
    if let Some(assembly) = &fault.place.assembly {
        message.note(format!("the instruction is `{}`", assembly.text.trim()));
    }
    message.note(format!("the validator's rule is `{}`", fault.vuid.unwrap_or(fault.rule.name())));
    message
}
