//! Declarations: qualifiers, layouts, variables, structures and blocks.
//!
//! The parser calls in, in source order:
//!
//! 1. `qualifiers` merges the qualifiers of a declaration, and `layout_names` reads `layout(...)`.
//! 2. `storage` and `interface` check them against the type, which gives a [`DeclaredType`].
//! 3. `variable`, `block`, `structure`, `signature` or `defaults` declares what follows.
//! 4. `layout_checks` checks the finished object, `resource` its binding, `occupancy` its locations
//!    and offsets, and `target` what only SPIR-V or Vulkan demands.
//!
//! A faulty declaration still declares its names, so that their uses cause no more errors.

mod arrays;
mod block;
mod block_layout;
mod builtin_block;
mod builtin_variable;
mod defaults;
mod interface;
mod layout_checks;
mod layout_names;
mod layout_values;
mod occupancy;
mod pragma;
mod qualifiers;
mod reference;
mod relaxed;
mod resource;
mod signature;
mod split_handles;
mod storage;
mod structure;
mod target;
mod variable;
mod whole_unit;

use spirula_base::Rule;
use spirula_glsl_pp::Position;

pub use qualifiers::WrittenQualifiers;
pub use storage::DeclaredType;

use crate::check::Checker;
use crate::layout::Extents;
use crate::tree::VariableId;
use crate::types::{Layout, Qualifiers};
use crate::{Audience, Message};

/// What declarations leave for later ones.
#[derive(Debug, Default)]
pub struct State {
    defaults: defaults::Defaults,
    occupancy: occupancy::Occupancy,
    relaxed: relaxed::Blocks,
    companions: split_handles::Companions,
    /// How many nodes and types earlier units have left in the tree.
    first_node: usize,
    first_type: usize,
    extents: Extents,
    /// How many structures and blocks are open.
    nesting: u32,
    /// How many blocks without an instance name there have been.
    nameless_blocks: u32,
    /// The built-in variables and blocks that the shader has redeclared, resized or requalified.
    adopted: Vec<VariableId>,
    /// The arrays whose size follows from the layout of the stage.
    stage_sized: Vec<VariableId>,
    redeclared_frag_coord: bool,
}

impl Checker<'_> {
    /// Reports each of `faults` whose condition holds, and says whether any did.
    #[inline]
    fn forbid(
        &mut self,
        rule: &'static Rule,
        position: Position,
        token: &str,
        faults: &[(bool, &str)],
    ) -> bool {
        let errors = self.errors;
        for &(_, text) in faults.iter().filter(|(holds, _)| *holds) {
            self.error(rule, position, token, text);
        }
        self.errors != errors
    }

    /// Reports that a declaration lacks something. If its line already has an error, that is the
    /// likely cause, and native commands stay silent.
    #[cold]
    fn report_absence(
        &mut self,
        rule: &'static Rule,
        position: Position,
        token: &str,
        text: &str,
    ) -> &mut Message {
        let is_faulty = self.unit.messages.last().is_some_and(|it| {
            it.is_error() && it.position.line == position.line && it.rule != rule
        });
        let message = self.error(rule, position, token, text);
        if is_faulty {
            message.audience = Audience::Glslang;
        }
        message
    }

    fn layout_of(&self, qualifiers: Qualifiers) -> Layout {
        self.tree.types[qualifiers.layout]
    }

    /// Whether to refuse what only glslang's own limits refuse.
    pub fn mimics_glslang(&self) -> bool {
        self.options.recovery != crate::Recovery::Full
    }

    /// A resource limit, as a count.
    fn resource_limit(&self, limit: crate::language::Limit) -> u32 {
        self.options.limits[limit].max(0).cast_unsigned()
    }
}
