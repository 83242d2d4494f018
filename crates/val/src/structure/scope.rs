//! Where the walk over the instructions stands.

use std::ops::Range;

use spirula_spirv::InstId;

use super::availability::Available;
use crate::check::Context;
use crate::facts::{FunctionId, GlobalUses};
use crate::flow::Flow;

/// Where the instruction under check stands, and what the walk has learned on its way there.
pub struct Scope {
    pub function: Option<FunctionId>,
    /// The control flow of that function.
    pub flow: Flow,
    pub uses: GlobalUses,
    pub available: Available,
    /// Where the first function starts. What comes before it is global.
    pub globals_end: InstId,
    /// The parameters and the first block of the function.
    entry: Range<InstId>,
    /// Where the block starts.
    pub block: InstId,
}

impl Default for Scope {
    fn default() -> Self {
        let start = InstId::new(0);
        Self {
            function: None,
            flow: Flow::default(),
            uses: GlobalUses::default(),
            available: Available::NOTHING,
            globals_end: start,
            entry: start..start,
            block: start,
        }
    }
}

impl Scope {
    pub fn enter_module(&mut self, cx: &Context) {
        self.uses.reset(cx);
        self.available.reset(cx);
        self.globals_end = cx.functions.first().map_or(InstId::new(cx.module.len()), |it| it.start);
        self.leave_function();
    }

    pub fn enter_function(&mut self, cx: &Context, id: FunctionId) {
        let function = &cx.functions[id];
        self.flow.rebuild(cx, function);
        self.uses.begin_function();
        (self.function, self.block) = (Some(id), function.start);
        self.entry = function.start..function.second_block.unwrap_or(function.end);
    }

    #[inline]
    pub fn enter_block(&mut self, label: InstId) {
        self.block = label;
    }

    pub fn leave_function(&mut self) {
        (self.function, self.block) = (None, InstId::new(0));
    }

    /// Whether an earlier definition dominates every block of the function.
    #[inline]
    pub fn is_everywhere(&self, definition: InstId) -> bool {
        (definition < self.globals_end) | self.entry.contains(&definition)
    }

    /// Whether an earlier definition plainly dominates this point.
    #[inline]
    pub fn is_at_hand(&self, definition: InstId) -> bool {
        (definition >= self.block) | self.is_everywhere(definition)
    }
}
