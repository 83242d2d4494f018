//! Checks an operation against its family's row: counts, attributes, constraints and ties.

use super::Subject;
use super::composite::indexed_part;
use crate::dialect::{Count, Holds, Record, Slot, Tie};
use crate::findings::{Checked, fail, require};
use crate::ir::{Attribute, AttributeId, Ir, Type, TypeId, ValueId, key};
use crate::print::show_attribute;

pub fn check(subject: &Subject) -> Checked {
    let Subject { ir, operation, operands, .. } = *subject;
    let family = ir[operation].family;
    let results = ir.results(operation);
    count("operand", family.operands, operands.len())?;
    count("result", family.result.as_slice(), results.len())?;
    require!(
        family.role.is_branch() || ir.successors(operation).is_empty(),
        ARITY,
        "it cannot have successors"
    );
    let has_region = family.role.has_region();
    require!(
        ir[operation].region.is_some() == has_region,
        ARITY,
        "it must have {}",
        if has_region { "one region" } else { "no region" }
    );
    attributes(subject)?;
    // A type that breaks its constraint also breaks the ties to it, so those count last.
    let mut broken_tie = Ok(());
    let mut check = |slot: &Slot, place, value: ValueId| {
        let ty = ir[value].ty;
        if slot.tie != Tie::Free && broken_tie.is_ok() {
            broken_tie = tie(subject, slot, place, ty);
        }
        constraint(subject, slot, place, ty)
    };
    for (index, &operand) in operands.iter().enumerate() {
        family.operand(index).map_or(Ok(()), |slot| check(slot, Place::Operand(index), operand))?;
    }
    if let Some(slot) = &family.result {
        results.iter().try_for_each(|&result| check(slot, Place::Result, result))?;
    }
    broken_tie
}

#[derive(Clone, Copy)]
enum Place {
    Operand(usize),
    Result,
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Operand(index) => write!(f, "operand #{index}"),
            Self::Result => f.write_str("the result"),
        }
    }
}

#[inline(always)]
fn count(what: &str, slots: &[Slot], found: usize) -> Checked {
    let last = slots.last().map_or(Count::One, |slot| slot.count);
    let fewest = slots.len() - usize::from(last != Count::One);
    if found >= fewest && (found <= slots.len() || last == Count::Any) {
        return Ok(());
    }
    wrong_count(what, last, fewest, found)
}

#[cold]
fn wrong_count(what: &str, last: Count, fewest: usize, found: usize) -> Checked {
    let expected = match last {
        Count::One => fewest.to_string(),
        Count::Optional => format!("{fewest} or {}", fewest + 1),
        Count::Any => format!("at least {fewest}"),
    };
    fail!(ARITY, "the number of {what}s must be {expected}, found {found}")
}

#[inline(always)]
fn constraint(subject: &Subject, slot: &Slot, place: Place, ty: TypeId) -> Checked {
    require!(
        slot.accepts.accepts(subject.ir, ty),
        OPERAND_TYPE,
        "{place} must be {}, found `{}`",
        slot.accepts.describe(),
        subject.show(ty)
    );
    Ok(())
}

#[inline]
fn tie(subject: &Subject, slot: &Slot, place: Place, ty: TypeId) -> Checked {
    let ir = subject.ir;
    let (expected, why) = match slot.tie {
        Tie::Free => return Ok(()),
        Tie::Operand(index) => (Some(subject.operand(index.into())), "as an earlier operand is"),
        Tie::Result => (Some(subject.result()), "as the result is"),
        Tie::Bool => (Some(TypeId::BOOL), "always"),
        Tie::I32 => (Some(TypeId::I32), "always"),
        Tie::Pointee => (ir.pointee(subject.operand(0)), "which the pointer points to"),
        Tie::ResultPointee => (ir.pointee(subject.result()), "which the result points to"),
        Tie::Component => (Some(ir.component(subject.operand(0))), "the component of operand #0"),
        Tie::ResultMember => (ir.part_type(subject.result(), 0), "as the result's members are"),
        Tie::Image => match ir[subject.operand(0)] {
            Type::SampledImage(image) => (Some(image), "the image that is sampled"),
            _ => return Ok(()),
        },
        Tie::Extracted => {
            let indices = ir.list_attribute(subject.operation, key::INDICES);
            (Some(indexed_part(ir, subject.operand(0), indices)?), "which the indices select")
        }
        Tie::Comparison => {
            let fits = ir.vector_length(ty) == ir.vector_length(subject.operand(0));
            require!(fits, OPERAND_TYPE, "{place} must have as many components as the operands");
            return Ok(());
        }
    };
    match expected {
        Some(expected) if expected != ty => {
            let (expected, found) = (subject.show(expected), subject.show(ty));
            fail!(OPERAND_TYPE, "{place} must be `{expected}`, {why}; found `{found}`")
        }
        _ => Ok(()),
    }
}

fn attributes(subject: &Subject) -> Checked {
    let ir = subject.ir;
    let family = ir[subject.operation].family;
    for inherent in family.attributes {
        let name = || ir.names.text(inherent.key);
        match subject.attribute(inherent.key) {
            None => {
                require!(!inherent.required, ATTRIBUTE, "the attribute `{}` is missing", name())
            }
            Some(value) => require!(
                holds(ir, inherent.holds, value),
                ATTRIBUTE,
                "`{}` must be {}, found `{}`",
                name(),
                describe(inherent.holds),
                show_attribute(ir, value)
            ),
        }
    }
    Ok(())
}

fn holds(ir: &Ir, expected: Holds, value: AttributeId) -> bool {
    let all = |items: &[AttributeId], inner| items.iter().all(|&item| holds(ir, inner, item));
    match (expected, &ir[value]) {
        (Holds::Enum(wanted) | Holds::EnumConstant(wanted), Attribute::Enum(found, _)) => {
            wanted == *found
        }
        (Holds::Alignment, Attribute::Scalar { ty: TypeId::I32, bits }) => {
            bits.is_power_of_two() && *bits < 1 << 31
        }
        (Holds::I32Array, Attribute::Array(items)) => all(items, Holds::I32),
        (Holds::Symbols, Attribute::Array(items)) => all(items, Holds::Symbol),
        (Holds::Dictionaries, Attribute::Array(items)) => {
            items.iter().all(|&item| matches!(ir[item], Attribute::Dictionary(_)))
        }
        (Holds::FunctionType, Attribute::Type(ty)) => ir.signature(*ty).is_some(),
        (Holds::I32, Attribute::Scalar { ty: TypeId::I32, .. })
        | (Holds::Bool, Attribute::Scalar { ty: TypeId::BOOL, .. })
        | (Holds::String, Attribute::String(_))
        | (Holds::Symbol, Attribute::Symbol(_))
        | (Holds::Type, Attribute::Type(_))
        | (Holds::Requirements, Attribute::Requirements(_))
        | (Holds::Linkage, Attribute::Record(Record::Linkage, _))
        | (Holds::Anything, _) => true,
        _ => false,
    }
}

fn describe(holds: Holds) -> String {
    match holds {
        Holds::Enum(enumeration) | Holds::EnumConstant(enumeration) => {
            return format!("a `#spirv.{}`", enumeration.attribute_name());
        }
        Holds::Alignment => "an `i32` that is a power of two",
        Holds::I32 => "an `i32`",
        Holds::I32Array => "an array of `i32`, such as `[0 : i32]`",
        Holds::Bool => "`true` or `false`",
        Holds::String => "a string",
        Holds::Symbol => "a symbol",
        Holds::Symbols => "an array of symbols",
        Holds::Type => "a type",
        Holds::FunctionType => "a function type",
        Holds::Dictionaries => "an array of dictionaries",
        Holds::Requirements => "a `#spirv.vce`",
        Holds::Linkage => "a `#spirv.linkage_attributes`",
        Holds::Anything => "an attribute",
    }
    .into()
}
