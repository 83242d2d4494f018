//! The order and the depth that structured control flow gives to a function's blocks.

use spirula_base::IndexVec;
use spirula_spirv::flow::{BlockId, Cfg};
use spirula_spirv::grammar::Op;
use spirula_spirv::{InstId, Module};

/// The instructions from one label up to the next.
pub struct Block {
    pub start: InstId,
    pub end: InstId,
    /// Two for each construct around it, but one for a continue construct.
    pub depth: usize,
}

/// The blocks of a function: those that can be reached in structured order, then the others.
pub fn arrange(module: &Module, function: InstId) -> Vec<Block> {
    let cfg = Cfg::of(module, function);
    let Some(last) = cfg.blocks.last() else { return Vec::new() };
    let after_last = module.range(last.last, InstId::new(module.len()));
    let mut ends = after_last.filter(|inst| matches!(inst.op(), Op::Function | Op::FunctionEnd));
    let end = ends.next().map_or(InstId::new(module.len()), |inst| inst.index());

    let mut depths: IndexVec<BlockId, Option<usize>> = vec![None; cfg.blocks.len()].into();
    let mut order = post_order(module, &cfg, &mut depths);
    order.reverse();
    order.extend(depths.enumerate().filter(|(_, depth)| depth.is_none()).map(|(block, _)| block));
    let block = |block: BlockId| Block {
        start: cfg.blocks[block].label,
        end: cfg.blocks.get(block.index() + 1).map_or(end, |next| next.label),
        depth: depths[block].unwrap_or(0),
    };
    order.into_iter().map(block).collect()
}

/// Walks depth first from the entry. A block gets its depth from the first block to name it.
fn post_order(
    module: &Module,
    cfg: &Cfg,
    depths: &mut IndexVec<BlockId, Option<usize>>,
) -> Vec<BlockId> {
    enum Visit {
        Enter(BlockId),
        Leave(BlockId),
    }
    let mut entered: IndexVec<BlockId, bool> = vec![false; cfg.blocks.len()].into();
    let (mut order, mut stack) = (Vec::new(), vec![Visit::Enter(BlockId::ENTRY)]);
    while let Some(visit) = stack.pop() {
        match visit {
            Visit::Leave(block) => order.push(block),
            Visit::Enter(block) if entered[block] => {}
            Visit::Enter(block) => {
                entered[block] = true;
                stack.push(Visit::Leave(block));
                let depth = *depths[block].get_or_insert(0);
                let merge = cfg.blocks[block].merge;
                let continue_target = merge.and_then(|merge| merge.continue_target);
                let is_plain =
                    merge.is_none() && module.inst(cfg.blocks[block].last).op() == Op::Branch;
                let targets = cfg.successors.edges(block).iter();
                let inner = targets.map(|&target| (target, if is_plain { 0 } else { 2 }));
                let outer = [continue_target.map(|it| (it, 1)), merge.map(|it| (it.block, 0))];
                for (next, step) in outer.into_iter().flatten().rev().chain(inner.clone()) {
                    depths[next].get_or_insert(depth + step);
                }
                // What is pushed last is left first, and so comes last in the reversed order.
                stack.extend(
                    inner.chain(outer.into_iter().flatten()).map(|(next, _)| Visit::Enter(next)),
                );
            }
        }
    }
    order
}
