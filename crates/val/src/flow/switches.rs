//! The cases of a switch, and how they may fall through.

use spirula_base::IndexVec;
use spirula_spirv::flow::{BlockId, Dominators, branch_targets};

use super::Blocks;
use super::constructs::{Construct, Constructs, Kind};
use crate::check::Check;
use crate::rules;

/// A branch from one case to another: the block that has it, and the other case.
#[derive(Debug, Clone, Copy)]
struct Fall {
    from: BlockId,
    to: BlockId,
}

#[derive(Debug, Clone, Copy, Default)]
struct Case {
    falls: Option<Fall>,
    /// The block of the other case that falls into it.
    fallen_into_from: Option<BlockId>,
}

#[derive(Default)]
pub struct Switches {
    /// By the first block of each case.
    cases: IndexVec<BlockId, Case>,
    targets: Vec<BlockId>,
}

impl Switches {
    pub fn check(
        &mut self,
        blocks: Blocks,
        constructs: &Constructs,
        dominators: &Dominators,
    ) -> Check {
        let mut switches = constructs.all.iter().filter(|it| it.kind == Kind::Switch).peekable();
        if switches.peek().is_none() {
            return Ok(());
        }
        switches
            .clone()
            .try_for_each(|switch| check_cases_are_inside(blocks, switch, dominators))?;
        self.find_falls(blocks, constructs)?;
        switches.try_for_each(|switch| self.check_order(blocks, switch))
    }

    fn find_falls(&mut self, blocks: Blocks, constructs: &Constructs) -> Check {
        self.cases.reset(blocks.cfg.blocks.len(), Case::default());
        for (from, position) in constructs.positions.enumerate() {
            let Some(case) = position.case else { continue };
            for &to in blocks.cfg.successors.edges(from) {
                let target = constructs.positions[to];
                if to == case || target.case != Some(to) || target.outer != position.outer {
                    continue;
                }
                let error = |problem: String, other: BlockId| {
                    let draft = blocks.error_at_branch(rules::SWITCH_CASE, from, to, problem);
                    let draft =
                        draft.related(blocks.terminator(other).index(), "this is the other branch");
                    draft
                        .related(blocks.label(case), "this case")
                        .related(blocks.label(to), "falls into this one")
                        .fail()
                };
                match self.cases[case].falls.replace(Fall { from, to }) {
                    Some(other) if other.to == to => continue,
                    Some(other) => {
                        return error(
                            format!("case {} falls into two cases", blocks.name(case)),
                            other.from,
                        );
                    }
                    None => {}
                }
                if let Some(other) = self.cases[to].fallen_into_from.replace(from) {
                    return error(format!("two cases fall into case {}", blocks.name(to)), other);
                }
            }
        }
        Ok(())
    }

    /// A case that falls into another must come directly before it in the `OpSwitch`.
    fn check_order(&mut self, blocks: Blocks, switch: &Construct) -> Check {
        let terminator = blocks.terminator(switch.header);
        let labels = branch_targets(&terminator).map(|(_, label)| label);
        self.targets.clear();
        self.targets
            .extend(labels.filter_map(|label| blocks.cfg.block_labelled(blocks.cx.module, label)));
        let Some((&default, listed)) = self.targets.split_first() else { return Ok(()) };
        let default_is_listed = listed.contains(&default);
        let falls_into = |case: BlockId| self.cases[case].falls.map(|fall| fall.to);

        for (index, &case) in listed.iter().enumerate() {
            let next = listed.get(index + 1).copied();
            if next == Some(case) || case == switch.merge {
                continue;
            }
            // A default that is not listed may stand anywhere, so it is looked through.
            let expected = match falls_into(case) {
                Some(to) if to == default && !default_is_listed => falls_into(default),
                to => to,
            };
            if let Some(expected) = expected.filter(|&it| Some(it) != next) {
                let (case_name, next_name) = (blocks.name(case), blocks.name(expected));
                let message = format!(
                    "case {case_name} falls into {next_name}, so it must be listed directly before it"
                );
                let draft = blocks.cx.error(rules::SWITCH_CASE, terminator.index(), message);
                return draft
                    .related(blocks.label(case), "this case")
                    .related(blocks.label(expected), "falls into this one")
                    .fail();
            }
        }
        Ok(())
    }
}

fn check_cases_are_inside(blocks: Blocks, switch: &Construct, dominators: &Dominators) -> Check {
    let mut cases = blocks.cfg.successors.edges(switch.header).iter();
    let Some(&case) = cases.find(|&&case| !dominators.dominates(switch.header, case)) else {
        return Ok(());
    };
    let message = format!("the switch must dominate its case {}", blocks.name(case));
    blocks
        .error_at_branch(rules::SWITCH_CASE, switch.header, case, message)
        .related(blocks.label(case), "the case")
        .fail()
}
