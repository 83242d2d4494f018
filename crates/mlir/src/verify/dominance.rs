//! Whether a value is available where it is used, in constant time for each use.

use spirula_base::IndexVec;
use spirula_spirv::flow::{self, Dominators, Graph};

use crate::dialect::Role;
use crate::findings::{Checked, Fault};
use crate::ir::{BlockId, Ir, OperationId, RegionId, ValueId};
use crate::rules;

/// A region that the walk is inside.
struct Open {
    region: RegionId,
    /// The block that the walk is in.
    current: Option<BlockId>,
    /// Absent if there is only one block.
    dominators: Option<Dominators>,
    /// Whether the order of operations has no meaning, as in a `builtin.module`.
    is_unordered: bool,
    /// The depth of the outermost region whose values this one may use.
    horizon: usize,
}

pub struct Dominance {
    open: Vec<Open>,
    /// The index into `open` of each open region.
    depths: IndexVec<RegionId, Option<u32>>,
    /// The position of each block in its region.
    positions: IndexVec<BlockId, flow::BlockId>,
    /// Whether the walk has passed a value's definition.
    passed: IndexVec<ValueId, bool>,
    /// Buffers that all regions share.
    successors: Graph,
    predecessors: Graph,
    spare: Vec<Dominators>,
}

impl Dominance {
    pub fn new(ir: &Ir) -> Self {
        Self {
            open: Vec::new(),
            depths: vec![None; ir.regions.len()].into(),
            positions: vec![flow::BlockId::ENTRY; ir.blocks.len()].into(),
            passed: vec![false; ir.values.len()].into(),
            successors: Graph::default(),
            predecessors: Graph::default(),
            spare: Vec::new(),
        }
    }

    pub fn enter_region(&mut self, ir: &Ir, parent: OperationId) {
        let Some(region) = ir[parent].region else { return };
        let (depth, role) = (self.open.len(), ir[parent].role());
        let horizon =
            self.open.last().filter(|_| !role.is_isolated()).map_or(depth, |it| it.horizon);
        let blocks = &ir[region].blocks;
        let dominators = (blocks.len() > 1).then(|| self.dominators(ir, blocks));
        let is_unordered = role == Role::BuiltinModule;
        self.depths[region] = Some(depth as u32);
        self.open.push(Open { region, current: None, dominators, is_unordered, horizon });
    }

    fn dominators(&mut self, ir: &Ir, blocks: &[BlockId]) -> Dominators {
        for (index, &block) in blocks.iter().enumerate() {
            self.positions[block] = flow::BlockId::new(index);
        }
        self.successors.clear();
        for &block in blocks {
            self.successors.push(ir.edges(block).iter().map(|edge| self.positions[edge.block]));
        }
        self.predecessors.set_to_reverse_of(&self.successors);
        let mut dominators = self.spare.pop().unwrap_or_default();
        dominators.compute(&self.successors, &self.predecessors, flow::BlockId::ENTRY);
        dominators
    }

    pub fn leave_region(&mut self) {
        if let Some(open) = self.open.pop() {
            self.depths[open.region] = None;
            self.spare.extend(open.dominators);
        }
    }

    pub fn enter_block(&mut self, ir: &Ir, block: BlockId) {
        if let Some(open) = self.open.last_mut() {
            open.current = Some(block);
        }
        self.define(&ir[block].arguments);
    }

    pub fn define(&mut self, values: &[ValueId]) {
        for &value in values {
            self.passed[value] = true;
        }
    }

    #[inline]
    pub fn check_operands(&self, ir: &Ir, operation: OperationId, operands: &[ValueId]) -> Checked {
        let current = self.open.last().and_then(|open| open.current);
        let is_earlier_in_block =
            |&value: &ValueId| ir[value].block == current && self.passed[value];
        if !ir[operation].role().is_branch() && operands.iter().all(is_earlier_in_block) {
            return Ok(());
        }
        self.check_each(ir, operation)
    }

    fn check_each(&self, ir: &Ir, operation: OperationId) -> Checked {
        let arguments = ir.successors(operation).iter().flat_map(|edge| &edge.arguments);
        for (index, &value) in ir.operands(operation).iter().chain(arguments).enumerate() {
            if let Some(problem) = self.problem(ir, value) {
                let fault = Fault::new(rules::DOMINANCE, format!("operand #{index} {problem}"));
                return Err(match ir[value].operation {
                    Some(definition) => fault.related(ir[definition].span, "its definition"),
                    None => fault,
                });
            }
        }
        Ok(())
    }

    fn is_reached(&self, open: &Open) -> bool {
        let place = open.dominators.as_ref().zip(open.current);
        place.is_none_or(|(dominators, block)| dominators.reaches(self.positions[block]))
    }

    /// A value without a definition has none: the parser has reported that.
    fn problem(&self, ir: &Ir, value: ValueId) -> Option<&'static str> {
        let (block, innermost) = (ir[value].block?, self.open.last()?);
        let Some(depth) = self.depths[ir[block].region] else {
            return Some("is defined inside a region that this is not in");
        };
        if (depth as usize) < innermost.horizon {
            return Some("is defined outside the enclosing function or module");
        }
        let open = &self.open[depth as usize];
        let dominates = if open.current? == block {
            self.passed[value] || open.is_unordered
        } else {
            open.dominators
                .as_ref()?
                .dominates(self.positions[block], self.positions[open.current?])
        };
        // Where no path leads, every path passes the definition.
        let holds = dominates || !self.is_reached(open) || !self.is_reached(innermost);
        (!holds).then_some("is not defined on every path to here")
    }
}
