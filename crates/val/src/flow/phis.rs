//! The parents that phis name.

use spirula_grammar::Op;
use spirula_spirv::flow::BlockId;
use spirula_spirv::{Inst, InstId};

use super::Blocks;
use crate::check::Check;
use crate::check::words::counted;
use crate::rules;

#[derive(Default)]
pub struct Phis {
    /// For each block, the last phi that had it as a predecessor and has not named it yet.
    last_phi: Vec<Option<InstId>>,
}

impl Phis {
    pub fn check(&mut self, blocks: Blocks) {
        let Blocks { cx, cfg } = blocks;
        self.last_phi.clear();
        self.last_phi.resize(cfg.blocks.len(), None);
        for (block, bounds) in cfg.blocks.enumerate().skip(1) {
            let insts = cx.module.range(bounds.label, bounds.last).skip(1);
            let leading = insts
                .take_while(|it| matches!(it.op(), Op::Phi | Op::Line | Op::NoLine | Op::ExtInst));
            for phi in leading.filter(|inst| inst.op() == Op::Phi) {
                cx.visit(phi.index(), || check_parents(blocks, block, phi, &mut self.last_phi));
            }
        }
    }
}

/// Checks that a phi names each predecessor of its block once, and no other block.
fn check_parents(
    blocks: Blocks,
    block: BlockId,
    phi: Inst,
    last_phi: &mut [Option<InstId>],
) -> Check {
    let (cx, predecessors) = (blocks.cx, blocks.cfg.predecessors.edges(block));
    let error = |message: String| cx.error(rules::PHI_PARENTS, phi.index(), message);
    // Each predecessor is marked, and loses the mark when it is named.
    predecessors.iter().for_each(|it| last_phi[it.index()] = Some(phi.index()));
    for index in (1..phi.args().len()).step_by(2) {
        let parent = blocks.cfg.block_labelled(cx.module, phi.id(index));
        if parent.and_then(|it| last_phi[it.index()].take()) != Some(phi.index()) {
            let name = cx.name(phi.id(index));
            let message = match parent {
                Some(parent) if predecessors.contains(&parent) => {
                    format!("the phi names {name} twice")
                }
                _ => format!("{name} does not branch to this block, {}", blocks.name(block)),
            };
            return error(message).at_arg(index).defined_here(phi.id(index)).fail();
        }
    }
    let Some(&missing) = predecessors.iter().find(|it| last_phi[it.index()].is_some()) else {
        return Ok(());
    };
    let (count, name) = (counted(predecessors.len(), "predecessor"), blocks.name(missing));
    let draft = error(format!("the block has {count}, and the phi has no value for {name}"));
    draft.related(blocks.cfg.blocks[missing].last, "this branches to it").fail()
}
