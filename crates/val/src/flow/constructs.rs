//! The tree of structured constructs, read off the structural dominator tree in one pass.
//!
//! A header has an edge to its merge block and to its continue target. So where it dominates them,
//! it does so immediately, and each block's construct follows from that of its immediate dominator.

use spirula_base::{IndexVec, index_type};
use spirula_grammar::Op;
use spirula_spirv::flow::{BlockId, Dominators};

use super::Blocks;

index_type! {
    pub struct ConstructId;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Selection,
    Switch,
    Loop,
    Continue,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Selection => "selection",
            Self::Switch => "switch",
            Self::Loop => "loop",
            Self::Continue => "continue construct",
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Construct {
    pub kind: Kind,
    /// The block with the merge instruction; for a continue construct, its loop's.
    pub header: BlockId,
    pub merge: BlockId,
    pub continue_target: Option<BlockId>,
    /// The innermost loop or continue construct that this is or is in.
    pub enclosing_loop: Option<ConstructId>,
    /// The innermost switch that this is or is in, within that loop.
    pub enclosing_switch: Option<ConstructId>,
    /// The innermost continue construct that this is or is in, at any depth.
    pub enclosing_continue: Option<ConstructId>,
    pub depth: u32,
}

/// The innermost constructs that hold a block.
#[derive(Debug, Clone, Copy, Default)]
pub struct Position {
    /// The one that a branch to it must come from, in the ordinary way.
    pub entered: Option<ConstructId>,
    /// The same, or the continue construct that it begins.
    pub outer: Option<ConstructId>,
    /// The same, or the construct of which it is the header.
    pub inner: Option<ConstructId>,
    /// If `outer` is a switch, the first block of its case.
    pub case: Option<BlockId>,
}

#[derive(Default)]
pub struct Constructs {
    pub all: IndexVec<ConstructId, Construct>,
    pub positions: IndexVec<BlockId, Position>,
}

impl Constructs {
    pub fn rebuild(&mut self, blocks: Blocks, dominators: &Dominators) {
        self.all.clear();
        self.positions.reset(blocks.cfg.blocks.len(), Position::default());
        for block in dominators.reverse_postorder() {
            let mut position = match dominators.immediate(block) {
                Some(dominator) => self.below(blocks, dominator, block),
                None => Position::default(),
            };
            position.inner = position.outer;
            if let Some(merge) = blocks.cfg.blocks[block].merge {
                let kind = match merge.continue_target {
                    // Such a loop is all continue construct.
                    Some(target) if target == block => Kind::Continue,
                    Some(_) => Kind::Loop,
                    None if blocks.terminator(block).op() == Op::Switch => Kind::Switch,
                    None => Kind::Selection,
                };
                position.inner = Some(self.open(blocks, kind, block, position.outer));
            }
            self.positions[block] = position;
        }
    }

    /// The position of `block`, given that of its immediate dominator.
    fn below(&mut self, blocks: Blocks, dominator: BlockId, block: BlockId) -> Position {
        let above = self.positions[dominator];
        let (entered, outer, case) = match blocks.cfg.blocks[dominator].merge {
            None => (above.outer, above.outer, above.case),
            Some(merge) if merge.block == block => (above.outer, above.outer, above.case),
            Some(merge) if merge.continue_target == Some(block) => {
                (above.inner, Some(self.open(blocks, Kind::Continue, dominator, above.outer)), None)
            }
            Some(_) => {
                let is_case = above.inner.is_some_and(|it| self.all[it].kind == Kind::Switch);
                (above.inner, above.inner, is_case.then_some(block))
            }
        };
        Position { entered, outer, inner: None, case }
    }

    fn open(
        &mut self,
        blocks: Blocks,
        kind: Kind,
        header: BlockId,
        parent: Option<ConstructId>,
    ) -> ConstructId {
        let (this, parent) = (Some(self.all.next_index()), parent.map(|it| self.all[it]));
        let inherited = parent.map_or((None, None), |it| (it.enclosing_loop, it.enclosing_switch));
        let (enclosing_loop, enclosing_switch) = match kind {
            Kind::Selection => inherited,
            Kind::Switch => (inherited.0, this),
            Kind::Loop | Kind::Continue => (this, None),
        };
        let merge = blocks.cfg.blocks[header].merge;
        self.all.push(Construct {
            kind,
            header,
            merge: merge.map_or(header, |it| it.block),
            continue_target: merge.and_then(|it| it.continue_target),
            enclosing_loop,
            enclosing_switch,
            enclosing_continue: if kind == Kind::Continue {
                this
            } else {
                parent.and_then(|it| it.enclosing_continue)
            },
            depth: parent.map_or(1, |it| it.depth + 1),
        })
    }
}
