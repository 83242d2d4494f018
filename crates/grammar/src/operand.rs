//! Operands, their kinds, and the enumerants of those kinds.

use std::fmt;

use crate::generated::tables::{ENUMERANTS, KINDS, NAMES, OPERANDS};
use crate::pool::{Run, Text, find_name};
use crate::{Availability, OperandKind, enumerant_index};

/// How often an operand occurs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quantifier {
    /// Once.
    One,
    /// At most once.
    Optional,
    /// Any number of times.
    Variadic,
}

/// An operand of an instruction, or a parameter of an enumerant.
#[derive(Debug, Clone, Copy)]
pub struct Operand {
    /// How to read it.
    pub kind: OperandKind,
    /// How often it occurs.
    pub quantifier: Quantifier,
    name: Text,
}

impl Operand {
    pub(crate) const fn new(kind: OperandKind, quantifier: Quantifier, name: Text) -> Self {
        Self { kind, quantifier, name }
    }

    /// The specification's name for it, such as `Pointer`, or else the name of its kind.
    pub fn name(&self) -> &'static str {
        match (self.name.get(), self.kind) {
            ("", OperandKind::IdResultType) => "Result Type",
            ("", OperandKind::IdResult) => "Result",
            ("", kind) => kind.name(),
            (name, _) => name,
        }
    }
}

/// The family of an operand kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Category {
    /// An id.
    Id,
    /// A number or a string.
    Literal,
    /// One enumerant, then its parameters.
    ValueEnum,
    /// A mask of enumerants, then their parameters from the lowest bit up.
    BitEnum,
    /// A pair of operands.
    Composite,
}

/// A named value of an operand kind, or a named bit of a mask.
#[derive(Debug)]
pub struct Enumerant {
    name: Text,
    /// The value or the bit.
    pub value: u32,
    parameters: Run,
    /// What enables it.
    pub availability: Availability,
}

impl Enumerant {
    pub(crate) const fn new(
        name: Text,
        value: u32,
        parameters: Run,
        availability: Availability,
    ) -> Self {
        Self { name, value, parameters, availability }
    }

    /// The main name.
    #[inline]
    pub fn name(&self) -> &'static str {
        self.name.get()
    }

    /// The operands that follow it.
    #[inline]
    pub const fn parameters(&self) -> &'static [Operand] {
        self.parameters.of(&OPERANDS)
    }
}

impl OperandKind {
    /// The name, such as `StorageClass`.
    pub fn name(self) -> &'static str {
        KINDS[self as usize].name.get()
    }

    /// The family.
    #[inline]
    pub const fn category(self) -> Category {
        KINDS[self as usize].category
    }

    /// All enumerants, in order of value.
    #[inline]
    pub const fn enumerants(self) -> &'static [Enumerant] {
        KINDS[self as usize].enumerants.of(&ENUMERANTS)
    }

    /// The enumerant with this value.
    #[inline]
    pub fn enumerant(self, value: u32) -> Option<&'static Enumerant> {
        enumerant_index::find(self, value)
    }

    /// The enumerant with this name or alias.
    pub fn enumerant_named(self, name: &str) -> Option<&'static Enumerant> {
        Some(&self.enumerants()[find_name(KINDS[self as usize].names, name)?])
    }

    /// Every name and alias, with its enumerant.
    pub fn names(self) -> impl Iterator<Item = (&'static str, &'static Enumerant)> {
        let names = KINDS[self as usize].names.of(&NAMES).iter();
        names.map(move |&(name, index)| (name.get(), &self.enumerants()[usize::from(index)]))
    }

    /// Each set bit of a mask from the lowest up: its enumerant, or the bit if it has none.
    pub fn bits(self, mut mask: u32) -> impl Iterator<Item = Result<&'static Enumerant, u32>> {
        std::iter::from_fn(move || {
            let bit = 1u32.checked_shl(mask.trailing_zeros())?;
            mask ^= bit;
            Some(self.enumerant(bit).ok_or(bit))
        })
    }

    /// Writes a value as assembly spells it. What has no name is written as a number.
    pub fn write(self, value: u32, out: &mut impl fmt::Write) -> fmt::Result {
        match self.enumerant(value) {
            Some(enumerant) => out.write_str(enumerant.name()),
            None if self.category() != Category::BitEnum || value == 0 => write!(out, "{value}"),
            None => self.bits(value).enumerate().try_for_each(|(index, bit)| {
                out.write_str(if index == 0 { "" } else { "|" })?;
                match bit {
                    Ok(enumerant) => out.write_str(enumerant.name()),
                    Err(bit) => write!(out, "{bit:#x}"),
                }
            }),
        }
    }
}
