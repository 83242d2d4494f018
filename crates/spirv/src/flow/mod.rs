//! Control flow: the blocks of a function, graphs over them, and dominators.
//!
//! Everything here runs in near-linear time without recursion, and can be rebuilt in place, so
//! that one set of buffers serves all functions of a module.

mod cfg;
mod dominators;
mod graph;

pub use cfg::{Block, Cfg, Merge, branch_targets, is_terminator};
pub use dominators::Dominators;
pub use graph::Graph;

spirula_base::index_type! {
    /// A block, by its position in its function. The entry block is the first.
    pub struct BlockId;
}

impl BlockId {
    /// The entry block.
    pub const ENTRY: Self = Self::new(0);
}
