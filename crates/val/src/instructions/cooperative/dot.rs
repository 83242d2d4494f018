//! Dot products of integers, and of narrow floats.

use spirula_grammar::{Capability, Op};

use crate::check::{Check, FLOAT, INT, Same, Site, Traits, UINT};
use crate::rules;

pub fn check_integer(site: &Site) -> Check {
    let accumulates = matches!(site.op, Op::SDotAccSat | Op::UDotAccSat | Op::SUDotAccSat);
    let is_unsigned = matches!(site.op, Op::UDot | Op::UDotAccSat);
    let is_mixed = matches!(site.op, Op::SUDot | Op::SUDotAccSat);
    let result = site.result()?.require(if is_unsigned { UINT } else { INT })?;
    if accumulates {
        site.value(2)?.require_like(result, Same::TYPE)?;
    }
    let left = site.value(0)?.require(INT.or_vector())?;
    let right =
        site.value(1)?.require(INT.or_vector())?.require_like(left, Same::SHAPE_AND_WIDTH)?;

    if left.ty.is(INT) {
        left.require(INT.bits(32))?;
        let has_format = site.args().len() > 2 + usize::from(accumulates);
        site.ensure(has_format, 1, rules::OPERAND_COUNT, "scalars need a packed vector format")?;
        let what = "a dot product of packed vectors";
        return site.require_capability(&[Capability::DotProductInput4x8BitPacked], what);
    }
    if is_unsigned {
        left.require(UINT.vector())?;
    }
    if is_unsigned || is_mixed {
        right.require(UINT.vector())?;
    }
    result
        .require_that(result.ty.width() >= left.ty.width(), "at least as wide as the components")?;
    let any_of = [Capability::DotProductInputAll, Capability::DotProductInput4x8Bit];
    let any_of = if left.ty.is(INT.bits(8).vector_of(4)) { &any_of[..] } else { &any_of[..1] };
    site.require_capability(any_of, format_args!("a dot product of {}", left.ty))
}

pub fn check_mixed(site: &Site) -> Check {
    let (width, factor, count) = match site.op {
        Op::FDot2MixAcc32VALVE => (32, FLOAT.bits(16), 2),
        Op::FDot2MixAcc16VALVE => (16, FLOAT.bits(16), 2),
        _ => (32, FLOAT.bits(8), 4),
    };
    let result = site.result()?.require(FLOAT.bits(width))?;
    let (left, right) =
        (site.value(0)?.require(factor.vector())?, site.value(1)?.require(factor.vector())?);
    // spirv-val refuses a wrong size only if both vectors have one.
    let sized = factor.vector_of(count);
    let check_sizes = || left.require(sized).and_then(|_| right.require(sized)).map(drop);
    if left.ty.is(sized) || right.ty.is(sized) { site.advise(check_sizes) } else { check_sizes() }?;
    site.value(2)?.require_like(result, Same::TYPE)?;
    if site.op == Op::FDot4MixAcc32VALVE {
        return Ok(());
    }
    right.require_like(left, Same::COMPONENT)?;
    if width == 16 {
        left.require_like(result, Same::COMPONENT)?;
    }
    let capability = match width {
        _ if left.ty.holds(Traits::BFLOAT16) => Capability::DotProductBFloat16AccVALVE,
        16 => Capability::DotProductFloat16AccFloat16VALVE,
        _ => Capability::DotProductFloat16AccFloat32VALVE,
    };
    site.require_capability(&[capability], format_args!("{} on {}", site.name(), left.ty))
}
