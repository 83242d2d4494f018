//! Cooperative vectors.

use spirula_grammar::{ComponentType, Op};

use super::matrix::{check_memory_operands, shared_pointer};
use crate::check::{BOOL, Check, INT, NUMBER, Operand, Pattern, Same, Signature, Site, Spec, Type};
use crate::instructions::memory::Pointer;
use crate::rules::SHAPE_MISMATCH;

const VECTOR: Pattern = Pattern::declared_by(Op::TypeVectorIdEXT);
const WORD: Spec = INT.bits(32).spec();
const OFFSET: Pattern = INT.bits(32 | 64);

/// M, K, the matrix's layout, and whether it is transposed.
static SHAPE: Signature = Signature::without_result(&[
    WORD.constant(),
    WORD.constant(),
    WORD.constant(),
    BOOL.spec().constant(),
]);
/// The matrix's layout, its interpretation and its stride.
static OUTER_PRODUCT: Signature = Signature::without_result(&[WORD; 3]);

/// A pointer to an array, and the offset into it that follows.
fn array<'c>(site: &Site<'c>, index: usize) -> Check<Pointer<'c>> {
    let pointer = shared_pointer(site, index)?;
    let is_array =
        |ty: Type| ty.is_array() && ty.element().is_some_and(|it| it.is(NUMBER.or_vector()));
    pointer
        .operand
        .require_that(pointer.pointee().is_none_or(is_array), "a pointer to an array of numbers")?;
    site.value(index + 1)?.require(OFFSET)?;
    Ok(pointer)
}

pub fn check_access(site: &Site) -> Check {
    let is_load = site.op == Op::CooperativeVectorLoadNV;
    if is_load { site.result()? } else { site.value(2)? }.require(VECTOR)?;
    check_memory_operands(site, if is_load { 2 } else { 3 }, array(site, 0)?)
}

fn interpretation(site: &Site, index: usize) -> Check<Option<ComponentType>> {
    let value = site.value(index)?.require(INT.bits(32))?.require_constant()?.known_integer();
    Ok(value.map(|value| ComponentType(value as u32)))
}

pub fn check_product(site: &Site) -> Check {
    let (result, input) =
        (site.result()?.require(VECTOR)?, site.value(0)?.require(NUMBER.or_vector())?);
    site.advise(|| input.require(VECTOR).map(drop))?;
    let is_wide = result.ty.is(INT.bits(32).vector())
        || !result.ty.is(INT.vector()) && matches!(result.ty.width(), 16 | 32);
    result.require_that(is_wide, "made of 32-bit integers, or of 16- or 32-bit floats")?;
    let is_unpacked = interpretation(site, 1)?.is_some_and(|it| {
        !matches!(it, ComponentType::SignedInt8PackedNV | ComponentType::UnsignedInt8PackedNV)
    });
    let has_bias = site.op == Op::CooperativeVectorMatrixMulAddNV;
    let shape = if has_bias { 8 } else { 5 };
    for index in (2..shape).step_by(3) {
        array(site, index)?;
        interpretation(site, index + 2)?;
    }
    SHAPE.check(&site.skipping(shape))?;
    require_size(site, result, shape)?;
    if is_unpacked { require_size(site, input, shape + 1) } else { Ok(()) }
}

fn require_size(site: &Site, vector: Operand, index: usize) -> Check {
    let size = site.value(index)?;
    match size.known_integer().zip(vector.ty.count()) {
        Some((stated, actual)) if stated != actual.into() => {
            let message = format!(
                "{} is {stated}, but {} has {actual} components",
                size.name(),
                vector.name()
            );
            size.error(SHAPE_MISMATCH, message).fail()
        }
        _ => Ok(()),
    }
}

pub fn check_accumulation(site: &Site) -> Check {
    array(site, 0)?;
    let first = site.value(2)?.require(VECTOR)?;
    if site.op == Op::CooperativeVectorReduceSumAccumulateNV {
        return Ok(());
    }
    site.value(3)?.require(VECTOR)?.require_like(first, Same::COMPONENT)?;
    OUTER_PRODUCT.check(&site.skipping(4))
}
