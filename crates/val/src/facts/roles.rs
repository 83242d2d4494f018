//! What each instruction defines.

use std::cell::Cell;

use spirula_base::IndexVec;
use spirula_grammar::{Class, ExtInstSet, Op};
use spirula_spirv::{Inst, InstId, Module};

use super::{Traits, TypeId, Types};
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

#[derive(Debug)]
pub struct Entity {
    /// The type of a value, or the type that a declaration declares.
    pub ty: Option<TypeId>,
    pub role: Cell<Role>,
    /// Whether it or one of its members has a decoration.
    pub decorated: bool,
    pub op: Op,
}

impl Entity {
    #[inline(always)]
    pub(super) fn of(
        module: &Module,
        inst: &Inst,
        earlier: &IndexVec<InstId, Self>,
        types: &Types,
    ) -> Self {
        let ty = inst.result_type().and_then(|id| types.resolve(module, earlier, id));
        let role = match (inst.op(), ty) {
            (_, None) if inst.class() == Class::TypeDeclaration => Role::Type,
            (Op::Function, _) => Role::Function,
            (_, None) => Role::Other,
            (Op::SampledImage, _) => Role::Restricted,
            (Op::ExtInst | Op::ExtInstWithForwardRefsKHR, _)
                if inst.ext_set().is_none_or(ExtInstSet::is_non_semantic) =>
            {
                Role::NonSemantic
            }
            (_, Some(ty)) if types[ty].traits.contains(Traits::STORAGE_ONLY) => Role::Restricted,
            _ => Role::Value,
        };
        Self { ty, role: Cell::new(role), decorated: false, op: inst.op() }
    }
}
