//! What the `MaximallyReconvergesKHR` execution mode demands of the functions that it covers.

use spirula_grammar::{ExecutionMode, Op};
use spirula_spirv::flow::{BlockId, Cfg};

use super::Blocks;
use crate::check::{Check, Context};
use crate::facts::EntryPoint;
use crate::rules;

pub fn check_maximal_reconvergence(cx: &Context) {
    let has_mode = |entry: &EntryPoint| entry.has_mode(ExecutionMode::MaximallyReconvergesKHR);
    if !cx.entry_points.iter().any(has_mode) {
        return;
    }
    let (covered, mut cfg) = (cx.spread(|entry| has_mode(entry).into()), Cfg::default());
    for (_, function) in cx.functions.enumerate().filter(|&(id, _)| covered[id] != 0) {
        cx.visit(function.start, || {
            cfg.rebuild(cx.module, function.start);
            check_function(Blocks { cx, cfg: &cfg })
        });
    }
}

fn check_function(blocks: Blocks) -> Check {
    let cfg = blocks.cfg;
    let mut may_join = vec![false; cfg.blocks.len()];
    for (id, block) in cfg.blocks.enumerate() {
        let mut allow = |block: BlockId| may_join[block.index()] = true;
        if let Some(merge) = block.merge {
            allow(merge.block);
            merge.continue_target.into_iter().flat_map(|target| [target, id]).for_each(&mut allow);
        }
        let terminator = blocks.terminator(id);
        match (terminator.op(), cfg.successors.edges(id)) {
            (Op::Switch, cases) => cases.iter().copied().for_each(allow),
            (Op::BranchConditional, [_]) => {
                let message = "under `MaximallyReconvergesKHR`, the two labels must differ";
                return blocks
                    .cx
                    .error(rules::RECONVERGENCE, terminator.index(), message)
                    .at_arg(2)
                    .fail();
            }
            _ => {}
        }
    }
    let joins =
        |block: &BlockId| cfg.predecessors.edges(*block).len() > 1 && !may_join[block.index()];
    let Some(block) = cfg.blocks.indices().find(joins) else { return Ok(()) };
    let message = "under `MaximallyReconvergesKHR`, paths may join only at a loop header, a merge block, \
                   a continue target or a case";
    blocks.cx.error(rules::RECONVERGENCE, blocks.label(block), message).fail()
}
