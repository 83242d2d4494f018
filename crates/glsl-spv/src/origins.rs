//! Finds the source that an instruction came from, without debug info in the module.
//!
//! Ids are handed out in order, so the id bound at each change of position maps ids to positions.
//! That is recorded only when asked for, by generating the same module again.

use spirula_glsl::tree::Tree;
use spirula_glsl::{Position, Unit};
use spirula_grammar::Class;
use spirula_spirv::Module;

use crate::Options;

/// Where each instruction of a module came from.
#[derive(Debug)]
pub struct Origins {
    /// By instruction.
    positions: Vec<Option<Position>>,
    entry_point: Option<Position>,
}

impl Origins {
    /// The origins of `words`, which [`generate`](crate::generate) made of the other arguments.
    pub fn trace(tree: &Tree, unit: &Unit, options: &Options, words: &[u32]) -> Self {
        let trail = crate::run(tree, unit, options, true).debugger.into_trail();
        let position_of = |id: u32| {
            let passed = &trail[..trail.partition_point(|&(bound, _)| bound <= id)];
            passed.last().map(|&(_, position)| position)
        };
        let mut positions = Vec::new();
        for instruction in Module::read(words).iter().flat_map(Module::insts) {
            let is_annotation =
                instruction.op().info().is_some_and(|it| it.class == Class::Annotation);
            // What has no result is about its target, or else stands right after its last operand.
            let mut ids = instruction.ids().map(|(_, id)| id);
            let operand = if is_annotation { ids.next() } else { ids.max() };
            positions.push(instruction.result().or(operand).and_then(|id| position_of(id.0)));
        }
        Self { positions, entry_point: unit.entry_point.map(|function| tree[function].position) }
    }

    /// The position of the instruction with this number, counted from 1.
    pub fn of_instruction(&self, number: u32) -> Option<Position> {
        *self.positions.get((number as usize).checked_sub(1)?)?
    }

    /// The position for what is about the module as a whole.
    pub fn fallback(&self) -> Option<Position> {
        self.entry_point
    }
}
