//! What the qualifiers of an expression do to its instructions.

use spirula_glsl::tree::Node;
use spirula_glsl::types::{Flags, Precision};
use spirula_grammar::{Class, Decoration, Op, Version};
use spirula_spirv::Id;
use spirula_spirv::builder::{OperandList, Role};

use crate::generator::{Generator, Traits};

bitflags::bitflags! {
    /// How the instructions of the current expression are emitted.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(crate) struct Mode: u8 {
        /// Results are `RelaxedPrecision`.
        const RELAXED = 1;
        /// Arithmetic is `NoContraction`.
        const PRECISE = 1 << 1;
        /// Results are `NonUniform`.
        const NON_UNIFORM = 1 << 2;
        /// An operation on constants becomes an `OpSpecConstantOp`, where SPIR-V allows.
        const SPECIALIZING = 1 << 3;
    }
}

impl Mode {
    /// The mode for the instructions of `node` itself.
    #[inline]
    pub fn of(node: &Node) -> Self {
        let mut mode = Self::empty();
        mode.set(Self::RELAXED, is_relaxed(node.computing_precision()));
        mode.set(Self::PRECISE, node.qualifiers.has(Flags::PRECISE));
        mode.set(Self::NON_UNIFORM, node.qualifiers.has(Flags::NON_UNIFORM));
        mode.set(Self::SPECIALIZING, node.qualifiers.is_specialization());
        mode
    }
}

impl Generator<'_> {
    /// Runs `emit` in another mode.
    #[inline]
    pub fn in_mode<T>(&mut self, mode: Mode, emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.mode, mode);
        let result = emit(self);
        self.mode = outer;
        result
    }

    /// Applies the mode to the last instruction, which starts at `start`, and gives its result.
    pub fn apply_mode(&mut self, op: Op, id: Id, start: usize) -> Id {
        if self.mode.contains(Mode::SPECIALIZING) && self.may_specialize(op, start) {
            // Equal constants are shared, so none takes on the precision of one use.
            return self.specialize(op, start);
        }
        if self.mode.contains(Mode::PRECISE)
            && op.info().is_some_and(|info| info.class == Class::Arithmetic)
        {
            self.module.decorate(id, Decoration::NoContraction, ());
        }
        if self.mode.contains(Mode::RELAXED) {
            self.relax(id);
        }
        if self.mode.contains(Mode::NON_UNIFORM) {
            self.make_non_uniform(id);
        }
        id
    }

    /// Decorates `id` as `RelaxedPrecision`, once.
    pub fn relax(&mut self, id: Id) {
        if !self.is(id, Traits::RELAXED) {
            self.mark(id, Traits::RELAXED);
            self.module.decorate(id, Decoration::RelaxedPrecision, ());
        }
    }

    /// Decorates `id` as `NonUniform`, once.
    pub fn make_non_uniform(&mut self, id: Id) {
        if !self.is(id, Traits::NON_UNIFORM) && !self.is(id, Traits::CONSTANT) {
            self.mark(id, Traits::NON_UNIFORM);
            self.module.decorate(id, Decoration::NonUniform, ());
        }
    }

    fn may_specialize(&self, op: Op, start: usize) -> bool {
        let is_allowed = match op {
            Op::UConvert => self.version >= Version::V1_4,
            Op::SConvert | Op::FConvert | Op::SNegate | Op::IAdd | Op::ISub | Op::IMul => true,
            Op::UDiv | Op::SDiv | Op::UMod | Op::SMod => true,
            Op::VectorShuffle | Op::CompositeExtract | Op::CompositeInsert => true,
            _ => {
                (Op::LogicalEqual..=Op::SLessThanEqual).contains(&op)
                    || (Op::ShiftRightLogical..=Op::Not).contains(&op)
            }
        };
        let instruction = self.module.function.body.at(start);
        is_allowed && instruction.uses().skip(1).all(|id| self.is(id, Traits::CONSTANT))
    }

    /// Turns the last instruction into a specialization constant.
    fn specialize(&mut self, op: Op, start: usize) -> Id {
        let instruction = self.module.function.body.at(start);
        let (ty, mut operands) = (Id(instruction.words[1]), OperandList::default());
        for (word, role) in instruction.tagged().skip(3) {
            if role == Role::Id { operands.id(Id(word)) } else { operands.literal(word) }
        }
        self.module.function.body.truncate(start);
        let id = self.module.intern_constant(Op::SpecConstantOp, ty, (u32::from(op.0), operands));
        self.mark(id, Traits::CONSTANT | Traits::SPECIALIZED);
        id
    }
}

pub(crate) fn is_relaxed(precision: Precision) -> bool {
    matches!(precision, Precision::Low | Precision::Medium)
}
