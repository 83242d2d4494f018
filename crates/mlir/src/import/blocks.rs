//! The blocks of a function, and which of its selections and loops can become regions.
//!
//! A branch cannot leave a region except through its merge block. So a construct that a `break`
//! or a `continue` leaves stays *flat*: its blocks go into the enclosing region, and its merge
//! instruction is kept in our own spelling.

use foldhash::HashMap;
use spirula_grammar::Op;
use spirula_spirv::flow::{branch_targets, is_terminator};
use spirula_spirv::{Id, Inst};

use crate::dialect::Enumeration;
use crate::findings::{Checked, fail};
use crate::limits;
use crate::order::layout_order;

/// Regions get half of the nesting that the parser allows, and types the rest.
const DEEPEST_REGION: usize = limits::NESTING / 2;

/// An edge may leave every construct around it. Beyond the nesting that SPIR-V allows, all stay
/// flat unseen, so that time stays linear.
const DEEPEST_FOLLOWED: usize = 1024;

pub struct Block<'a, 'm> {
    pub label: Id,
    /// Between the label and the merge instruction or else the terminator.
    pub instructions: &'a [Inst<'m>],
    pub merge: Option<Inst<'m>>,
    pub terminator: Inst<'m>,
    pub targets: Vec<usize>,
    /// The innermost construct that holds it. A header is outside its own.
    owner: Option<usize>,
    /// The construct that it is the header of, and the one that it is the merge block of.
    pub starts: Option<usize>,
    pub ends: Option<usize>,
    pub predecessors: Vec<usize>,
    /// Whether a merge instruction in our own spelling names it.
    pub needs_label: bool,
    is_placed: bool,
}

pub struct Construct {
    pub header: usize,
    pub merge: usize,
    pub continue_target: Option<usize>,
    parent: Option<usize>,
    depth: usize,
    pub is_flat: bool,
    /// The nearest construct that is a region: this one, or one around it.
    region: Option<usize>,
    back_edges: Vec<usize>,
}

pub struct Shape<'a, 'm> {
    pub blocks: Vec<Block<'a, 'm>>,
    /// Each comes after the one that holds it.
    pub constructs: Vec<Construct>,
    /// The blocks that can be reached, if merge instructions count as branches.
    pub order: Vec<usize>,
}

impl<'a, 'm> Shape<'a, 'm> {
    /// `body` starts with a label. Without `makes_regions`, all constructs stay flat.
    pub fn of(body: &'a [Inst<'m>], makes_regions: bool) -> Checked<Self> {
        let mut blocks: Vec<_> = body
            .chunk_by(|_, next| next.op() != Op::Label)
            .map(split_block)
            .collect::<Checked<_>>()?;
        let positions: HashMap<Id, usize> =
            blocks.iter().map(|block| block.label).zip(0..).collect();
        let position = |(_, label): (usize, Id)| match positions.get(&label) {
            Some(&position) => Ok(position),
            None => fail!(IMPORT, "`{label}` is no block of this function"),
        };
        let mut named = Vec::new();
        for block in &mut blocks {
            block.targets =
                branch_targets(&block.terminator).map(position).collect::<Checked<_>>()?;
            let count = if block.merge.is_some_and(|it| it.op() == Op::LoopMerge) { 2 } else { 1 };
            let labels = block.merge.iter().flat_map(|merge| merge.ids().take(count));
            named.push(labels.map(position).collect::<Checked<Vec<_>>>()?);
        }
        let edges = |index: usize| {
            blocks[index].targets.iter().chain(named[index].iter().rev()).copied().collect()
        };
        let order = layout_order(blocks.len(), edges);
        let mut shape = Self { blocks, constructs: Vec::new(), order };
        shape.find_constructs(&named);
        let is_shallow = shape.constructs.iter().all(|it| it.depth < DEEPEST_FOLLOWED);
        if !(makes_regions && is_shallow && shape.follow_edges()) {
            shape.constructs.iter_mut().for_each(|construct| construct.is_flat = true);
        }
        shape.settle();
        Ok(shape)
    }

    /// `named` has each header's merge block and continue target.
    fn find_constructs(&mut self, named: &[Vec<usize>]) {
        let place = |blocks: &mut [Block], block: usize, owner| {
            if !std::mem::replace(&mut blocks[block].is_placed, true) {
                blocks[block].owner = owner;
            }
        };
        place(&mut self.blocks, 0, None);
        for &index in &self.order {
            let mut inner = self.blocks[index].owner;
            if let Some(&merge) = named[index].first() {
                let (parent, number) = (inner, self.constructs.len());
                let continue_target = named[index].get(1).copied();
                inner = Some(number);
                self.constructs.push(Construct {
                    header: index,
                    merge,
                    continue_target,
                    parent,
                    depth: parent.map_or(0, |parent| self.constructs[parent].depth + 1),
                    // Such a merge block has another job too, as a continue target for one.
                    is_flat: self.blocks[merge].is_placed || named[merge].len() == 2,
                    region: None,
                    back_edges: Vec::new(),
                });
                self.blocks[index].starts = inner;
                self.blocks[merge].ends.get_or_insert(number);
                place(&mut self.blocks, merge, parent);
                continue_target
                    .into_iter()
                    .for_each(|target| place(&mut self.blocks, target, inner));
            }
            for target in self.blocks[index].targets.clone() {
                place(&mut self.blocks, target, inner);
                self.blocks[target].predecessors.push(index);
            }
        }
    }

    /// Flattens the constructs that an edge leaves. Returns false if one jumps into a construct.
    fn follow_edges(&mut self) -> bool {
        for &from in &self.order {
            for &to in &self.blocks[from].targets {
                let target = &self.blocks[to];
                let mut around = self.blocks[from].starts.or(self.blocks[from].owner);
                while around != target.owner {
                    let Some(construct) = around.map(|it| &mut self.constructs[it]) else {
                        return false;
                    };
                    if construct.header == to && construct.continue_target.is_some() {
                        construct.back_edges.push(from);
                        break;
                    } else if construct.merge == to {
                        break;
                    }
                    construct.is_flat = true;
                    around = construct.parent;
                }
                if let Some(ended) = target.ends.filter(|&ended| around != Some(ended)) {
                    self.constructs[ended].is_flat = true;
                }
            }
        }
        true
    }

    /// Flattens what a region cannot say, and works out what follows from all that is flat.
    fn settle(&mut self) {
        for index in (0..self.constructs.len()).rev() {
            self.constructs[index].is_flat |= !self.fits_region(index);
        }
        for index in 0..self.constructs.len() {
            let Construct { is_flat, parent, merge, continue_target, .. } = self.constructs[index];
            self.constructs[index].region =
                if is_flat { self.region_of(parent) } else { Some(index) };
            for named in [Some(merge), continue_target].into_iter().flatten() {
                self.blocks[named].needs_label |= is_flat;
            }
        }
    }

    fn fits_region(&self, index: usize) -> bool {
        let construct = &self.constructs[index];
        let header = &self.blocks[construct.header];
        let arguments = header.merge.map_or(&[][..], |merge| merge.args());
        construct.depth < DEEPEST_REGION
            && match (construct.continue_target, arguments, &construct.back_edges[..]) {
                (None, _, _) => header.terminator.op() != Op::Branch,
                (Some(target), &[_, _, control], &[last]) => {
                    Enumeration::LoopControl.knows(control)
                        && last != construct.header
                        && (last == target || self.can_move_continue_target(index, target, last))
                }
                _ => false,
            }
    }

    /// In a region, the continue target is the block with the back edge. The blocks before that
    /// may join the body if no branch relies on their being the continue construct.
    fn can_move_continue_target(&self, index: usize, target: usize, last: usize) -> bool {
        let construct = &self.constructs[index];
        let &[only] = &self.blocks[target].predecessors[..] else { return false };
        self.blocks[only]
            .owner
            .filter(|_| only != construct.header)
            .is_none_or(|owner| owner == index)
            && self.blocks[only].targets.iter().all(|&it| it == target || it == construct.merge)
            && self.blocks[last].owner == Some(index)
            && self.blocks[last].ends.is_none_or(|ended| !self.constructs[ended].is_flat)
    }

    fn region_of(&self, construct: Option<usize>) -> Option<usize> {
        self.constructs[construct?].region
    }

    /// The construct in whose region a block starts. None is the function's.
    pub fn home(&self, block: usize) -> Option<usize> {
        self.region_of(self.blocks[block].owner)
    }

    /// Takes a construct only if it becomes a region.
    pub fn structured(&self, construct: Option<usize>) -> Option<usize> {
        construct.filter(|&it| !self.constructs[it].is_flat)
    }
}

fn split_block<'a, 'm>(all: &'a [Inst<'m>]) -> Checked<Block<'a, 'm>> {
    let label = all[0].result().unwrap_or_default();
    let Some(end) = all.iter().rposition(|inst| is_terminator(inst.op())) else {
        fail!(IMPORT, "the block `{label}` has no terminator");
    };
    let merge = all[..end].iter().rposition(|inst| !matches!(inst.op(), Op::Line | Op::NoLine));
    let merge = merge.filter(|&it| matches!(all[it].op(), Op::SelectionMerge | Op::LoopMerge));
    Ok(Block {
        label,
        instructions: &all[1..merge.unwrap_or(end)],
        merge: merge.map(|position| all[position]),
        terminator: all[end],
        targets: Vec::new(),
        owner: None,
        starts: None,
        ends: None,
        predecessors: Vec::new(),
        needs_label: false,
        is_placed: false,
    })
}
