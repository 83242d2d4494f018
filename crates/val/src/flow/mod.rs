//! Control flow: dominance, the order of blocks, phis, and structured control flow.

mod blocks;
mod constructs;
mod phis;
mod reconvergence;
mod structured;
mod switches;

use blocks::Blocks;
pub use reconvergence::check_maximal_reconvergence;
use spirula_grammar::Op;
use spirula_spirv::flow::{BlockId, Cfg, Dominators};
use spirula_spirv::{Id, InstId};

use crate::check::{Cause, Check, Context, Reported, Site};
use crate::facts::Function;
use crate::rules;

/// The control flow of the function under check. Its buffers serve one function after another.
#[derive(Default)]
pub struct Flow {
    cfg: Cfg,
    dominators: Dominators,
    /// Whether there is a graph to check, and it is the one that its author meant, as far as is known.
    is_whole: bool,
    structure: structured::Structure,
    phis: phis::Phis,
}

impl Flow {
    pub fn rebuild(&mut self, cx: &Context, function: &Function) {
        // Most functions are one block that returns, and no rule here concerns those.
        let last = cx.entities.get(function.end.index().wrapping_sub(2));
        if function.second_block.is_none()
            && last.is_some_and(|it| matches!(it.op, Op::Return | Op::ReturnValue))
        {
            self.is_whole = false;
            return;
        }
        self.cfg.rebuild(cx.module, function.start);
        self.is_whole = !self.cfg.blocks.is_empty()
            && cx.sound(function.start).is_ok()
            && self.all_edges_resolve(cx);
        if self.is_whole && self.cfg.blocks.len() > 1 {
            self.dominators.compute(&self.cfg.successors, &self.cfg.predecessors, BlockId::ENTRY);
        }
    }

    /// If not, the check of some branch reports why.
    fn all_edges_resolve(&self, cx: &Context) -> bool {
        self.cfg.is_closed && self.cfg.blocks.iter().all(|block| cx.sound(block.last).is_ok())
    }

    pub fn in_same_block(&self, a: InstId, b: InstId) -> bool {
        !self.is_whole || self.cfg.block_of(a) == self.cfg.block_of(b)
    }

    /// Whether a definition is in a block of this function that dominates another block, the user's.
    pub fn dominates(&self, definition: InstId, user: InstId) -> bool {
        let blocks = self.cfg.block_of(definition).zip(self.cfg.block_of(user));
        self.is_whole
            && blocks.is_some_and(|(home, block)| {
                home != block && self.dominators.dominates(home, block)
            })
    }

    /// Checks that a definition in this function dominates the use at a word of the site.
    #[inline]
    pub fn check_dominance(&self, site: &Site, word: usize, definition: InstId) -> Check {
        let (Some(home), Some(block)) =
            (self.cfg.block_of(definition), self.cfg.block_of(site.inst.index()))
        else {
            return Ok(());
        };
        if home == block && site.op != Op::Phi
            || !self.is_whole
            || self.cfg.blocks[home].label == definition
        {
            return Ok(());
        }
        // A phi uses its value at the end of the parent that follows it.
        let parent = site.inst.words().get(word + 1).filter(|_| site.op == Op::Phi);
        let used_in = match parent {
            Some(&label) => self.cfg.block_labelled(site.cx.module, Id(label)).unwrap_or(home),
            None => block,
        };
        let reached = self.dominators.reaches(block) && self.dominators.reaches(used_in);
        if !reached || self.dominators.dominates(home, used_in) {
            return Ok(());
        }
        Err(self.undominated(site, word, home, used_in))
    }

    #[cold]
    fn undominated(&self, site: &Site, word: usize, home: BlockId, used_in: BlockId) -> Reported {
        let (blocks, id) = (Blocks { cx: site.cx, cfg: &self.cfg }, Id(site.inst.words()[word]));
        site.cx.once(Cause::Misplaced(id), || {
            let message = format!(
                "{} is defined in block {}, which does not dominate its use in block {}",
                site.cx.name(id),
                blocks.name(home),
                blocks.name(used_in)
            );
            let draft = site.error(rules::DOMINANCE, message).at_word(word).defined_here(id);
            draft.related(blocks.label(used_in), "some path reaches this block without it").emit()
        })
    }

    /// Checks the graph of a function whose instructions have been checked.
    pub fn check(&mut self, cx: &Context) {
        let mut merges = self.cfg.blocks.iter().filter_map(|block| block.merge);
        if !self.is_whole
            || merges.any(|merge| cx.sound(merge.inst).is_err())
            || cx.has_room().is_err()
        {
            return;
        }
        let blocks = Blocks { cx, cfg: &self.cfg };
        // A wrong branch shows in many of these ways, so only the first is reported.
        let graph = self.check_entry(blocks);
        if self.cfg.blocks.len() == 1 {
            return;
        }
        let graph = graph.and_then(|()| self.check_order(blocks));
        let graph = graph.and_then(|()| self.structure.check(blocks));
        if graph.is_ok() {
            self.phis.check(blocks);
        }
    }

    fn check_entry(&self, blocks: Blocks) -> Check {
        let Some(&source) = self.cfg.predecessors.edges(BlockId::ENTRY).first() else {
            return Ok(());
        };
        let message = format!(
            "{} is the function's first block, so nothing may branch to it",
            blocks.name(BlockId::ENTRY)
        );
        let draft = blocks.error_at_branch(rules::BRANCH_TARGET, source, BlockId::ENTRY, message);
        blocks.in_function(draft).fail()
    }

    fn check_order(&self, blocks: Blocks) -> Check {
        for block in self.cfg.blocks.indices() {
            if let Some(dominator) = self.dominators.immediate(block).filter(|&it| it > block) {
                let message = format!(
                    "block {} comes before {}, which dominates it",
                    blocks.name(block),
                    blocks.name(dominator)
                );
                let draft = blocks.cx.error(rules::BLOCK_ORDER, blocks.label(block), message);
                return draft.related(blocks.label(dominator), "this must come first").fail();
            }
        }
        Ok(())
    }
}
