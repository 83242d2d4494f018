//! A variable, with its type and its decorations at hand.

use std::cell::Cell;

use spirula_grammar::{Decoration, Op, StorageClass};
use spirula_spirv::{Id, InstId};

use super::Decorated;
use crate::check::{Context, Type};

/// An `OpVariable` or an `OpUntypedVariableKHR`.
pub struct Variable<'c> {
    pub inst: InstId,
    pub class: StorageClass,
    pub pointer: Type<'c>,
    /// What it holds. An untyped variable need not say.
    pub data: Option<Type<'c>>,
    pub decorations: Decorated<'c>,
    /// The last entry point that listed it, counted from 1.
    pub listed_by: Cell<usize>,
    /// The last entry point that used it, counted from 1.
    pub used_by: Cell<usize>,
}

impl<'c> Variable<'c> {
    /// The variable that a sound instruction declares, if it declares one.
    pub fn at(cx: &'c Context<'c>, position: InstId) -> Option<Self> {
        Self::with(cx, position, Decorated::new(cx.decorations_of(position)))
    }

    #[inline]
    pub fn with(cx: &'c Context<'c>, position: InstId, decorations: Decorated<'c>) -> Option<Self> {
        cx.sound(position).ok()?;
        let (inst, pointer) = (cx.module.inst(position), cx.ty(cx.entities[position].ty?));
        if !matches!(inst.op(), Op::Variable | Op::UntypedVariableKHR) {
            return None;
        }
        Some(Self {
            inst: position,
            class: inst.arg(0),
            pointer,
            data: cx.held_by(inst),
            decorations,
            listed_by: Cell::new(0),
            used_by: Cell::new(0),
        })
    }

    #[inline]
    pub fn has(&self, kind: Decoration) -> bool {
        self.decorations.has(kind)
    }

    pub fn is_untyped(&self) -> bool {
        self.pointer.op() == Op::TypeUntypedPointerKHR
    }

    pub fn is_input_or_output(&self) -> bool {
        matches!(self.class, StorageClass::Input | StorageClass::Output)
    }

    pub fn initializer(&self) -> Option<Id> {
        self.pointer.cx().module.inst(self.inst).try_arg(1 + usize::from(self.is_untyped()))
    }

    #[cold]
    pub fn name(&self) -> String {
        self.pointer.cx().name_of(self.inst)
    }
}
