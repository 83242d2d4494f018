//! QCOM's conversions between arrays and cooperative matrices.

use spirula_grammar::{CooperativeMatrixUse as Use, Op, Scope};

use super::matrix::MATRIX;
use super::{COLUMNS, ROWS, SCOPE, USE};
use crate::check::{Check, FLOAT, INT, Operand, Site, Type, UINT};
use crate::rules::SHAPE_MISMATCH;

/// The bits of a row of a left factor, and of a column of a right one.
const FACTOR_BITS: u64 = 256;

fn element(array: Operand) -> Check<Type> {
    let element = array.ty.element().filter(|_| array.ty.op() == Op::TypeArray);
    element.ok_or_else(|| array.mismatch("an array").emit())
}

fn plain_element(array: Operand) -> Check<Type> {
    let element = element(array)?;
    let is_plain = element.is(INT.bits(32)) || element.is(FLOAT.bits(16 | 32));
    array.require_that(is_plain, "an array of 32-bit integers, or of 16- or 32-bit floats")?;
    Ok(element)
}

fn bits(array: Operand, element: Type) -> Option<u64> {
    array.ty.count().map(|count| u64::from(count) * u64::from(element.width()))
}

pub fn check_cast(site: &Site) -> Check {
    let (result, source) = (site.result()?, site.value(0)?);
    let sizes = bits(result, plain_element(result)?).zip(bits(source, plain_element(source)?));
    let expected = format_args!("of as many bits as the result, {}", result.ty);
    source.require_that(sizes.is_none_or(|(a, b)| a == b), expected).map(drop)
}

pub fn check_slice(site: &Site) -> Check {
    let (result, source) = (site.result()?, site.value(0)?);
    let wanted = plain_element(source)?;
    result.require_that(element(result)? == wanted, format_args!("an array of {wanted}"))?;
    let start = site.value(1)?;
    start.require_that(start.ty.without_arrays().component().is(INT.bits(32)), INT.bits(32))?;
    site.advise(|| start.require(INT).map(drop))
}

/// Each invocation's array is one row or one column of the matrix, perhaps packed into words.
pub fn check_conversion(matrix: Operand, array: Operand) -> Check {
    let (component, element) = (matrix.require(MATRIX)?.ty.component(), element(array)?);
    let is_subgroup =
        matrix.ty.parameter(SCOPE).is_none_or(|scope| scope == Scope::Subgroup.0.into());
    matrix.require_that(is_subgroup, "a matrix of `Subgroup` scope")?;
    let expected = format_args!("an array of {component}, or of 32-bit unsigned integers");
    array.require_that(element == component || element.is(UINT.bits(32)), expected)?;

    let Some(usage) = matrix.ty.parameter(USE).map(|value| Use(value as u32)) else {
        return Ok(());
    };
    let is_factor = usage != Use::MatrixAccumulatorKHR;
    let integer = INT.bits(if is_factor { 8 } else { 32 });
    let is_supported = component.is(integer) || component.is(FLOAT.bits(16 | 32));
    matrix
        .require_that(is_supported, format_args!("made of {integer} or a 16- or 32-bit float"))?;

    let (side, line) = if usage == Use::MatrixBKHR { (ROWS, "column") } else { (COLUMNS, "row") };
    let known =
        matrix.ty.parameter(side).map(|count| count.saturating_mul(component.width().into()));
    if let Some(found) = known.filter(|&found| is_factor && found != FACTOR_BITS) {
        let message = format!("a {line} of a `{usage}` has {FACTOR_BITS} bits, not {found}");
        return matrix.error(SHAPE_MISMATCH, message).fail();
    }
    match known.zip(bits(array, element)) {
        Some((wanted, found)) if wanted != found => {
            let message =
                format!("a {line} of the matrix has {wanted} bits, but the array has {found}");
            array.error(SHAPE_MISMATCH, message).fail()
        }
        _ => Ok(()),
    }
}
