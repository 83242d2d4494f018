//! Directed graphs over blocks, as offset-plus-payload arrays.

use super::BlockId;

/// The edges that leave each block.
#[derive(Debug, Clone, Default)]
pub struct Graph {
    /// Where each block's edges end in `targets`.
    ends: Vec<u32>,
    targets: Vec<BlockId>,
}

impl Graph {
    /// Removes all blocks.
    pub fn clear(&mut self) {
        self.ends.clear();
        self.targets.clear();
    }

    /// Adds the next block, with edges to `targets`.
    #[inline]
    pub fn push(&mut self, targets: impl IntoIterator<Item = BlockId>) {
        self.targets.extend(targets);
        self.ends.push(self.targets.len() as u32);
    }

    /// The number of blocks.
    #[inline]
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there is no block.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The targets of the edges that leave `block`.
    #[inline]
    pub fn edges(&self, block: BlockId) -> &[BlockId] {
        let start = block.index().checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.targets[start as usize..self.ends[block.index()] as usize]
    }

    /// Becomes `other` with each edge turned around. Each block's edges are then in block order.
    pub fn set_to_reverse_of(&mut self, other: &Self) {
        self.clear();
        self.ends.resize(other.len(), 0);
        self.targets.resize(other.targets.len(), BlockId::ENTRY);
        for target in &other.targets {
            self.ends[target.index()] += 1;
        }
        // Counts become starts, and filling in moves each start to its end.
        let mut start = 0;
        for count in &mut self.ends {
            start += std::mem::replace(count, start);
        }
        for source in (0..other.len()).map(BlockId::new) {
            for target in other.edges(source) {
                let next = &mut self.ends[target.index()];
                self.targets[*next as usize] = source;
                *next += 1;
            }
        }
    }
}
