//! Tensor types, reads, writes and queries.

use spirula_grammar::{Op, TensorOperands as Mask};
use spirula_spirv::Id;

use crate::check::{BOOL, Check, INT, NUMBER, Operand, Site, Type};
use crate::rules::{self, INVALID_TYPE, TENSOR_OPERANDS};

pub fn check(site: &Site) -> Check {
    if site.op == Op::TypeTensorARM {
        return check_type(site);
    }
    let tensor = site.value(0)?;
    let is_ranked = tensor.ty.op() == Op::TypeTensorARM && tensor.ty.inst().args().len() > 1;
    let Some(element) = tensor.ty.element().filter(|_| is_ranked) else {
        return tensor.mismatch("a tensor with a rank").fail();
    };
    let rank = tensor.ty.parameter(1);
    if site.op == Op::TensorQuerySizeARM {
        site.result()?.require(INT)?;
        let dimension = site.value(1)?.require(INT)?.require_constant()?.known_integer();
        let exists = dimension.zip(rank).is_none_or(|(dimension, rank)| dimension < rank);
        return site.ensure(
            exists,
            1,
            rules::INDEX_OUT_OF_RANGE,
            "the dimension must be below the tensor's rank",
        );
    }
    let is_read = site.op == Op::TensorReadARM;
    let data = if is_read { site.result()? } else { site.value(2)? };
    let fits =
        data.ty == element || data.ty.op() == Op::TypeArray && data.ty.element() == Some(element);
    data.require_that(fits, format_args!("the tensor's element {element}, or an array of it"))?;
    require_one_per_dimension(site.value(1)?, rank)?;
    check_operands(site, if is_read { 2 } else { 3 }, element)
}

fn require_one_per_dimension(array: Operand, rank: Option<u64>) -> Check {
    let fits = array.ty.op() == Op::TypeArray
        && array.ty.element().is_some_and(|it| it.is(INT))
        && array.ty.parameter(1).zip(rank).is_none_or(|(length, rank)| length == rank);
    array.require_that(fits, "an array of one integer for each dimension of the tensor").map(drop)
}

fn check_type(site: &Site) -> Check {
    site.type_argument(0)?.require(NUMBER.or(BOOL))?;
    let Some(rank) = site.optional_value(1)? else { return Ok(()) };
    let rank = rank.require(INT)?.require_constant()?.known_integer();
    site.ensure(rank != Some(0), 1, INVALID_TYPE, "a tensor has at least one dimension")?;
    let Some(shape) = site.optional_value(2)? else { return Ok(()) };
    require_one_per_dimension(shape.require_constant()?, rank)?;
    let is_empty =
        shape.definition().args().iter().any(|&size| site.cx.known_integer(Id(size)) == Some(0));
    site.ensure(!is_empty, 2, INVALID_TYPE, "no dimension of a tensor can be 0")
}

fn check_operands(site: &Site, at: usize, element: Type) -> Check {
    let (mask, is_read) = (site.arg::<Mask>(at), site.op == Op::TensorReadARM);
    for (bit, is_for_reads) in [
        (Mask::OutOfBoundsValueARM, true),
        (Mask::MakeElementAvailableARM, false),
        (Mask::MakeElementVisibleARM, true),
    ] {
        let message = format_args!("{} cannot take `{bit}`", site.name());
        site.ensure(!mask.contains(bit) || is_read == is_for_reads, at, TENSOR_OPERANDS, message)?;
    }
    if mask.contains(Mask::OutOfBoundsValueARM) {
        site.value(at + 1)?.require_type(element, "the tensor's element")?;
    }
    let publishes = mask & (Mask::MakeElementAvailableARM | Mask::MakeElementVisibleARM);
    let message = format_args!("`{publishes}` needs `NonPrivateElementARM`");
    site.ensure(
        publishes.0 == 0 || mask.contains(Mask::NonPrivateElementARM),
        at,
        TENSOR_OPERANDS,
        message,
    )
}
