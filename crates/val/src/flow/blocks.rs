//! The blocks of a function, for checks that report on them.

use spirula_base::Rule;
use spirula_spirv::flow::{BlockId, Cfg};
use spirula_spirv::{Inst, InstId};

use crate::check::{Context, Draft};

#[derive(Clone, Copy)]
pub struct Blocks<'c> {
    pub cx: &'c Context<'c>,
    pub cfg: &'c Cfg,
}

impl<'c> Blocks<'c> {
    pub fn label(self, block: BlockId) -> InstId {
        self.cfg.blocks[block].label
    }

    pub fn name(self, block: BlockId) -> String {
        self.cx.name_of(self.label(block))
    }

    pub fn terminator(self, block: BlockId) -> Inst<'c> {
        self.cx.module.inst(self.cfg.blocks[block].last)
    }

    pub fn merge_inst(self, header: BlockId) -> InstId {
        self.cfg.blocks[header].merge.map_or(self.label(header), |merge| merge.inst)
    }

    pub fn in_function(self, draft: Draft<'c>) -> Draft<'c> {
        match self.cx.functions.holding(self.label(BlockId::ENTRY)) {
            Some(function) => draft.related(self.cx.functions[function].start, "in this function"),
            None => draft,
        }
    }

    /// Begins a finding at the operand by which one block branches to another.
    pub fn error_at_branch(
        self,
        rule: &'static Rule,
        from: BlockId,
        to: BlockId,
        message: String,
    ) -> Draft<'c> {
        let (branch, label) = (self.terminator(from), self.cx.module.inst(self.label(to)).result());
        let mut draft = self.cx.error(rule, branch.index(), message);
        if let Some((index, _)) = branch.ids().find(|&(_, id)| Some(id) == label) {
            draft = draft.at_arg(index);
        }
        draft.related(self.label(from), "in this block")
    }
}
