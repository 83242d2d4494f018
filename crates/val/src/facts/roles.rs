//! What each instruction defines.

use std::cell::Cell;

use bitflags::bitflags;
use spirula_grammar::Op;

use super::TypeId;
use crate::report::Reported;

/// How an instruction's result may be used.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A value that any instruction may use.
    Value,
    /// A variable outside functions.
    Global,
    /// A value that only some instructions may use, because of its type or its origin.
    Restricted,
    /// The result of a non-semantic instruction.
    NonSemantic,
    Type,
    Function,
    /// A label, a string, an import or the like, or no result at all.
    Other,
    /// The instruction is wrong, or builds on one that is.
    Poisoned(Reported),
}

bitflags! {
    /// What is asked about an entity too often to look it up.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct Hints: u8 {
        /// It is a pointer type, or a value of one.
        const POINTER = 1;
        /// It or one of its members has a decoration.
        const DECORATED = 1 << 1;
        /// It is a type with [`Traits::STORAGE_ONLY`](super::Traits::STORAGE_ONLY), or a value of one.
        const STORAGE_ONLY = 1 << 2;
    }
}

/// What one instruction defines.
#[derive(Debug, Clone)]
pub struct Entity {
    /// The type of a value, or the type that a declaration declares.
    pub ty: Option<TypeId>,
    pub role: Cell<Role>,
    pub hints: Hints,
    pub op: Op,
}

impl Entity {
    pub(super) fn none() -> Self {
        Self { ty: None, role: Cell::new(Role::Other), hints: Hints::empty(), op: Op::Nop }
    }

    #[inline]
    pub(super) fn define(&mut self, role: Role, ty: Option<TypeId>, hints: Hints) {
        (self.role, self.ty, self.hints) = (Cell::new(role), ty, hints);
    }
}
