//! Which structured construct each block lies in.

use spirula_base::{IndexVec, index_type};
use spirula_spirv::Module;
use spirula_spirv::flow::{BlockId, Cfg, Dominators, Graph};
use spirula_spirv::grammar::Op;

index_type! {
    pub struct ConstructId;
}

pub struct Construct {
    pub kind: &'static str,
    parent: ConstructId,
    /// The blocks that lie in no construct within this one.
    pub blocks: Vec<BlockId>,
    pub children: Vec<ConstructId>,
}

/// The function itself.
pub const ROOT: ConstructId = ConstructId::new(0);

/// The tree of a function's constructs. Broken control flow gives some tree too.
pub fn find(
    module: &Module,
    cfg: &Cfg,
    dominators: &Dominators,
) -> IndexVec<ConstructId, Construct> {
    let mut tree = Tree(IndexVec::new());
    tree.0.push(Construct {
        kind: "function",
        parent: ROOT,
        blocks: Vec::new(),
        children: Vec::new(),
    });
    let mut owners: IndexVec<BlockId, ConstructId> = vec![ROOT; cfg.blocks.len()].into();
    // The constructs that merge instructions have promised to later blocks.
    let mut promised: IndexVec<BlockId, Option<ConstructId>> = vec![None; cfg.blocks.len()].into();
    for block in dominators.reverse_postorder() {
        let inherited = dominators.immediate(block).map_or(ROOT, |dominator| owners[dominator]);
        let mut owner = promised[block].unwrap_or(inherited);
        if let Some(merge) = cfg.blocks[block].merge {
            let is_switch = module.inst(cfg.blocks[block].last).op() == Op::Switch;
            let selection = if is_switch { "switch" } else { "selection" };
            owner =
                tree.open(if merge.continue_target.is_some() { "loop" } else { selection }, owner);
            promised[merge.block].get_or_insert(tree.0[owner].parent);
            if let Some(target) = merge.continue_target.filter(|&target| target != block) {
                promised[target] = Some(tree.open("continue", owner));
            }
        }
        owners[block] = owner;
    }
    owners.enumerate().for_each(|(block, &owner)| tree.0[owner].blocks.push(block));
    tree.0
}

struct Tree(IndexVec<ConstructId, Construct>);

impl Tree {
    fn open(&mut self, kind: &'static str, parent: ConstructId) -> ConstructId {
        let construct =
            self.0.push(Construct { kind, parent, blocks: Vec::new(), children: Vec::new() });
        self.0[parent].children.push(construct);
        construct
    }
}

/// Dominators that count merge and continue edges as branches.
pub fn structural_dominators(cfg: &Cfg) -> Dominators {
    let (mut successors, mut predecessors) = (Graph::default(), Graph::default());
    for (id, block) in cfg.blocks.enumerate() {
        let declared =
            block.merge.into_iter().flat_map(|merge| [Some(merge.block), merge.continue_target]);
        successors.push(cfg.successors.edges(id).iter().copied().chain(declared.flatten()));
    }
    predecessors.set_to_reverse_of(&successors);
    let mut dominators = Dominators::default();
    dominators.compute(&successors, &predecessors, BlockId::ENTRY);
    dominators
}
