//! Dominator trees by the Semi-NCA algorithm, with interval numbering for constant-time queries.

use spirula_base::IndexVec;

use super::{BlockId, Graph};

/// A position in depth-first preorder.
type Number = u32;

const UNREACHED: Number = Number::MAX;

/// A reached block. All links are preorder numbers.
#[derive(Debug, Clone, Copy)]
struct Node {
    block: BlockId,
    /// The depth-first parent at first, then the immediate dominator.
    dominator: Number,
    semi: Number,
    /// The compressed path toward the root, and the lowest `semi` on it.
    ancestor: Number,
    lowest: Number,
    /// Its depth in the dominator tree, and a skew-binary shortcut toward the root.
    depth: u32,
    leap: Number,
    /// The last node of its depth-first subtree.
    last_descendant: Number,
    /// Its subtree of the dominator tree is `start..start + size` in that tree's preorder.
    start: u32,
    size: u32,
}

/// Which blocks lie on every path from a root to another block. For post-dominators, give it the
/// reverse graph.
#[derive(Debug, Clone, Default)]
pub struct Dominators {
    numbers: IndexVec<BlockId, Number>,
    nodes: Vec<Node>,
    postorder: Vec<BlockId>,
    stack: Vec<(Number, u32)>,
}

impl Dominators {
    /// Computes the tree of the blocks that `root` reaches.
    pub fn compute(&mut self, successors: &Graph, predecessors: &Graph, root: BlockId) {
        self.number_depth_first(successors, root);
        self.find_semidominators(predecessors);
        self.find_immediate_dominators();
        self.number_intervals();
    }

    /// Whether the root reaches `block`.
    #[inline]
    pub fn reaches(&self, block: BlockId) -> bool {
        self.numbers[block] != UNREACHED
    }

    /// Whether every path from the root to `block` has `dominator` on it. A block dominates itself;
    /// apart from that, one that is not reached takes no part in dominance.
    #[inline]
    pub fn dominates(&self, dominator: BlockId, block: BlockId) -> bool {
        match (self.node(dominator), self.node(block)) {
            (Some(outer), Some(inner)) => inner.start.wrapping_sub(outer.start) < outer.size,
            _ => dominator == block,
        }
    }

    /// The closest block that dominates `block` and is not `block` itself.
    #[inline]
    pub fn immediate(&self, block: BlockId) -> Option<BlockId> {
        let dominator = self.nodes[self.node(block)?.dominator as usize].block;
        (dominator != block).then_some(dominator)
    }

    /// Whether an edge closes a cycle: the depth-first search reached `from` by way of `to`.
    #[inline]
    pub fn is_back_edge(&self, from: BlockId, to: BlockId) -> bool {
        self.node(to)
            .is_some_and(|it| (self.numbers[to]..=it.last_descendant).contains(&self.numbers[from]))
    }

    /// The reached blocks, each after all that lead to it by other than back edges.
    pub fn reverse_postorder(&self) -> impl DoubleEndedIterator<Item = BlockId> {
        self.postorder.iter().rev().copied()
    }

    #[inline]
    fn node(&self, block: BlockId) -> Option<&Node> {
        self.nodes.get(self.numbers[block] as usize)
    }

    fn number_depth_first(&mut self, successors: &Graph, root: BlockId) {
        self.numbers.reset(successors.len(), UNREACHED);
        self.nodes.clear();
        self.postorder.clear();
        self.nodes.reserve(successors.len());
        self.enter(root, 0);
        while let Some((number, next_edge)) = self.stack.last_mut() {
            let number = *number;
            let edge = successors.edges(self.nodes[number as usize].block).get(*next_edge as usize);
            *next_edge += 1;
            match edge {
                Some(&target) if !self.reaches(target) => self.enter(target, number),
                Some(_) => {}
                None => {
                    self.nodes[number as usize].last_descendant = self.nodes.len() as Number - 1;
                    self.postorder.push(self.nodes[number as usize].block);
                    self.stack.pop();
                }
            }
        }
    }

    #[inline]
    fn enter(&mut self, block: BlockId, parent: Number) {
        let number = self.nodes.len() as Number;
        self.numbers[block] = number;
        self.nodes.push(Node {
            block,
            dominator: parent,
            semi: parent,
            ancestor: parent,
            lowest: number,
            depth: 0,
            leap: 0,
            last_descendant: number,
            start: 0,
            size: 1,
        });
        self.stack.push((number, 0));
    }

    fn find_semidominators(&mut self, predecessors: &Graph) {
        for number in (1..self.nodes.len()).rev() {
            let mut semi = self.nodes[number].semi;
            for &predecessor in predecessors.edges(self.nodes[number].block) {
                if self.reaches(predecessor) {
                    semi =
                        semi.min(self.lowest_on_path(self.numbers[predecessor], number as Number));
                }
            }
            (self.nodes[number].semi, self.nodes[number].lowest) = (semi, semi);
        }
    }

    /// The lowest semidominator from `start` up to the nodes not yet done, which are those up to
    /// `current`. It compresses the path.
    #[inline]
    fn lowest_on_path(&mut self, start: Number, current: Number) -> Number {
        if start <= current {
            return start;
        }
        let mut top = start;
        while self.nodes[top as usize].ancestor > current {
            self.stack.push((top, 0));
            top = self.nodes[top as usize].ancestor;
        }
        let Node { ancestor, mut lowest, .. } = self.nodes[top as usize];
        while let Some((number, _)) = self.stack.pop() {
            let node = &mut self.nodes[number as usize];
            lowest = lowest.min(node.lowest);
            (node.ancestor, node.lowest) = (ancestor, lowest);
        }
        lowest
    }

    fn find_immediate_dominators(&mut self) {
        for number in 1..self.nodes.len() {
            let Node { mut dominator, semi, .. } = self.nodes[number];
            while dominator > semi {
                // Without the shortcuts, many blocks below one long chain take quadratic time.
                let Node { dominator: next, leap, .. } = self.nodes[dominator as usize];
                dominator = if leap > semi { leap } else { next };
            }
            self.attach(number, dominator);
        }
    }

    fn attach(&mut self, number: usize, dominator: Number) {
        let Node { depth, leap, .. } = self.nodes[dominator as usize];
        let middle = self.nodes[leap as usize];
        let is_even = depth - middle.depth == middle.depth - self.nodes[middle.leap as usize].depth;
        let node = &mut self.nodes[number];
        (node.dominator, node.depth) = (dominator, depth + 1);
        node.leap = if is_even { middle.leap } else { dominator };
    }

    fn number_intervals(&mut self) {
        // Going backward, a subtree's size is final, and it takes the next room in its parent's.
        for number in (1..self.nodes.len()).rev() {
            let Node { dominator, size, .. } = self.nodes[number];
            self.nodes[number].start = self.nodes[dominator as usize].size;
            self.nodes[dominator as usize].size += size;
        }
        for number in 1..self.nodes.len() {
            self.nodes[number].start += self.nodes[self.nodes[number].dominator as usize].start;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the entry reaches `goal` without passing `removed`.
    fn reaches_without(graph: &Graph, goal: BlockId, removed: Option<BlockId>) -> bool {
        let (mut seen, mut work) = (Vec::new(), vec![BlockId::ENTRY]);
        while let Some(block) = work.pop() {
            if Some(block) != removed && !seen.contains(&block) {
                seen.push(block);
                work.extend(graph.edges(block));
            }
        }
        seen.contains(&goal)
    }

    #[test]
    fn many_blocks_below_a_long_chain_take_near_linear_time() {
        const LENGTH: usize = 200_000;
        let leaves = (LENGTH..2 * LENGTH).map(BlockId::new);
        let (mut graph, mut reverse) = (Graph::default(), Graph::default());
        graph.push([BlockId::new(1)].into_iter().chain(leaves.clone()));
        (2..LENGTH).for_each(|next| graph.push([BlockId::new(next)]));
        graph.push(leaves.clone());
        leaves.clone().for_each(|_| graph.push([]));
        reverse.set_to_reverse_of(&graph);
        let mut dominators = Dominators::default();
        dominators.compute(&graph, &reverse, BlockId::ENTRY);
        assert!(leaves.map(|it| dominators.immediate(it)).all(|it| it == Some(BlockId::ENTRY)));
    }

    #[test]
    fn agrees_with_the_definition_on_random_graphs() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut graph, mut reverse) = (Graph::default(), Graph::default());
        let mut dominators = Dominators::default();
        for _ in 0..300 {
            let blocks: Vec<_> = (0..random.usize(1..12)).map(BlockId::new).collect();
            graph.clear();
            for _ in &blocks {
                graph.push((0..random.usize(0..4)).map(|_| blocks[random.usize(..blocks.len())]));
            }
            reverse.set_to_reverse_of(&graph);
            dominators.compute(&graph, &reverse, BlockId::ENTRY);
            for (&a, &b) in blocks.iter().flat_map(|a| blocks.iter().map(move |b| (a, b))) {
                let cut_off =
                    reaches_without(&graph, b, None) && !reaches_without(&graph, b, Some(a));
                assert_eq!(dominators.dominates(a, b), a == b || cut_off, "{a:?} {b:?} {graph:?}");
            }
        }
    }
}
