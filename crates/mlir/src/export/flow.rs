//! Control flow: regions become merge instructions, and block arguments become `OpPhi`.

use foldhash::HashMap;
use spirula_base::IndexVec;
use spirula_grammar::Op;
use spirula_spirv::Id;
use spirula_spirv::builder::{Code, OperandList};

use super::Exporter;
use super::constants::literal;
use crate::dialect::Role;
use crate::findings::{Checked, Fault, fail};
use crate::ir::{Attribute, BlockId, Ir, OperationId, Successor, key};
use crate::order::layout_order;
use crate::rules;

/// The state of the function that is being exported.
pub struct Flow {
    labels: IndexVec<BlockId, Option<Id>>,
    /// The blocks that `spirula.OpLabel` numbers.
    numbered: HashMap<u32, BlockId>,
    /// The label of the SPIR-V block that is being written.
    current: Id,
    /// For each block with arguments: its predecessors, and the values that each passes.
    incoming: HashMap<BlockId, Vec<(Id, Vec<Id>)>>,
    /// The body so far, cut after the label of each block that awaits its `OpPhi`s.
    stretches: Vec<(Code, BlockId)>,
}

impl Flow {
    pub fn new(ir: &Ir) -> Self {
        Self {
            labels: vec![None; ir.blocks.len()].into(),
            numbered: HashMap::default(),
            current: Id(0),
            incoming: HashMap::default(),
            stretches: Vec::new(),
        }
    }
}

/// A merge instruction that is to come right before a terminator.
type Merge = Option<(Op, OperandList)>;

/// The number that an operation gives its block, if it is a `spirula.OpLabel`.
fn label_number(ir: &Ir, operation: OperationId) -> Option<u32> {
    ir.word_attribute(operation, key::OWN_LABEL).filter(|_| ir[operation].role() == Role::Own)
}

/// The numbers of the blocks that an operation in our own spelling names, such as a merge block.
fn named_labels(ir: &Ir, operation: OperationId) -> impl DoubleEndedIterator<Item = u32> {
    ir.list_attribute(operation, key::OWN_OPERANDS).iter().filter_map(|&item| match ir[item] {
        Attribute::OwnLabel(number) => Some(number),
        _ => None,
    })
}

impl Exporter<'_> {
    fn label(&mut self, block: BlockId) -> Id {
        *self.flow.labels[block].get_or_insert_with(|| self.builder.id())
    }

    pub fn numbered_label(&mut self, number: u32) -> Checked<Id> {
        match self.flow.numbered.get(&number) {
            Some(&block) => Ok(self.label(block)),
            None => fail!(OWN_SPELLING, "no block of this region starts with the label {number}"),
        }
    }

    fn start(&mut self, label: Id) {
        self.builder.label(label);
        self.flow.current = label;
    }

    fn start_block(&mut self, block: BlockId) {
        let label = self.label(block);
        self.start(label);
        if !self.ir[block].arguments.is_empty() {
            self.flow.stretches.push((std::mem::take(&mut self.builder.function.body), block));
        }
    }

    pub fn function_body(&mut self, function: OperationId) -> Checked {
        self.flow.numbered = HashMap::default();
        for (index, block) in self.layout(self.ir.blocks_of(function), None).into_iter().enumerate()
        {
            if index == 0 {
                // Its arguments are the parameters.
                let label = self.label(block);
                self.start(label);
            } else {
                self.start_block(block);
            }
            self.block(block, None);
        }
        let rest = std::mem::take(&mut self.builder.function.body);
        for (stretch, block) in std::mem::take(&mut self.flow.stretches) {
            self.builder.function.body.append(&stretch);
            self.phis(block)?;
        }
        self.builder.function.body.append(&rest);
        Ok(())
    }

    fn phis(&mut self, block: BlockId) -> Checked {
        let incoming = self.flow.incoming.remove(&block).unwrap_or_default();
        for (index, &argument) in self.ir[block].arguments.iter().enumerate() {
            let (ty, id) = (self.ty(self.ir[argument].ty)?, self.value(argument));
            let pairs: Vec<_> =
                incoming.iter().map(|(from, values)| (values[index], *from)).collect();
            let op = if pairs.is_empty() { Op::Undef } else { Op::Phi };
            self.builder.function.body.define(op, Some(ty), id, &pairs[..]);
        }
        Ok(())
    }

    /// The blocks to write, in order. Those that nothing leads to are left out, except `last`.
    fn layout(&mut self, blocks: &[BlockId], last: Option<BlockId>) -> Vec<BlockId> {
        let ir = self.ir;
        for &block in blocks {
            if let Some(&first) = ir[block].operations.first()
                && let Some(number) = label_number(ir, first)
                && self.flow.numbered.insert(number, block).is_some()
            {
                let message = format!("another block of the function has the label {number}");
                self.findings.add(ir[first].span, *Fault::new(rules::OWN_SPELLING, message));
            }
        }
        let positions: HashMap<BlockId, usize> = blocks.iter().copied().zip(0..).collect();
        let order = layout_order(blocks.len(), |index| {
            let targets = ir.edges(blocks[index]).iter().map(|edge| edge.block);
            let merge = ir[blocks[index]].operations.iter().rev().nth(1);
            let named = merge.into_iter().flat_map(|&merge| named_labels(ir, merge).rev());
            let named = named.filter_map(|number| self.flow.numbered.get(&number).copied());
            let all = targets.chain(named).chain(last.filter(|_| index == 0));
            all.filter_map(|block| positions.get(&block).copied()).collect()
        });
        order.into_iter().map(|index| blocks[index]).collect()
    }

    fn block(&mut self, block: BlockId, mut merge: Merge) {
        let ir = self.ir;
        for &operation in &ir[block].operations {
            self.attempt(operation, |exporter| match ir[operation].role() {
                Role::Selection | Role::Loop => exporter.construct(operation),
                role if role.is_branch() => exporter.branch(operation, merge.take()),
                Role::Own if label_number(ir, operation).is_some() => Ok(()),
                _ => exporter.instruction(operation),
            });
        }
    }

    fn construct(&mut self, construct: OperationId) -> Checked {
        let ir = self.ir;
        let Some((&merge_block, blocks)) = ir.blocks_of(construct).split_last() else {
            return Ok(());
        };
        let control =
            ir.word_attribute(construct, ir[construct].family.attributes[0].key).unwrap_or(0);
        let mut operands = OperandList::default();
        operands.id(self.label(merge_block));
        let rest = if let (Role::Loop, &[entry, header, .., continue_block]) =
            (ir[construct].role(), blocks)
        {
            operands.id(self.label(continue_block));
            operands.literal(control);
            self.block(entry, None);
            let order = self.layout(&blocks[1..], Some(continue_block));
            self.loop_header(header, operands);
            order
        } else {
            operands.literal(control);
            let (header, order) = (blocks[0], self.layout(blocks, None));
            let label = self.label(header);
            self.emit(Op::Branch, label);
            self.start_block(header);
            let selects = ir.edges(header).len() > 1 || self.ends_in(header, Role::Switch);
            self.block(header, selects.then_some((Op::SelectionMerge, operands)));
            order
        };
        for &block in &rest[1..] {
            self.start_block(block);
            self.block(block, None);
        }
        self.start_block(merge_block);
        let yielded = ir.operands(ir[merge_block].operations[0]);
        if !ir.types_of(yielded).eq(ir.types_of(ir.results(construct))) {
            fail!(EXPORT, "its `spirv.mlir.merge` must yield one value of each result's type");
        }
        for (&result, &value) in ir.results(construct).iter().zip(yielded) {
            self.values[result] = Some(self.value(value));
        }
        Ok(())
    }

    fn ends_in(&self, block: BlockId, role: Role) -> bool {
        self.ir[block].operations.last().is_some_and(|&last| self.ir[last].role() == role)
    }

    /// `OpLoopMerge` must be in the block that the back edge goes to, right before a branch.
    fn loop_header(&mut self, header: BlockId, merge: OperandList) {
        let ir = self.ir;
        self.start_block(header);
        let is_one_block = (self.ends_in(header, Role::Branch)
            || self.ends_in(header, Role::BranchConditional))
            && ir[header].operations.iter().all(|&it| {
                !matches!(ir[it].role(), Role::Selection | Role::Loop)
                    && named_labels(ir, it).next().is_none()
            });
        if is_one_block {
            return self.block(header, Some((Op::LoopMerge, merge)));
        }
        let rest = self.builder.id();
        self.emit(Op::LoopMerge, merge);
        self.emit(Op::Branch, rest);
        self.start(rest);
        self.block(header, None);
    }

    fn branch(&mut self, branch: OperationId, merge: Merge) -> Checked {
        let ir = self.ir;
        let mut detours = Vec::new();
        let mut taken = HashMap::default();
        let mut operands = OperandList::default();
        for &value in ir.operands(branch) {
            operands.id(self.value(value));
        }
        let inherent =
            |key| ir.attribute(branch, key).filter(|_| ir[branch].family.is_inherent(key));
        let literals = match inherent(key::LITERALS).map(|it| &ir[it]) {
            Some(Attribute::Dense { ty, values }) => Some((ir.component(*ty), values)),
            _ => None,
        };
        let mut cases = Vec::new();
        for (index, edge) in ir.successors(branch).iter().enumerate() {
            let literal = literals
                .zip(index.checked_sub(1))
                .map(|((ty, values), case)| literal(ir, ty, values[case % values.len()]));
            cases.push((literal, self.edge(edge, &mut taken, &mut detours)));
        }
        let weights = inherent(key::BRANCH_WEIGHTS).map_or(&[][..], |weights| ir.items(weights));
        let weights: Vec<_> = weights.iter().map(|&weight| ir.word(weight)).collect();
        if let Some((op, operands)) = merge {
            self.emit(op, operands);
        }
        let op = match ir[branch].role() {
            Role::Branch => Op::Branch,
            Role::BranchConditional => Op::BranchConditional,
            _ => Op::Switch,
        };
        self.emit(op, (operands, &cases[..], &weights[..]));
        for (detour, target) in detours {
            self.start(detour);
            self.emit(Op::Branch, target);
        }
        Ok(())
    }

    /// The label for an edge. An `OpPhi` has one value for each predecessor, so a second edge to
    /// one block with other values takes a detour through a block of its own.
    fn edge(
        &mut self,
        edge: &Successor,
        taken: &mut HashMap<BlockId, Vec<Id>>,
        detours: &mut Vec<(Id, Id)>,
    ) -> Id {
        let target = self.label(edge.block);
        if edge.arguments.is_empty() {
            return target;
        }
        let values: Vec<_> = edge.arguments.iter().map(|&value| self.value(value)).collect();
        let (from, label) = match taken.get(&edge.block) {
            Some(earlier) if *earlier == values => return target,
            Some(_) => {
                let detour = self.builder.id();
                detours.push((detour, target));
                (detour, detour)
            }
            None => {
                taken.insert(edge.block, values.clone());
                (self.flow.current, target)
            }
        };
        self.flow.incoming.entry(edge.block).or_default().push((from, values));
        label
    }
}
