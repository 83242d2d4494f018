//! Constants, specialization constants and undefined values.

use spirula_grammar::{Decoration, Op};

use super::{spec_constant_op, types};
use crate::check::words::counted;
use crate::check::{BOOL, Check, INT, Pattern, Scalars, Site, Traits, Type};
use crate::instructions::compute::composite;
use crate::rules;

pub fn check(site: &Site) -> Check {
    match site.op {
        Op::ConstantTrue | Op::ConstantFalse | Op::SpecConstantTrue | Op::SpecConstantFalse => {
            site.result()?.require(BOOL)?;
        }
        Op::Constant | Op::SpecConstant => check_literal(site)?,
        Op::ConstantComposite
        | Op::SpecConstantComposite
        | Op::ConstantCompositeReplicateEXT
        | Op::SpecConstantCompositeReplicateEXT => check_composite(site)?,
        Op::ConstantSampler => _ = site.result()?.require(Pattern::declared_by(Op::TypeSampler))?,
        Op::ConstantNull => {
            let result = site.result()?;
            result
                .require_that(!result.ty.holds(Traits::NO_NULL), "a type that has a null value")?;
        }
        Op::SpecConstantOp => spec_constant_op::check(site)?,
        Op::ConstantDataKHR => check_data(site)?,
        Op::SpecConstantDataKHR => site.advise(|| check_data(site))?,
        Op::ConstantFunctionPointerINTEL => check_function_pointer(site)?,
        Op::ConstantSizeOfEXT => {
            site.result()?.require(INT.bits(32 | 64))?;
            let measured = site.type_argument(0)?;
            measured.require_that(types::is_descriptor(measured.ty), "a descriptor type")?;
        }
        _ => {}
    }
    match site.inst.result_type() {
        Some(_) => composite::refuse_storage_only(site, site.result()?, "make a constant of"),
        None => Ok(()),
    }
}

pub fn check_undefined(site: &Site) -> Check {
    let result = site.result()?;
    result.require_that(result.ty.op() != Op::TypeVoid, "the type of a value")?;
    composite::refuse_storage_only(site, result, "make an undefined value of")
}

/// The bits of a literal's last word that its type leaves over must extend it.
pub fn check_extension_bits(site: &Site, last: usize, ty: Type) -> Check {
    let (word, spare) = (site.arg::<u32>(last), ty.width().wrapping_neg() % 32);
    let is_signed = ty.scalar() == Scalars::SIGNED;
    let extended =
        if is_signed { ((word << spare) as i32 >> spare) as u32 } else { word << spare >> spare };
    if extended == word {
        return Ok(());
    }
    let fill = if is_signed { "copies of its sign" } else { "0" };
    let message = format!(
        "the bits above the {} of this literal must be {fill}, but it is {word:#x}",
        ty.width()
    );
    site.error_at(last, rules::OPERAND_VALUE, message).fail()
}

fn check_literal(site: &Site) -> Check {
    check_extension_bits(site, site.args().len() - 1, site.result()?.ty)
}

fn check_composite(site: &Site) -> Check {
    let is_specializable =
        matches!(site.op, Op::SpecConstantComposite | Op::SpecConstantCompositeReplicateEXT);
    for constituent in site.values(0) {
        let constituent = constituent?;
        match constituent.definition().op() {
            Op::Undef | Op::PoisonKHR => {}
            op if !is_specializable && is_spec_constant(op) => {
                let message = format!(
                    "{} cannot hold a specialization constant; use `OpSpecConstantComposite`",
                    site.name()
                );
                return constituent.error(rules::CONSTANT_REQUIRED, message).fail();
            }
            _ => _ = constituent.require_constant()?,
        }
    }
    match site.op {
        Op::ConstantComposite | Op::SpecConstantComposite => composite::check_constituents(site),
        _ => composite::check_replicate(site),
    }
}

fn is_spec_constant(op: Op) -> bool {
    matches!(
        op,
        Op::SpecConstantTrue
            | Op::SpecConstantFalse
            | Op::SpecConstant
            | Op::SpecConstantComposite
            | Op::SpecConstantCompositeReplicateEXT
            | Op::SpecConstantOp
            | Op::SpecConstantDataKHR
    )
}

fn check_function_pointer(site: &Site) -> Check {
    let (result, function) = (site.result()?, site.defined_by(0, Op::Function)?);
    let points_to_it = result.ty.pointee().is_some_and(|it| it.id() == function.id(1));
    result.require_that(points_to_it, "a pointer to the function's type").map(drop)
}

fn check_data(site: &Site) -> Check {
    let result = site.result()?;
    let element = result.ty.element().filter(|it| result.ty.op() == Op::TypeArray && it.is(INT));
    let Some(element) = element else {
        return result.mismatch("an array of integer scalars").fail();
    };
    result.require_that(
        !result.ty.has_decoration(Decoration::ArrayStride),
        "an array without an `ArrayStride`",
    )?;
    let found = site.args().len() as u64;
    let needed = result
        .ty
        .count()
        .map_or(found.max(1), |count| (u64::from(count) * u64::from(element.width())).div_ceil(32));
    if found != needed {
        let message =
            format!("{} takes {} of data, not {found}", result.ty, counted(needed, "word"));
        return site.error(rules::OPERAND_COUNT, message).fail();
    }
    Ok(())
}
