//! Statements.

use smallvec::SmallVec;
use spirula_glsl::tree::{
    Jump, Loop, LoopForm, LoopHints, NodeId, StatementId, StatementKind, Value,
};
use spirula_glsl::types::Scalar;
use spirula_grammar::{LoopControl, Op, SelectionControl, Version};
use spirula_spirv::builder::OperandList;

use crate::constant::literal_words;
use crate::flow::Link;
use crate::generator::Generator;
use crate::rules;

/// SPIR-V's limit on the cases of one switch.
const MAX_CASES: usize = 16_383;

impl Generator<'_> {
    pub fn statements(&mut self, statements: &[StatementId]) {
        for &statement in statements {
            self.if_reachable(|this| this.statement(statement));
        }
    }

    pub fn statement(&mut self, id: StatementId) {
        let (tree, statement) = (self.tree, &self.tree[id]);
        if !matches!(statement.kind, StatementKind::Block(_) | StatementKind::Declarations(_)) {
            self.locate(statement.position);
        }
        match statement.kind {
            StatementKind::Expression(node) => self.effects(node),
            StatementKind::Declare(variable, initializer) => self.declare(variable, initializer),
            StatementKind::Declarations(list) => self.statements(&tree[list]),
            StatementKind::Block(list) => {
                self.in_scope(statement.position, |this| this.statements(&tree[list]));
            }
            StatementKind::If { .. } => self.if_statement(id),
            StatementKind::Switch { selector, body, flatten } => {
                self.in_scope(statement.position, |this| {
                    this.switch(selector, &tree[body], flatten)
                });
            }
            StatementKind::Case(_) | StatementKind::Default => {
                self.unsupported("a label that is not directly in its switch");
            }
            StatementKind::Loop(id) => {
                self.in_scope(statement.position, |this| this.loop_statement(&tree[id]));
            }
            StatementKind::Return(Some(node)) => self.return_value(node),
            StatementKind::Return(None) => self.return_nothing(),
            StatementKind::Jump(jump) => self.jump(jump),
        }
    }

    fn if_statement(&mut self, first: StatementId) {
        let (mut links, mut last) = (SmallVec::<[_; 2]>::new(), Some(first));
        while let Some(StatementKind::If { condition, then, otherwise, flatten }) =
            last.map(|statement| self.tree[statement].kind)
        {
            links.push(Link { condition, arm: then, control: selection_control(flatten) });
            last = otherwise;
        }
        self.chain(&links, last.map(Some), &mut |this, arm| this.statements(arm.as_slice()));
    }

    fn switch(&mut self, selector: NodeId, body: &[StatementId], flatten: Option<bool>) {
        let tree = self.tree;
        let selector = self.typed(selector);
        let scalar = self.types.scalar(selector.ty).unwrap_or(Scalar::Int);
        let is_label = |&statement: &StatementId| {
            matches!(tree[statement].kind, StatementKind::Case(_) | StatementKind::Default)
        };
        // Labels in a row share a block, which runs to the next label.
        let sections = body.chunk_by(|first, second| is_label(first) || !is_label(second));
        let sections: Vec<_> = sections.map(|section| (self.module.id(), section)).collect();
        let merge = self.module.id();
        let (mut default, mut cases, mut count) = (merge, OperandList::default(), 0);
        for &(label, section) in &sections {
            for &statement in section {
                match tree[statement].kind {
                    StatementKind::Case(node) => {
                        let value = Value::integer(scalar, tree.integer(node).unwrap_or(0) as u64);
                        literal_words(value).iter().for_each(|&word| cases.literal(word));
                        cases.id(label);
                        count += 1;
                    }
                    StatementKind::Default => default = label,
                    _ => {
                        self.keep_in_memory(statement);
                        continue;
                    }
                }
                self.reach(label);
            }
        }
        if count > MAX_CASES {
            let text = format!("the switch has {count} cases, but SPIR-V allows {MAX_CASES}");
            self.error(rules::MODULE_LIMIT, text);
        }
        self.reach(default);
        self.module.emit(Op::SelectionMerge, (merge, selection_control(flatten)));
        self.end_block(Op::Switch, (selector.id, default, cases));

        let outer = std::mem::replace(&mut self.flow.break_target, merge);
        self.flow.depth += 1;
        for (label, section) in sections {
            self.branch(label);
            self.begin_block(label);
            self.statements(&section[section.partition_point(is_label)..]);
        }
        self.flow.break_target = outer;
        self.end_selection(merge);
    }

    fn loop_statement(&mut self, statement: &Loop) {
        let &Loop { form, start, condition, step, body, hints, .. } = statement;
        self.statements(start.as_slice());
        let [header, first, next, merge] = [(); 4].map(|()| self.module.id());
        let (before, after) = match form {
            LoopForm::DoWhile => (None, condition),
            LoopForm::For | LoopForm::While => (condition, None),
        };
        self.branch(header);
        self.begin_block(header);
        self.locate(self.position);
        let control = self.loop_control(hints);
        self.module.emit(Op::LoopMerge, (merge, next, control));
        self.branch(first);
        self.flow.depth += 1;

        self.begin_block(first);
        if let Some(condition) = before {
            let (condition, rest) = (self.value(condition), self.module.id());
            self.branch_if(condition, rest, merge);
            self.begin_block(rest);
        }
        let outer = (self.flow.break_target, self.flow.continue_target);
        (self.flow.break_target, self.flow.continue_target) = (merge, next);
        self.statements(body.as_slice());
        (self.flow.break_target, self.flow.continue_target) = outer;
        self.branch(next);

        self.begin_block_or(next, Op::Branch, header);
        self.if_reachable(|this| {
            step.into_iter().for_each(|step| this.effects(step));
            match after.map(|condition| this.value(condition)) {
                Some(condition) => this.branch_if(condition, header, merge),
                None => this.branch(header),
            }
        });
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
