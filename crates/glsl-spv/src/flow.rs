//! Blocks, branches and selections.

use smallvec::SmallVec;
use spirula_glsl::tree::NodeId;
use spirula_glsl::types::{Size, TypeId};
use spirula_grammar::{LoopControl, Op, SelectionControl, StorageClass};
use spirula_spirv::Id;
use spirula_spirv::builder::Operands;

use crate::generator::{Generator, Traits};

/// A chain of `else if` stops nesting here. SPIR-V allows 1,023 levels, but drivers recurse on them,
/// and lavapipe silently computes wrong values past 80.
const MAX_CHAIN_DEPTH: u32 = 32;

/// Where the code of the current function has got to.
#[derive(Default)]
pub(crate) struct Flow {
    /// The label of the current block.
    pub block: Id,
    /// Whether control can get here. If not, there is no open block.
    pub is_reachable: bool,
    /// How many constructs are open.
    pub depth: u32,
    /// How many parts of aggregates the function has handled one by one.
    pub unrolled_parts: u32,
    pub break_target: Id,
    pub continue_target: Id,
}

/// One test of a chain, and what happens if it is the first to hold.
#[derive(Clone, Copy)]
pub(crate) struct Link<Arm> {
    pub condition: NodeId,
    pub arm: Arm,
    pub control: SelectionControl,
}

/// The tests of a chain, in order.
pub(crate) type Links<Arm> = SmallVec<[Link<Arm>; 2]>;

/// The selections of a chain that are not closed yet.
#[derive(Default)]
struct OpenChain {
    merges: SmallVec<[Id; 4]>,
    /// The variable that says that no condition has held yet.
    flag: Option<Id>,
}

impl Generator<'_> {
    /// Starts a block. One that nothing branches to is ended at once.
    pub fn begin_block(&mut self, label: Id) {
        self.begin_block_or(label, Op::Unreachable, ());
    }

    /// Starts a block. One that nothing branches to is ended at once, by `op`.
    pub fn begin_block_or(&mut self, label: Id, op: Op, operands: impl Operands) {
        self.module.label(label);
        (self.flow.block, self.flow.is_reachable) = (label, self.is(label, Traits::REACHED));
        self.debugger.enter_block();
        if !self.flow.is_reachable {
            self.module.emit(op, operands);
        }
    }

    /// Ends the current block, if there is one.
    pub fn end_block(&mut self, op: Op, operands: impl Operands) {
        if std::mem::take(&mut self.flow.is_reachable) {
            self.module.emit(op, operands);
        }
    }

    /// Ends the block in the middle of an expression. What follows goes into a block of its own.
    pub fn end_block_within_expression(&mut self, op: Op, operands: impl Operands) {
        let next = self.module.id();
        self.reach(next);
        self.end_block(op, operands);
        self.begin_block(next);
    }

    /// Notes that the current block branches to `label`.
    pub fn reach(&mut self, label: Id) {
        if self.flow.is_reachable {
            self.mark(label, Traits::REACHED);
        }
    }

    pub fn branch(&mut self, target: Id) {
        self.reach(target);
        self.end_block(Op::Branch, target);
    }

    pub fn branch_if(&mut self, condition: Id, then: Id, otherwise: Id) {
        self.reach(then);
        self.reach(otherwise);
        self.end_block(Op::BranchConditional, [condition, then, otherwise]);
    }

    /// Opens a selection that goes on at `merge`, and starts its block `then` or `otherwise`.
    pub fn begin_selection(
        &mut self,
        condition: Id,
        [then, otherwise, merge]: [Id; 3],
        control: SelectionControl,
    ) {
        self.module.emit(Op::SelectionMerge, (merge, control));
        self.branch_if(condition, then, otherwise);
        self.flow.depth += 1;
        self.begin_block(if then == merge { otherwise } else { then });
    }

    pub fn end_selection(&mut self, merge: Id) {
        self.branch(merge);
        self.flow.depth -= 1;
        self.begin_block(merge);
    }

    /// Where the code that follows starts, if control cannot get there.
    #[inline]
    pub fn begin_unreachable(&self) -> Option<usize> {
        if self.flow.is_reachable { None } else { Some(self.module.function.body.len()) }
    }

    /// Throws away the code since [`Self::begin_unreachable`], if it was unreachable.
    #[inline]
    pub fn discard(&mut self, unreachable: Option<usize>) {
        if let Some(start) = unreachable {
            self.module.function.body.truncate(start);
        }
    }

    /// Runs the arm of the first link whose condition holds, or else `last`.
    ///
    /// Where that would nest too deep, the selections so far are closed, and a flag tells the next
    /// run of them that no condition has held yet.
    pub fn chain<Arm: Copy>(
        &mut self,
        links: &[Link<Arm>],
        last: Option<Arm>,
        generate: &mut dyn FnMut(&mut Self, Arm),
    ) {
        let mut open = OpenChain::default();
        for (number, link) in links.iter().enumerate() {
            if number > 0 && self.flow.depth >= MAX_CHAIN_DEPTH {
                self.restart_chain(&mut open);
            }
            let goes_on = number + 1 < links.len() || last.is_some();
            let condition = self.value(link.condition);
            let (otherwise, merge) = self.begin_link(condition, link.control, goes_on);
            open.merges.push(merge);
            generate(self, link.arm);
            if goes_on {
                self.branch(merge);
                self.begin_block(otherwise);
            }
        }
        if let Some(last) = last {
            generate(self, last);
        }
        self.close_chain(&mut open);
    }

    /// Starts the arm of a link. It gives the block for a failed test, and the merge block.
    fn begin_link(&mut self, condition: Id, control: SelectionControl, goes_on: bool) -> (Id, Id) {
        let (then, merge) = (self.module.id(), self.module.id());
        let otherwise = if goes_on { self.module.id() } else { merge };
        self.begin_selection(condition, [then, otherwise, merge], control);
        (otherwise, merge)
    }

    fn close_chain(&mut self, open: &mut OpenChain) {
        while let Some(merge) = open.merges.pop() {
            self.end_selection(merge);
        }
    }

    fn restart_chain(&mut self, open: &mut OpenChain) {
        let (set, cleared, boolean) = (self.bool(true), self.bool(false), self.ty(TypeId::BOOL));
        let flag = *open.flag.get_or_insert_with(|| {
            let ty = self.pointer_type(StorageClass::Function, TypeId::BOOL);
            self.module.variable(ty, (StorageClass::Function, cleared))
        });
        self.module.emit(Op::Store, (flag, set));
        self.close_chain(open);
        let is_undecided = self.module.value(Op::Load, boolean, flag);
        let (rest, merge) = (self.module.id(), self.module.id());
        self.begin_selection(is_undecided, [rest, merge, merge], SelectionControl::None);
        self.module.emit(Op::Store, (flag, cleared));
        open.merges.push(merge);
    }

    /// Runs `body` for each index below `length`, which is at least 1.
    pub fn repeat(&mut self, length: Size, body: &mut dyn FnMut(&mut Self, Id)) {
        let (length, zero, one) = (self.size(length), self.uint(0), self.uint(1));
        let [uint, boolean] = [TypeId::UINT, TypeId::BOOL].map(|ty| self.ty(ty));
        let [header, first, step, merge, next] = [(); 5].map(|()| self.module.id());
        let entry = self.flow.block;
        self.branch(header);
        self.begin_block(header);
        let index = self.module.value(Op::Phi, uint, [zero, entry, next, step]);
        self.module.emit(Op::LoopMerge, (merge, step, LoopControl::None));
        self.branch(first);

        self.begin_block(first);
        body(self, index);
        self.branch(step);

        self.begin_block(step);
        self.module.function.body.define(Op::IAdd, Some(uint), next, (index, one));
        let goes_on = self.module.value(Op::ULessThan, boolean, (next, length));
        self.branch_if(goes_on, header, merge);
        self.begin_block(merge);
    }
}
