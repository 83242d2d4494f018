//! The layout within a function: parameters, then blocks, and the order within each block.

use spirula_grammar::{ExtInstSet, Op};
use spirula_spirv::flow::is_terminator;
use spirula_spirv::{Inst, InstId};

use crate::check::words::alternatives;
use crate::check::{Check, Context, Draft, Reported};
use crate::rules;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum State {
    Parameters,
    /// At the start of the first block.
    Variables,
    /// At the start of another block.
    Phis,
    Code,
    /// After this terminator.
    Between(InstId),
    /// In a run of instructions that no block holds, which is worth one error.
    Stray(Reported),
}

pub struct Body<'c> {
    cx: &'c Context<'c>,
    /// The `OpFunction`. It is poisoned if the blocks are too broken to form a graph.
    pub start: InstId,
    state: State,
    /// The merge instruction just seen.
    merge: Option<InstId>,
}

impl<'c> Body<'c> {
    pub fn new(cx: &'c Context<'c>, start: InstId) -> Self {
        Self { cx, start, state: State::Parameters, merge: None }
    }

    /// Reports that the function has not ended by the next function, or by the end of the module.
    pub fn unfinished(self, next: Option<InstId>) {
        let message = format!("function {} has no `OpFunctionEnd`", self.cx.name_of(self.start));
        let mut draft = self.cx.error(rules::FUNCTION_LAYOUT, self.start, message);
        if let Some(next) = next {
            draft = draft.related(next, "the next function begins here");
        }
        self.break_function(draft);
    }

    /// Whether ordinary code would change nothing here.
    #[inline]
    pub fn is_amid_code(&self) -> bool {
        self.state == State::Code && self.merge.is_none()
    }

    #[inline]
    pub fn see(&mut self, inst: &Inst) -> Check {
        let op = inst.op();
        if let Some(merge) = self.merge.take() {
            self.check_after_merge(self.cx.module.inst(merge), inst);
        }
        match op {
            Op::Line | Op::NoLine => return Ok(()),
            Op::Label | Op::FunctionEnd => return self.boundary(inst),
            Op::FunctionParameter if self.state == State::Parameters => return Ok(()),
            Op::FunctionParameter => {
                return self.misplaced(inst, "directly after its `OpFunction`");
            }
            _ => {}
        }
        let debug_set = inst.ext_set().filter(|set| set.is_debug_info());
        match self.state {
            State::Variables | State::Phis | State::Code => {}
            _ if debug_set.is_some() => return Ok(()),
            State::Stray(reported) => return Err(reported),
            State::Parameters | State::Between(_) => return self.stray(inst),
        }
        match op {
            Op::Variable | Op::UntypedVariableKHR if self.state != State::Variables => {
                return self.misplaced_once(
                    inst,
                    State::Variables,
                    "at the start of the function's first block",
                );
            }
            Op::Phi if self.state != State::Phis => {
                return self.misplaced_once(
                    inst,
                    State::Phis,
                    "at the start of a block other than the first",
                );
            }
            Op::Variable | Op::UntypedVariableKHR | Op::Phi => {}
            _ if debug_set.is_some_and(|set| set != ExtInstSet::ShaderDebugInfo) => {}
            Op::SelectionMerge | Op::LoopMerge => {
                (self.state, self.merge) = (State::Code, Some(inst.index()))
            }
            _ if is_terminator(op) => self.state = State::Between(inst.index()),
            _ => self.state = State::Code,
        }
        Ok(())
    }

    fn boundary(&mut self, inst: &Inst) -> Check {
        let next = if self.state == State::Parameters { State::Variables } else { State::Phis };
        if let State::Variables | State::Phis | State::Code =
            std::mem::replace(&mut self.state, next)
        {
            let message = format!(
                "expected the block to end in a branch or a return before this `{}`",
                inst.op()
            );
            self.break_function(self.error(inst, message));
        }
        Ok(())
    }

    fn stray(&mut self, inst: &Inst) -> Check {
        let mut draft = self.error(
            inst,
            format!("`{}` is in no block; expected an `OpLabel` before it", inst.op()),
        );
        if let State::Between(terminator) = self.state {
            draft = draft.related(terminator, "the previous block ends here");
        }
        let reported = self.break_function(draft);
        self.state = State::Stray(reported);
        Err(reported)
    }

    fn check_after_merge(&self, merge: Inst, next: &Inst) {
        let allowed = match merge.op() {
            Op::LoopMerge => [Op::Branch, Op::BranchConditional],
            _ => [Op::BranchConditional, Op::Switch],
        };
        if !allowed.contains(&next.op()) {
            let message =
                format!("`{}` must come directly before {}", merge.op(), alternatives(allowed));
            let draft = self.error(&merge, message).related(next.index(), "this follows it");
            self.cx.poison(merge.index(), draft.emit());
        }
    }

    /// Goes on as if in `state`, so that a run of misplaced instructions is one error.
    fn misplaced_once(&mut self, inst: &Inst, state: State, place: &str) -> Check {
        self.state = state;
        self.misplaced(inst, place)
    }

    fn misplaced(&self, inst: &Inst, place: &str) -> Check {
        self.error(inst, format!("`{}` must be {place}", inst.op())).fail()
    }

    fn error(&self, inst: &Inst, message: String) -> Draft<'c> {
        self.cx.error(rules::FUNCTION_LAYOUT, inst.index(), message)
    }

    fn break_function(&self, draft: Draft) -> Reported {
        let reported = draft.emit();
        self.cx.poison(self.start, reported);
        reported
    }
}
