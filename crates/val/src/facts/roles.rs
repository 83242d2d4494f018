//! What each instruction defines.

use std::cell::Cell;

use bitflags::bitflags;
use spirula_grammar::Op;

use super::{Traits, TypeData, TypeId};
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
        /// It is a value of a pointer type.
        const POINTER = 1;
        /// It or one of its members has a decoration.
        const DECORATED = 1 << 1;
    }
}

/// What one instruction defines.
#[derive(Debug)]
pub struct Entity {
    /// The type of a value, or the type that a declaration declares.
    pub ty: Option<TypeId>,
    pub role: Cell<Role>,
    pub hints: Hints,
    pub op: Op,
}

impl Entity {
    #[inline]
    pub(super) fn new(op: Op, role: Role, ty: Option<TypeId>) -> Self {
        Self { ty, role: Cell::new(role), hints: Hints::empty(), op }
    }

    /// An ordinary value, unless its result type is no type.
    #[inline]
    pub(super) fn value(op: Op, ty: Option<&TypeData>) -> Self {
        let Some(ty) = ty else { return Self::new(op, Role::Other, None) };
        let role =
            if ty.traits.contains(Traits::STORAGE_ONLY) { Role::Restricted } else { Role::Value };
        let hints = if ty.storage_class.is_some() { Hints::POINTER } else { Hints::empty() };
        Self { hints, ..Self::new(op, role, Some(ty.index)) }
    }
}
