//! The rules of structured control flow. They hold for the blocks that the entry reaches by way of
//! branches, merge blocks and continue targets; dominance here follows all three.

use spirula_base::IndexVec;
use spirula_grammar::{Capability, Op};
use spirula_spirv::flow::{BlockId, Dominators, Graph};

use super::Blocks;
use super::constructs::{Construct, Constructs, Kind};
use super::switches::Switches;
use crate::check::{Check, Draft};
use crate::rules;

/// What is known about one block.
#[derive(Debug, Clone, Copy, Default)]
struct Marks {
    /// The header of which it is the merge block.
    merge_of: Option<BlockId>,
    /// For a loop header, the block that branches back to it.
    latch: Option<BlockId>,
    /// Whether an earlier merge instruction or conditional branch has named it.
    announced: bool,
}

#[derive(Default)]
pub struct Structure {
    successors: Graph,
    predecessors: Graph,
    dominators: Dominators,
    marks: IndexVec<BlockId, Marks>,
    constructs: Constructs,
    switches: Switches,
}

impl Structure {
    /// In kernels, merge instructions are only hints.
    pub fn check(&mut self, blocks: Blocks) -> Check {
        self.marks.reset(blocks.cfg.blocks.len(), Marks::default());
        self.check_merges_are_unique(blocks)?;
        if !blocks.cx.has(Capability::Shader) {
            return Ok(());
        }
        self.successors.clear();
        for (id, block) in blocks.cfg.blocks.enumerate() {
            let declared = block
                .merge
                .into_iter()
                .flat_map(|it| [Some(it.block), it.continue_target])
                .flatten();
            self.successors.push(declared.chain(blocks.cfg.successors.edges(id).iter().copied()));
        }
        self.predecessors.set_to_reverse_of(&self.successors);
        self.dominators.compute(&self.successors, &self.predecessors, BlockId::ENTRY);

        self.find_latches(blocks)?;
        self.check_unreachable_cycles(blocks)?;
        self.dominators
            .reverse_postorder()
            .try_for_each(|block| self.check_header(blocks, block))?;
        self.constructs.rebuild(blocks, &self.dominators);
        self.check_depth(blocks)?;
        self.dominators
            .reverse_postorder()
            .try_for_each(|block| self.check_branches(blocks, block))?;
        self.switches.check(blocks, &self.constructs, &self.dominators)?;
        self.check_selections_have_merges(blocks)
    }

    fn check_merges_are_unique(&mut self, blocks: Blocks) -> Check {
        for (header, block) in blocks.cfg.blocks.enumerate() {
            let Some(merge) = block.merge else { continue };
            if let Some(first) = self.marks[merge.block].merge_of.replace(header) {
                let message = format!(
                    "{} is already the merge block of {}",
                    blocks.name(merge.block),
                    blocks.name(first)
                );
                let draft = blocks.cx.error(rules::MERGE_BLOCK, merge.inst, message).at_arg(0);
                let draft = draft.related(blocks.merge_inst(first), "it is first declared here");
                return blocks
                    .in_function(draft.related(blocks.label(merge.block), "the merge block"))
                    .fail();
            }
        }
        Ok(())
    }

    fn find_latches(&mut self, blocks: Blocks) -> Check {
        for block in self.dominators.reverse_postorder() {
            for &target in blocks.cfg.successors.edges(block) {
                if !self.dominators.is_back_edge(block, target) {
                    continue;
                }
                require_loop_header(blocks, block, target)?;
                if let Some(first) = self.marks[target].latch.replace(block) {
                    let draft = back_edge_error(
                        blocks,
                        block,
                        target,
                        "but a loop may have only one back edge",
                    );
                    return draft
                        .related(blocks.terminator(first).index(), "this is the other")
                        .fail();
                }
            }
        }
        Ok(())
    }

    /// Even where nothing leads, a cycle must be a loop.
    fn check_unreachable_cycles(&self, blocks: Blocks) -> Check {
        let unreached =
            blocks.cfg.blocks.indices().filter(|&block| !self.dominators.reaches(block));
        if unreached.clone().next().is_none() {
            return Ok(());
        }
        // An extra root leads to all of them, first to those that nothing else leads to.
        let (mut graph, mut reverse, mut search) =
            (self.successors.clone(), Graph::default(), Dominators::default());
        let sources = unreached.clone().filter(|&block| self.predecessors.edges(block).is_empty());
        graph.push([BlockId::ENTRY].into_iter().chain(sources).chain(unreached.clone()));
        reverse.set_to_reverse_of(&graph);
        search.compute(&graph, &reverse, blocks.cfg.blocks.next_index());
        for block in unreached {
            let mut back = blocks
                .cfg
                .successors
                .edges(block)
                .iter()
                .filter(|&&to| search.is_back_edge(block, to));
            back.try_for_each(|&target| require_loop_header(blocks, block, target))?;
        }
        Ok(())
    }

    fn check_header(&self, blocks: Blocks, header: BlockId) -> Check {
        let Some(merge) = blocks.cfg.blocks[header].merge else { return Ok(()) };
        let error = |rule, message: String| {
            blocks.cx.error(rule, merge.inst, message).related(blocks.label(header), "the header")
        };
        let name = |block| blocks.name(block);
        let latch = self.marks[header].latch;
        if merge.continue_target.is_some() && latch.is_none() {
            return error(
                rules::BACK_EDGE,
                format!("nothing branches back to the loop header {}", name(header)),
            )
            .fail();
        }
        if merge.block == header || !self.dominators.dominates(header, merge.block) {
            let message = format!(
                "the header {} must strictly dominate its merge block {}",
                name(header),
                name(merge.block)
            );
            let draft = error(rules::MERGE_BLOCK, message).at_arg(0);
            return self
                .with_way_around(
                    blocks,
                    draft.related(blocks.label(merge.block), "the merge block"),
                    header,
                    merge.block,
                )
                .fail();
        }
        let Some((target, latch)) = merge.continue_target.zip(latch) else { return Ok(()) };
        let error = |message| error(rules::CONTINUE_CONSTRUCT, message).at_arg(1);
        if !self.dominators.dominates(header, target) {
            let draft = error(format!(
                "the loop header {} must dominate its continue target {}",
                name(header),
                name(target)
            ));
            return self
                .with_way_around(
                    blocks,
                    draft.related(blocks.label(target), "the continue target"),
                    header,
                    target,
                )
                .fail();
        }
        if target == header && latch != header {
            let draft =
                error("only a loop of one block can have its header as its continue target".into());
            return draft.related(blocks.label(latch), "this block has the back edge").fail();
        }
        if !self.dominators.dominates(target, latch) {
            let draft = error(format!(
                "the continue target {} must dominate the back edge from {}",
                name(target),
                name(latch)
            ));
            return draft.related(blocks.label(latch), "this block has the back edge").fail();
        }
        Ok(())
    }

    /// Points to a block that leads to `goal` without passing `header`.
    fn with_way_around<'c>(
        &self,
        blocks: Blocks,
        draft: Draft<'c>,
        header: BlockId,
        goal: BlockId,
    ) -> Draft<'c> {
        let is_outside = |&&source: &&BlockId| {
            self.dominators.reaches(source) && !self.dominators.dominates(header, source)
        };
        match self.predecessors.edges(goal).iter().find(is_outside) {
            Some(&source) => {
                draft.related(blocks.label(source), "this block leads there from outside")
            }
            None => draft,
        }
    }

    fn check_depth(&self, blocks: Blocks) -> Check {
        let limit = blocks.cx.options.limits.control_flow_nesting_depth;
        let too_deep = |block: BlockId| {
            self.constructs.positions[block]
                .outer
                .filter(|&it| self.constructs.all[it].depth > limit)
        };
        let Some((block, construct)) =
            blocks.cfg.blocks.indices().find_map(|block| Some((block, too_deep(block)?)))
        else {
            return Ok(());
        };
        let merge = blocks.merge_inst(self.constructs.all[construct].header);
        let draft = blocks.cx.error(
            rules::LIMIT,
            merge,
            format!("control flow nests deeper than the limit of {limit}"),
        );
        draft.related(blocks.label(block), "this block is too deep").fail()
    }

    fn check_branches(&self, blocks: Blocks, block: BlockId) -> Check {
        let (all, positions) = (&self.constructs.all, &self.constructs.positions);
        let (inner, targets) = (positions[block].inner, blocks.cfg.successors.edges(block));
        let construct = inner.map(|it| &all[it]);
        let enclosing_loop = construct.and_then(|it| it.enclosing_loop).map(|it| &all[it]);
        let continuing = enclosing_loop.filter(|it| it.kind == Kind::Continue);
        if let (Some(continuing), []) = (construct.and_then(|it| it.enclosing_continue), targets) {
            return self.leaves_continue(blocks, &all[continuing], block);
        }
        for &target in targets {
            if let Some(continuing) = continuing {
                let is_latch = self.marks[continuing.header].latch == Some(block);
                let is_exit = target == continuing.header || target == continuing.merge;
                if is_exit && !is_latch {
                    return self.leaves_continue(blocks, continuing, block);
                }
                if is_latch && is_exit && construct.is_some_and(|it| it.kind == Kind::Continue) {
                    continue;
                }
                if is_latch {
                    return self.bad_branch(blocks, construct, block, target);
                }
            }
            let stays =
                positions[target].entered == inner && !self.dominators.is_back_edge(block, target);
            if !stays && !construct.is_some_and(|it| self.is_exit(it, target)) {
                return self.bad_branch(blocks, construct, block, target);
            }
        }
        Ok(())
    }

    /// Whether a branch from directly within a construct to `target` merges, breaks or continues.
    fn is_exit(&self, construct: &Construct, target: BlockId) -> bool {
        let all = &self.constructs.all;
        let leaves = |it: &Construct| {
            it.kind != Kind::Continue && (target == it.merge || Some(target) == it.continue_target)
        };
        leaves(construct)
            || construct.enclosing_loop.is_some_and(|it| leaves(&all[it]))
            || construct.enclosing_switch.is_some_and(|it| leaves(&all[it]))
    }

    #[cold]
    fn leaves_continue(&self, blocks: Blocks, construct: &Construct, block: BlockId) -> Check {
        let latch = self.marks[construct.header].latch.unwrap_or(block);
        let message = format!(
            "a continue construct can only be left from its back-edge block, {}",
            blocks.name(latch)
        );
        let draft =
            blocks.cx.error(rules::CONTINUE_CONSTRUCT, blocks.terminator(block).index(), message);
        let draft = draft
            .related(blocks.merge_inst(construct.header), "in the continue construct of this loop");
        draft
            .related(blocks.label(latch), "the back-edge block")
            .related(blocks.label(block), "in this block")
            .fail()
    }

    #[cold]
    fn bad_branch(
        &self,
        blocks: Blocks,
        from: Option<&Construct>,
        block: BlockId,
        target: BlockId,
    ) -> Check {
        let into = self.constructs.positions[target].entered.map(|it| &self.constructs.all[it]);
        let enters = into.filter(|into| from.is_none_or(|from| from.depth < into.depth));
        let Some(construct) = enters.or(from).or(into) else {
            let message = format!(
                "this branches back to {} from outside its continue construct",
                blocks.name(target)
            );
            return blocks.error_at_branch(rules::BACK_EDGE, block, target, message).fail();
        };
        let (kind, header, name) =
            (construct.kind.name(), blocks.name(construct.header), blocks.name(target));
        let message = match enters {
            Some(_) => format!(
                "the branch to {name} enters the {kind} of {header} without passing its header"
            ),
            None => format!(
                "the branch to {name} leaves the {kind} of {header}, but is no merge, break or continue"
            ),
        };
        let draft = blocks.error_at_branch(rules::CONSTRUCT_EXIT, block, target, message);
        draft
            .related(blocks.merge_inst(construct.header), format!("the {kind}"))
            .related(blocks.label(target), "the target")
            .related(blocks.label(construct.header), "its header")
            .fail()
    }

    /// A branch that can go two new ways begins a selection, so it must say where that ends.
    fn check_selections_have_merges(&mut self, blocks: Blocks) -> Check {
        for block in self.dominators.reverse_postorder() {
            let merge = blocks.cfg.blocks[block].merge;
            for declared in
                merge.into_iter().flat_map(|it| [Some(it.block), it.continue_target]).flatten()
            {
                self.marks[declared].announced = true;
            }
            let terminator = blocks.terminator(block);
            if terminator.op() == Op::Branch {
                continue;
            }
            let targets = blocks.cfg.successors.edges(block).iter();
            let new = targets
                .filter(|&&it| !std::mem::replace(&mut self.marks[it].announced, true))
                .count();
            if (new > 1 || terminator.op() == Op::Switch)
                && merge.is_none_or(|it| it.continue_target.is_some())
            {
                let message = format!(
                    "this `{}` begins a selection, so it needs an `OpSelectionMerge`",
                    terminator.op()
                );
                return blocks.cx.error(rules::MISSING_MERGE, terminator.index(), message).fail();
            }
        }
        Ok(())
    }
}

fn require_loop_header(blocks: Blocks, from: BlockId, to: BlockId) -> Check {
    match blocks.cfg.blocks[to].merge.and_then(|merge| merge.continue_target) {
        Some(_) => Ok(()),
        None => back_edge_error(blocks, from, to, "which has no `OpLoopMerge`").fail(),
    }
}

fn back_edge_error<'c>(blocks: Blocks<'c>, from: BlockId, to: BlockId, problem: &str) -> Draft<'c> {
    let message = format!("this branches back to {}, {problem}", blocks.name(to));
    blocks
        .error_at_branch(rules::BACK_EDGE, from, to, message)
        .related(blocks.label(to), "it goes back to here")
}
