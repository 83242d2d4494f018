//! An operand that has a type, and the demands that can be made of it.

use std::fmt::Display;

use bitflags::bitflags;
use spirula_base::Rule;
use spirula_grammar::{Class, Op, OperandKind};
use spirula_spirv::{Id, Inst, InstId};

use super::context::known_integer;
use super::{Check, Draft, Pattern, Shapes, Type};
use crate::rules;

bitflags! {
    /// Ways in which two types can be alike.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct Same: u8 {
        const TYPE = 1;
        /// Both scalars, or vectors or cooperative matrices of the same size.
        const SHAPE = 1 << 1;
        /// The width of the components.
        const WIDTH = 1 << 2;
        /// The type of the components.
        const COMPONENT = 1 << 3;
        const SHAPE_AND_WIDTH = Self::SHAPE.bits() | Self::WIDTH.bits();
    }
}

/// A result type, an argument that is a type, or an argument that is a value.
#[derive(Clone, Copy)]
pub struct Operand<'c> {
    /// The type that it is, or that it has.
    pub ty: Type<'c>,
    definition: InstId,
    inst: InstId,
    word: u16,
}

impl<'c> Operand<'c> {
    #[inline]
    pub(super) fn new(ty: Type<'c>, definition: InstId, inst: InstId, word: usize) -> Self {
        Self { ty, definition, inst, word: word as u16 }
    }

    #[inline]
    fn user(self) -> Inst<'c> {
        self.ty.cx().module.inst(self.inst)
    }

    #[inline]
    pub fn id(self) -> Id {
        self.definition().result().unwrap_or_default()
    }

    /// The instruction that defines it.
    #[inline]
    pub fn definition(self) -> Inst<'c> {
        self.ty.cx().module.inst(self.definition)
    }

    /// Whether it is a constant or a specialization constant.
    #[inline]
    pub fn is_constant(self) -> bool {
        self.definition().class() == Class::ConstantCreation
    }

    /// Its bits, if it is an integer scalar constant that no specialization can change.
    #[inline]
    pub fn known_integer(self) -> Option<u64> {
        known_integer(&self.definition(), self.ty.op())
    }

    /// Demands that its type match a pattern.
    #[inline]
    pub fn require(self, pattern: Pattern) -> Check<Self> {
        self.require_that(self.ty.is(pattern), pattern)
    }

    /// Demands something of its type. `expected` completes "expected the operand to be ...".
    #[inline]
    pub fn require_that(self, holds: bool, expected: impl Display) -> Check<Self> {
        if holds { Ok(self) } else { self.mismatch(expected).fail() }
    }

    /// Demands exactly this type. `why` names it, as in "the pointer's pointee".
    #[inline]
    pub fn require_type(self, ty: Type, why: impl Display) -> Check<Self> {
        if self.ty == ty {
            return Ok(self);
        }
        self.mismatch(format_args!("of type {ty}, {why}")).defined_here(ty.id()).fail()
    }

    /// Demands that its type be like another operand's.
    #[inline]
    pub fn require_like(self, other: Self, same: Same) -> Check<Self> {
        if self.ty == other.ty { Ok(self) } else { self.compare(other, same) }
    }

    fn compare(self, other: Self, same: Same) -> Check<Self> {
        let (ty, model) = (self.ty, other.ty);
        let property = match same {
            _ if same.contains(Same::TYPE) => "type",
            _ if same.contains(Same::SHAPE) && !same_shape(ty, model) => match model.shape() {
                Shapes::COOPERATIVE_MATRIX => "scope, size and use",
                _ => "number of components",
            },
            _ if same.contains(Same::WIDTH) && ty.width() != model.width() => "bit width",
            _ if same.contains(Same::COMPONENT) && ty.component() != model.component() => {
                "component type"
            }
            _ => return Ok(self),
        };
        let (subject, name) = (self.subject(), other.name());
        let message = match property {
            "type" if other.is_result() => {
                format!("expected {subject} to have the result type {model}, found {ty}")
            }
            _ => {
                format!("expected {subject} to have the {property} of {name}, {model}, found {ty}")
            }
        };
        self.error(self.type_rule(), message).fail()
    }

    /// Demands a constant or a specialization constant.
    #[inline]
    pub fn require_constant(self) -> Check<Self> {
        if self.is_constant() {
            return Ok(self);
        }
        let (subject, found) = (self.subject(), self.definition().op());
        self.error(
            rules::CONSTANT_REQUIRED,
            format!("expected {subject} to be a constant, found an `{found}`"),
        )
        .fail()
    }

    /// Begins the finding "expected the operand to be `expected`, found its type".
    #[cold]
    pub fn mismatch(self, expected: impl Display) -> Draft<'c> {
        self.error(
            self.type_rule(),
            format!("expected {} to be {expected}, found {}", self.subject(), self.ty),
        )
    }

    /// Begins a finding that marks it, and points to its definition.
    #[cold]
    pub fn error(self, rule: &'static Rule, message: impl Into<String>) -> Draft<'c> {
        self.ty
            .cx()
            .error(rule, self.inst, message)
            .at_word(self.word.into())
            .defined_here(self.id())
    }

    /// As in "`Pointer` of `OpLoad`".
    #[cold]
    pub fn subject(self) -> String {
        subject(&self.user(), self.word.into())
    }

    /// As in "`Pointer`".
    #[cold]
    pub fn name(self) -> String {
        name(&self.user(), self.word.into())
    }

    fn is_result(self) -> bool {
        self.user().kinds().get(usize::from(self.word)) == Some(&OperandKind::IdResultType)
    }

    fn type_rule(self) -> &'static Rule {
        if self.is_result() { rules::RESULT_TYPE } else { rules::OPERAND_TYPE }
    }
}

fn name(inst: &Inst, word: usize) -> String {
    match inst.operand_name(word) {
        Some("Result Type") => "the result type".to_owned(),
        Some("IdRef") | None => "an operand".to_owned(),
        // A list is named like "Argument 0, Argument 1, ...".
        Some(list) if list.contains(',') => {
            let noun = list.split([' ', ',']).next().unwrap_or(list).to_lowercase();
            format!("this {noun}")
        }
        Some(name) => format!("`{name}`"),
    }
}

pub(super) fn subject(inst: &Inst, word: usize) -> String {
    let operation = inst.inner_grammar().or(inst.op().info()).map_or("", |info| info.name());
    format!("{} of `{operation}`", name(inst, word))
}

/// Sizes that specialization decides are given the benefit of the doubt.
fn same_shape(a: Type, b: Type) -> bool {
    if a.shape() != b.shape() {
        return false;
    }
    if a.shape() != Shapes::COOPERATIVE_MATRIX {
        return a.count().zip(b.count()).is_none_or(|(a, b)| a == b);
    }
    let parameters = if a.op() == Op::TypeCooperativeMatrixKHR { 1..5 } else { 1..4 };
    a.op() == b.op() && parameters.into_iter().all(|index| a.may_share_parameter(index, b, index))
}
