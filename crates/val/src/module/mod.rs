//! What concerns the module as a whole. These checks run last, when all poison is known.
//!
//! They go from the general to the particular, and poison the variable, type or decoration that
//! they refuse, so that each gets one error however many entry points share it.

mod builtins;
mod decorations;
mod entry_points;
mod interface;
mod layout;
mod linkage;
mod marks;
mod memory_model;
mod resources;
mod survey;
mod variable;

#[cfg(test)]
pub use builtins::builtin_vuids;
use marks::Decorated;
pub use marks::Marks;
use spirula_grammar::Op;
use survey::Survey;
use variable::Variable;

use crate::check::{Check, Context, Site};
use crate::facts::GlobalUses;

/// Checks an annotation, an entry point, an execution mode or the memory model by itself.
pub fn check_instruction(site: &Site) -> Check {
    match site.op {
        Op::MemoryModel => memory_model::check(site),
        Op::EntryPoint => entry_points::check_signature(site),
        Op::ExecutionMode | Op::ExecutionModeId => entry_points::check_mode_operands(site),
        _ => decorations::check_annotation(site),
    }
}

pub fn check(cx: &Context, uses: &GlobalUses) {
    if cx.has_room().is_err() {
        return;
    }
    let survey = Survey::of(cx);
    decorations::check(&survey);
    let callees_first = entry_points::check(&survey);
    linkage::check(&survey);
    resources::check(&survey);
    layout::check(&survey);
    interface::check(&survey, uses, &callees_first);
}
