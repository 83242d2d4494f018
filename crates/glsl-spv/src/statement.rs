//! Statements.

use spirula_glsl::tree::{
    Jump, Loop, LoopForm, LoopHints, NodeId, Statement, StatementId, StatementKind, Value,
};
use spirula_glsl::types::Scalar;
use spirula_grammar::{LoopControl, Op, SelectionControl, Version};
use spirula_spirv::Id;
use spirula_spirv::builder::OperandList;

use crate::constant::literal_words;
use crate::flow::{Link, Links};
use crate::generator::{Generator, Typed};
use crate::limits;

#[derive(Clone, Copy)]
struct LoopBlocks {
    header: Id,
    /// Where `continue` goes.
    next: Id,
    merge: Id,
}

impl Generator<'_> {
    // The functions that recurse are kept thin, as the source may nest deep.

    pub fn statements(&mut self, statements: &[StatementId]) {
        for &statement in statements {
            let unreachable = self.begin_unreachable();
            self.statement(statement);
            self.discard(unreachable);
        }
    }

    pub fn statement(&mut self, id: StatementId) {
        let (tree, Statement { kind, position }) = (self.tree, &self.tree[id]);
        if !matches!(kind, StatementKind::Block(_) | StatementKind::Declarations(_)) {
            self.locate(*position);
        }
        let opens_scope = matches!(
            kind,
            StatementKind::Block(_) | StatementKind::Switch { .. } | StatementKind::Loop(_)
        );
        let outer = if opens_scope { self.open_scope(*position) } else { None };
        match *kind {
            StatementKind::Expression(node) => self.effects(node),
            StatementKind::Declare(variable, initializer) => self.declare(variable, initializer),
            StatementKind::Declarations(list) | StatementKind::Block(list) => {
                self.statements(&tree[list])
            }
            StatementKind::If { .. } => self.if_statement(id),
            StatementKind::Switch { selector, body, flatten } => {
                self.switch(selector, &tree[body], flatten)
            }
            StatementKind::Case(_) | StatementKind::Default => {
                self.unsupported("a label that is not directly in its switch");
            }
            StatementKind::Loop(id) => self.loop_statement(&tree[id]),
            StatementKind::Return(Some(node)) => self.return_value(node),
            StatementKind::Return(None) => self.return_nothing(),
            StatementKind::Jump(jump) => self.jump(jump),
        }
        self.close_scope(outer);
    }

    fn if_statement(&mut self, first: StatementId) {
        let (links, last) = self.else_if_chain(first);
        self.chain(&links, last.map(Some), &mut |this, arm| this.statements(arm.as_slice()));
    }

    /// The tests of an `if` and of those that follow its `else`, and what runs if none holds.
    fn else_if_chain(
        &self,
        first: StatementId,
    ) -> (Links<Option<StatementId>>, Option<StatementId>) {
        let (mut links, mut last) = (Links::new(), Some(first));
        while let Some(StatementKind::If { condition, then, otherwise, flatten }) =
            last.map(|statement| self.tree[statement].kind)
        {
            links.push(Link { condition, arm: then, control: selection_control(flatten) });
            last = otherwise;
        }
        (links, last)
    }

    fn switch(&mut self, selector: NodeId, body: &[StatementId], flatten: Option<bool>) {
        let selector = self.typed(selector);
        let (sections, merge) = self.begin_switch(selector, body, flatten);
        let outer = std::mem::replace(&mut self.flow.break_target, merge);
        for &(label, statements) in &sections {
            self.branch(label);
            self.begin_block(label);
            self.statements(statements);
        }
        self.flow.break_target = outer;
        self.end_selection(merge);
    }

    /// Emits the `OpSwitch`. It gives each block with its statements, and the merge block.
    fn begin_switch<'s>(
        &mut self,
        selector: Typed,
        body: &'s [StatementId],
        flatten: Option<bool>,
    ) -> (Vec<(Id, &'s [StatementId])>, Id) {
        let tree = self.tree;
        let scalar = self.types.scalar(selector.ty).unwrap_or(Scalar::Int);
        let is_label = |&statement: &StatementId| {
            matches!(tree[statement].kind, StatementKind::Case(_) | StatementKind::Default)
        };
        let merge = self.module.id();
        let (mut default, mut cases, mut count) = (merge, OperandList::default(), 0);
        let mut sections = Vec::new();
        // Labels in a row share a block, which runs to the next label.
        for section in body.chunk_by(|first, second| is_label(first) || !is_label(second)) {
            let (labels, statements) = section.split_at(section.partition_point(is_label));
            let block = self.module.id();
            for &label in labels {
                self.reach(block);
                let StatementKind::Case(node) = tree[label].kind else {
                    default = block;
                    continue;
                };
                let value = Value::integer(scalar, tree.integer(node).unwrap_or(0) as u64);
                literal_words(value).for_each(|word| cases.literal(word));
                cases.id(block);
                count += 1;
            }
            statements.iter().for_each(|&statement| self.keep_in_memory(statement));
            sections.push((block, statements));
        }
        self.is_within(limits::CASES, count);
        self.reach(default);
        self.module.emit(Op::SelectionMerge, (merge, selection_control(flatten)));
        self.end_block(Op::Switch, (selector.id, default, cases));
        self.flow.depth += 1;
        (sections, merge)
    }

    fn loop_statement(&mut self, statement: &Loop) {
        self.statements(statement.start.as_slice());
        let blocks = self.begin_loop(statement);
        let outer = (self.flow.break_target, self.flow.continue_target);
        (self.flow.break_target, self.flow.continue_target) = (blocks.merge, blocks.next);
        self.statements(statement.body.as_slice());
        (self.flow.break_target, self.flow.continue_target) = outer;
        self.end_loop(statement, blocks);
    }

    /// Emits all that comes before the body.
    fn begin_loop(&mut self, statement: &Loop) -> LoopBlocks {
        let [header, first, next, merge] = [(); 4].map(|()| self.module.id());
        self.branch(header);
        self.begin_block(header);
        self.locate(self.position);
        let control = self.loop_control(statement.hints);
        self.module.emit(Op::LoopMerge, (merge, next, control));
        self.branch(first);
        self.flow.depth += 1;

        self.begin_block(first);
        if let Some(condition) = statement.condition.filter(|_| statement.form != LoopForm::DoWhile)
        {
            let (condition, rest) = (self.value(condition), self.module.id());
            self.branch_if(condition, rest, merge);
            self.begin_block(rest);
        }
        LoopBlocks { header, next, merge }
    }

    /// Emits all that comes after the body.
    fn end_loop(&mut self, statement: &Loop, LoopBlocks { header, next, merge }: LoopBlocks) {
        self.branch(next);
        self.begin_block_or(next, Op::Branch, header);
        let unreachable = self.begin_unreachable();
        statement.step.into_iter().for_each(|step| self.effects(step));
        let condition = statement.condition.filter(|_| statement.form == LoopForm::DoWhile);
        match condition.map(|condition| self.value(condition)) {
            Some(condition) => self.branch_if(condition, header, merge),
            None => self.branch(header),
        }
        self.discard(unreachable);
        self.flow.depth -= 1;
        self.begin_block(merge);
    }

    /// The mask of the hints that this version of SPIR-V has, and their parameters.
    fn loop_control(&self, hints: LoopHints) -> OperandList {
        let flags = [
            (LoopControl::Unroll, hints.unroll && !hints.dont_unroll),
            (LoopControl::DontUnroll, hints.dont_unroll),
            (
                LoopControl::DependencyInfinite,
                hints.dependency_infinite && self.version > Version::V1_0,
            ),
        ];
        let counts = [
            (LoopControl::DependencyLength, hints.dependency_length, Version::V1_1),
            (LoopControl::MinIterations, hints.min_iterations, Version::V1_4),
            (LoopControl::MaxIterations, hints.max_iterations, Version::V1_4),
            (LoopControl::IterationMultiple, hints.iteration_multiple, Version::V1_4),
            (LoopControl::PeelCount, hints.peel_count, Version::V1_4),
            (LoopControl::PartialCount, hints.partial_count, Version::V1_4),
            (LoopControl::MultipleWaitQueuesQCOM, hints.multiple_wait_queues, Version::V1_0),
        ];
        let counts = counts.into_iter().filter(|&(_, _, since)| self.version >= since);
        let counts = counts.filter_map(|(bit, count, _)| Some((bit, count?)));
        let bits = flags.into_iter().filter_map(|(bit, is_set)| is_set.then_some(bit));
        let mut operands = OperandList::default();
        let bits = bits.chain(counts.clone().map(|(bit, _)| bit));
        operands.enumerant(bits.fold(LoopControl::None, LoopControl::union));
        counts.for_each(|(_, count)| operands.literal(count));
        operands
    }

    fn jump(&mut self, jump: Jump) {
        let op = match jump {
            Jump::Break => return self.branch(self.flow.break_target),
            Jump::Continue => return self.branch(self.flow.continue_target),
            Jump::Discard if self.version < Version::V1_6 => Op::Kill,
            Jump::Discard if self.options.discard_is_terminate => Op::TerminateInvocation,
            Jump::Discard | Jump::Demote => {
                return self.module.emit(Op::DemoteToHelperInvocation, ());
            }
            Jump::TerminateInvocation => Op::TerminateInvocation,
            Jump::TerminateRay => Op::TerminateRayKHR,
            Jump::IgnoreIntersection => Op::IgnoreIntersectionKHR,
        };
        self.end_block(op, ());
    }
}

fn selection_control(flatten: Option<bool>) -> SelectionControl {
    match flatten {
        Some(true) => SelectionControl::Flatten,
        Some(false) => SelectionControl::DontFlatten,
        None => SelectionControl::None,
    }
}
