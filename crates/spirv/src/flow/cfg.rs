//! The blocks of one function, and the branches between them.

use spirula_base::IndexVec;
use spirula_grammar::{Op, tabulated};

use super::{BlockId, Graph};
use crate::{Id, Inst, InstId, Module, NumberType};

/// Whether an instruction ends a block.
#[inline]
pub const fn is_terminator(op: Op) -> bool {
    matches!(
        op,
        Op::Branch
            | Op::BranchConditional
            | Op::Switch
            | Op::Return
            | Op::ReturnValue
            | Op::Kill
            | Op::Unreachable
            | Op::TerminateInvocation
            | Op::IgnoreIntersectionKHR
            | Op::TerminateRayKHR
            | Op::EmitMeshTasksEXT
            | Op::AbortKHR
    )
}

const fn shapes_blocks(op: Op) -> bool {
    is_terminator(op)
        || matches!(
            op,
            Op::Label | Op::SelectionMerge | Op::LoopMerge | Op::Function | Op::FunctionEnd
        )
}

/// The labels that a terminator can go to, each with its argument's index. They may repeat.
#[inline]
pub fn branch_targets<'m>(terminator: &Inst<'m>) -> impl Iterator<Item = (usize, Id)> + use<'m> {
    let args = terminator.args();
    // A case is a literal of one or more words, and a label.
    let case = || 1 + terminator.number_type().map_or(1, NumberType::word_count);
    let (indices, step) = match terminator.op() {
        Op::Branch => (0..1, 1),
        Op::BranchConditional => (1..3, 1),
        Op::Switch => (1..args.len(), case()),
        _ => (0..0, 1),
    };
    indices.step_by(step).filter_map(move |index| Some((index, Id(*args.get(index)?))))
}

/// What a header block's merge instruction declares.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Merge {
    /// The `OpSelectionMerge` or `OpLoopMerge`.
    pub inst: InstId,
    /// The merge block.
    pub block: BlockId,
    /// The continue target, if this is a loop.
    pub continue_target: Option<BlockId>,
}

/// A basic block.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Block {
    /// Its `OpLabel`.
    pub label: InstId,
    /// Its terminator or, if it has none, its last instruction.
    pub last: InstId,
    /// Its merge instruction, if it is a header.
    pub merge: Option<Merge>,
}

/// The control-flow graph of a function. What names no block of that function makes no edge.
#[derive(Debug, Clone, Default)]
pub struct Cfg {
    /// The blocks, in the module's order.
    pub blocks: IndexVec<BlockId, Block>,
    /// The distinct targets of each block's terminator, in its order.
    pub successors: Graph,
    /// The distinct blocks that branch to each block.
    pub predecessors: Graph,
    /// Whether every branch and merge instruction names only blocks of this function.
    pub is_closed: bool,
    /// The position after the `OpFunction`, from which `owners` counts.
    start: usize,
    /// The block that each instruction is in.
    owners: Vec<Option<BlockId>>,
    /// For each block, the last block that was seen to branch to it.
    last_source: IndexVec<BlockId, Option<BlockId>>,
}

impl Cfg {
    /// The graph of the function that starts at this `OpFunction`.
    pub fn of(module: &Module, function: InstId) -> Self {
        let mut cfg = Self::default();
        cfg.rebuild(module, function);
        cfg
    }

    /// Becomes the graph of the function that starts at this `OpFunction`.
    pub fn rebuild(&mut self, module: &Module, function: InstId) {
        self.find_blocks(module, function);
        self.successors.clear();
        self.last_source.reset(self.blocks.len(), None);
        let (mut successors, mut last_source) =
            (std::mem::take(&mut self.successors), std::mem::take(&mut self.last_source));
        let mut is_closed = true;
        for block in self.blocks.indices() {
            let targets = branch_targets(&module.inst(self.blocks[block].last))
                .map(|(_, label)| self.block_labelled(module, label))
                .inspect(|target| is_closed &= target.is_some())
                .flatten()
                .filter(|&target| last_source[target].replace(block) != Some(block));
            successors.push(targets);
            if let Some(merge) = self.blocks[block].merge {
                self.blocks[block].merge = self.resolve_merge(module, module.inst(merge.inst));
                is_closed &= self.blocks[block].merge.is_some();
            }
        }
        (self.successors, self.last_source, self.is_closed) = (successors, last_source, is_closed);
        self.predecessors.set_to_reverse_of(&self.successors);
    }

    /// The block that holds an instruction, if one of this function does.
    #[inline]
    pub fn block_of(&self, inst: InstId) -> Option<BlockId> {
        *self.owners.get(inst.index().wrapping_sub(self.start))?
    }

    /// The block of this function that has this label.
    #[inline]
    pub fn block_labelled(&self, module: &Module, label: Id) -> Option<BlockId> {
        let inst = module.position_of(label)?;
        self.block_of(inst).filter(|&block| self.blocks[block].label == inst)
    }

    fn find_blocks(&mut self, module: &Module, function: InstId) {
        self.blocks.clear();
        self.owners.clear();
        self.start = function.index() + 1;
        let mut open = None;
        let mut insts = module.range(InstId::new(self.start), InstId::new(module.len()));
        // Most instructions only continue their block.
        while let Some(inst) = insts.find(|it| *tabulated!(shapes_blocks(it.op()) -> bool)) {
            let (op, index) = (inst.op(), inst.index());
            match (op, open) {
                (Op::Function | Op::FunctionEnd, _) => {
                    return self.close_block(open, index.index());
                }
                (Op::Label, _) => {
                    self.close_block(open, index.index());
                    open = Some(self.blocks.push(Block { label: index, last: index, merge: None }));
                }
                (Op::SelectionMerge | Op::LoopMerge, Some(block)) => {
                    // Its targets may come later, so they are filled in afterward.
                    self.blocks[block].merge =
                        Some(Merge { inst: index, block, continue_target: None });
                }
                _ if is_terminator(op) => self.close_block(open.take(), index.index() + 1),
                _ => {}
            }
        }
        self.close_block(open, module.len());
    }

    /// Gives the instructions before position `end` to the open block, or to none.
    fn close_block(&mut self, open: Option<BlockId>, end: usize) {
        self.owners.resize(end - self.start, open);
        if let Some(block) = open {
            self.blocks[block].last = InstId::new(end - 1);
        }
    }

    fn resolve_merge(&self, module: &Module, inst: Inst) -> Option<Merge> {
        let target = |index| self.block_labelled(module, inst.id(index));
        let continue_target = if inst.op() == Op::LoopMerge { Some(target(1)?) } else { None };
        Some(Merge { inst: inst.index(), block: target(0)?, continue_target })
    }
}
