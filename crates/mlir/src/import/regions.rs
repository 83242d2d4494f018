//! Builds regions from merge instructions, and block arguments from `OpPhi`.
//!
//! The shape is MLIR's. A construct stands at the start of a block, and what its merge block held
//! follows it there. A value that is used after its construct is yielded by `spirv.mlir.merge`.

use foldhash::{HashMap, HashSet};
use spirula_grammar::{Decoration, Op};
use spirula_spirv::{Id, Inst};

use super::Importer;
use super::blocks::Shape;
use crate::dialect::Enumeration;
use crate::findings::{Checked, fail};
use crate::ir::*;

/// The regions of the function that is being imported.
#[derive(Default)]
pub struct Regions {
    built: HashMap<RegionId, Built>,
    /// The region of each construct that has one, by its number in the [`Shape`].
    of_construct: HashMap<usize, RegionId>,
    /// The regions in the order that they were made.
    order: Vec<RegionId>,
    /// The regions that hold flat constructs.
    with_flat: HashSet<RegionId>,
    /// The block that a branch from outside a construct goes to, by its number in the shape.
    entrances: HashMap<usize, BlockId>,
    /// The value of each `OpPhi` for each predecessor's label.
    incoming: HashMap<(Id, Id), Id>,
    /// The result that stands for a value outside its region.
    yielded: HashMap<ValueId, ValueId>,
}

/// A selection or a loop.
struct Built {
    operation: OperationId,
    /// The block that holds the operation.
    outer: BlockId,
    depth: usize,
    header: BlockId,
    /// The block that branches back to a loop's header.
    continue_block: Option<BlockId>,
    merge: BlockId,
    yields: Vec<ValueId>,
    results: Vec<ValueId>,
}

fn phis<'a, 'm>(instructions: &'a [Inst<'m>]) -> impl Iterator<Item = Inst<'m>> + 'a {
    let may_precede =
        |inst: &&Inst| matches!(inst.op(), Op::Phi | Op::Line | Op::NoLine | Op::ExtInst);
    instructions.iter().take_while(may_precede).filter(|inst| inst.op() == Op::Phi).copied()
}

impl<'m> Importer<'m> {
    /// Imports a function's blocks. The current block is its entry.
    pub fn blocks(&mut self, body: &[Inst<'m>]) -> Checked {
        let shape = Shape::of(body, self.makes_regions)?;
        self.dropped
            .extend((shape.order.len() < shape.blocks.len()).then_some("unreachable blocks"));
        let outermost = self.ir[self.body.block].region;
        let regions = &mut self.body.regions;
        regions.entrances.insert(0, self.body.block);
        for phi in body.iter().filter(|inst| inst.op() == Op::Phi) {
            let id = phi.result().unwrap_or_default();
            regions
                .incoming
                .extend(phi.args().chunks_exact(2).map(|pair| ((id, Id(pair[1])), Id(pair[0]))));
        }
        for &index in &shape.order {
            self.block(&shape, index, outermost)?;
        }
        self.sort_blocks(outermost, None);
        for region in std::mem::take(&mut self.body.regions.order) {
            let Some(built) = self.body.regions.built.remove(&region) else { continue };
            self.sort_blocks(region, built.continue_block);
            self.ir[region].blocks.push(built.merge);
            self.ir.set_results(built.outer, built.operation, &built.results);
            self.body.block = built.merge;
            self.append(
                self.kinds["mlir.merge"],
                Draft { operands: built.yields, ..Draft::default() },
            );
        }
        Ok(())
    }

    fn built(&mut self, construct: usize) -> Checked<&mut Built> {
        let regions = &mut self.body.regions;
        match regions.of_construct.get(&construct).and_then(|region| regions.built.get_mut(region))
        {
            Some(built) => Ok(built),
            None => fail!(IMPORT, "a block comes before the header of its construct"),
        }
    }

    fn phi_types(&mut self, shape: &Shape<'_, 'm>, index: usize) -> Checked<Vec<TypeId>> {
        phis(shape.blocks[index].instructions).map(|phi| self.result_type(phi)).collect()
    }

    /// The block that stands for the start of a SPIR-V block, to those outside it.
    fn entrance(
        &mut self,
        shape: &Shape<'_, 'm>,
        index: usize,
        outermost: RegionId,
    ) -> Checked<BlockId> {
        if let Some(&block) = self.body.regions.entrances.get(&index) {
            return Ok(block);
        }
        let home =
            shape.home(index).and_then(|construct| self.body.regions.of_construct.get(&construct));
        let block = self.ir.new_block(home.copied().unwrap_or(outermost));
        let types = self.phi_types(shape, index)?;
        self.add_arguments(block, types);
        self.body.regions.entrances.insert(index, block);
        Ok(block)
    }

    fn start(&mut self, block: BlockId) {
        let region = self.ir[block].region;
        if self.ir[region].blocks.first() != Some(&block) {
            self.ir[region].blocks.push(block);
        }
        self.body.block = block;
    }

    fn branch_to(&mut self, block: BlockId, arguments: Vec<ValueId>) {
        let successors = vec![Successor { block, arguments: arguments.into() }];
        self.append(self.kinds["Branch"], Draft { successors, ..Draft::default() });
        self.start(block);
    }

    fn block(&mut self, shape: &Shape<'_, 'm>, index: usize, outermost: RegionId) -> Checked {
        let block = &shape.blocks[index];
        self.current = block.merge.unwrap_or(block.terminator).index();
        let mut arguments = if let Some(ended) = shape.structured(block.ends) {
            let (outer, results) = self.built(ended).map(|it| (it.outer, it.results.clone()))?;
            self.body.block = outer;
            results
        } else {
            let entrance = self.entrance(shape, index, outermost)?;
            self.start(entrance);
            self.ir[entrance].arguments.clone()
        };
        if block.needs_label {
            let attributes = vec![(key::OWN_LABEL, self.ir.intern_i32(block.label.0))];
            let kind = self.own_kind(Op::Label);
            self.append(kind, Draft { attributes, ..Draft::default() });
        }
        let started = shape.structured(block.starts);
        let is_loop = block.merge.is_some_and(|merge| merge.op() == Op::LoopMerge);
        if let Some(construct) = started.filter(|_| is_loop) {
            let region = self.open(shape, construct)?;
            let header = self.ir.new_block(region);
            let types: Vec<_> = self.ir.types_of(&arguments).collect();
            let inner = self.add_arguments(header, types);
            self.branch_to(header, std::mem::replace(&mut arguments, inner));
            self.built(construct)?.header = header;
        }
        for (phi, argument) in phis(block.instructions).zip(arguments) {
            self.phi(phi, argument)?;
        }
        for &inst in block.instructions.iter().filter(|inst| inst.op() != Op::Phi) {
            self.instruction(inst)?;
        }
        self.current = block.terminator.index();
        if block.targets.is_empty() {
            return self.instruction(block.terminator);
        }
        self.branch(shape, index, outermost)
    }

    fn phi(&mut self, phi: Inst<'m>, argument: ValueId) -> Checked {
        let id = phi.result().unwrap_or_default();
        self.body.values.insert(id, argument);
        // An argument has no attributes.
        for (decoration, inst) in self.decorations_at(id, None) {
            if decoration == Decoration::RelaxedPrecision {
                self.dropped.insert("`RelaxedPrecision` on `OpPhi`");
                continue;
            }
            let operation = self.own_decoration(inst, Attribute::Unit, Some(argument))?;
            self.ir.append(self.body.block, operation);
        }
        Ok(())
    }

    /// Adds a construct's operation to the current block, and starts its region.
    fn open(&mut self, shape: &Shape<'_, 'm>, construct: usize) -> Checked<RegionId> {
        let arguments =
            shape.blocks[shape.constructs[construct].header].merge.map_or(&[][..], |it| it.args());
        let (kind, key, enumeration) = match shape.constructs[construct].continue_target {
            Some(_) => ("mlir.loop", key::LOOP_CONTROL, Enumeration::LoopControl),
            None => ("mlir.selection", key::SELECTION_CONTROL, Enumeration::SelectionControl),
        };
        let attributes =
            vec![(key, self.enum_attribute(enumeration, arguments.last().copied().unwrap_or(0)))];
        let (outer, region) = (self.body.block, self.ir.new_region());
        let operation = self.append(
            self.kinds[kind],
            Draft { attributes, region: Some(region), ..Draft::default() },
        );
        let (header, merge) = (self.ir.append_block(region), self.ir.new_block(region));
        self.body.block = header;
        let types = self.phi_types(shape, shape.constructs[construct].merge)?;
        let yields = self.add_arguments(merge, types);
        let results = yields.iter().map(|&value| self.result_for(value, outer)).collect();
        let depth = self.depth_of(self.ir[outer].region) + 1;
        let regions = &mut self.body.regions;
        regions.built.insert(
            region,
            Built { operation, outer, depth, header, continue_block: None, merge, yields, results },
        );
        regions.of_construct.insert(construct, region);
        regions.order.push(region);
        Ok(region)
    }

    fn result_for(&mut self, value: ValueId, outer: BlockId) -> ValueId {
        let result = self.ir.new_value(self.ir[value].ty);
        self.ir[result].block = Some(outer);
        result
    }

    fn depth_of(&self, region: RegionId) -> usize {
        self.body.regions.built.get(&region).map_or(0, |built| built.depth)
    }

    /// A value as the current block sees it: yielded out of each region that the block is not in.
    pub fn bring_out(&mut self, mut value: ValueId) -> ValueId {
        let mut around = self.ir[self.body.block].region;
        while let Some(region) = self.ir[value].block.map(|block| self.ir[block].region) {
            let Some((outer, depth)) =
                self.body.regions.built.get(&region).map(|it| (it.outer, it.depth))
            else {
                break;
            };
            while let Some(deeper) =
                self.body.regions.built.get(&around).filter(|it| it.depth > depth)
            {
                around = self.ir[deeper.outer].region;
            }
            if around == region {
                break;
            }
            value = self.body.regions.yielded.get(&value).copied().unwrap_or_else(|| {
                let result = self.result_for(value, outer);
                self.body.regions.yielded.insert(value, result);
                self.body.regions.built.entry(region).and_modify(|built| {
                    built.yields.push(value);
                    built.results.push(result);
                });
                result
            });
        }
        value
    }

    fn branch(&mut self, shape: &Shape<'_, 'm>, index: usize, outermost: RegionId) -> Checked {
        let block = &shape.blocks[index];
        let (kind, mut draft) = self.branch_parts(block.terminator)?;
        let mut passed = Vec::new();
        for &target in &block.targets {
            let phis = phis(shape.blocks[target].instructions);
            let values = phis.map(|phi| self.incoming_value(phi, block.label));
            passed.push(values.collect::<Checked<_>>()?);
        }
        let started = shape.structured(block.starts);
        match (started, block.merge) {
            (Some(construct), Some(merge)) if merge.op() == Op::SelectionMerge => {
                if !self.ir[self.body.block].operations.is_empty() || index == 0 {
                    let next = self.ir.new_block(self.ir[self.body.block].region);
                    self.branch_to(next, Vec::new());
                }
                self.open(shape, construct)?;
            }
            (None, Some(merge)) => {
                self.body.regions.with_flat.insert(self.ir[self.body.block].region);
                self.instruction(merge)?;
            }
            _ => {}
        }
        let around = started.or(shape.home(index));
        for (&target, arguments) in block.targets.iter().zip(passed) {
            let from = self.body.block;
            let block = match around.map(|it| (it, &shape.constructs[it])) {
                Some((number, construct)) if target == construct.merge => self.built(number)?.merge,
                Some((number, construct)) if target == construct.header => {
                    let built = self.built(number)?;
                    built.continue_block = Some(from);
                    built.header
                }
                _ => self.entrance(shape, target, outermost)?,
            };
            draft.successors.push(Successor { block, arguments });
        }
        self.append(self.kinds[kind], draft);
        Ok(())
    }

    fn incoming_value(&mut self, phi: Inst, from: Id) -> Checked<ValueId> {
        match self.body.regions.incoming.get(&(phi.result().unwrap_or_default(), from)) {
            Some(&value) => self.value(value),
            None => fail!(IMPORT, "an `OpPhi` of a target has no value for the block `{from}`"),
        }
    }

    /// The operation for a branch, without its successors.
    fn branch_parts(&mut self, branch: Inst) -> Checked<(&'static str, Draft)> {
        let mut draft = Draft::default();
        if branch.op() == Op::Branch {
            return Ok(("Branch", draft));
        }
        let selector = self.value(branch.id(0))?;
        draft.operands.push(selector);
        if branch.op() == Op::BranchConditional {
            let weights: Box<[_]> =
                branch.args_from(3).iter().map(|&it| self.ir.intern_i32(it)).collect();
            if !weights.is_empty() {
                draft
                    .attributes
                    .push((key::BRANCH_WEIGHTS, self.ir.intern(Attribute::Array(weights))));
            }
            return Ok(("BranchConditional", draft));
        }
        let element = self.ir[selector].ty;
        let width = self.ir.width(element).unwrap_or(32);
        let literals: Vec<_> = (branch.args_from(2).chunks_exact(width.div_ceil(32) as usize + 1))
            .map(|case| truncate(u64::from(case[0]) | u64::from(case[1]) << 32, width))
            .collect();
        if !literals.is_empty() {
            let ty = self.ir.intern_type(Type::Vector { element, length: literals.len() as u32 });
            draft.attributes.push((key::LITERALS, self.ir.intern_dense(ty, literals)));
        }
        Ok(("Switch", draft))
    }

    /// Puts a region's blocks in MLIR's order, breadth first. With flat constructs in it, the
    /// order that they were made in reads better. Either way, `last` comes last.
    fn sort_blocks(&mut self, region: RegionId, last: Option<BlockId>) {
        let made = std::mem::take(&mut self.ir[region].blocks);
        let mut left: HashSet<_> =
            made.iter().copied().filter(|&block| Some(block) != last).collect();
        let mut order = Vec::new();
        let follows_edges = !self.body.regions.with_flat.contains(&region);
        for block in made {
            let mut next = order.len();
            order.extend(left.take(&block));
            while let Some(&from) = order.get(next).filter(|_| follows_edges) {
                order.extend(self.ir.edges(from).iter().filter_map(|edge| left.take(&edge.block)));
                next += 1;
            }
        }
        order.extend(last);
        self.ir[region].blocks = order;
    }
}
