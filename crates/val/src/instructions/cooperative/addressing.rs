//! Tensor layouts and views, and the loads and stores of matrices through them.

use spirula_grammar::{Op, StorageClass, TensorAddressingOperands as Addressing, TensorClampMode};

use super::callback;
use super::matrix::{MATRIX, check_memory_operands, shared_pointer};
use crate::check::{ANY, BOOL, Check, INT, Pattern, Same, Site, Type};
use crate::instructions::memory::operands;
use crate::rules::{self, INVALID_TYPE, OPERAND_TYPE};

const LAYOUT: Pattern = Pattern::declared_by(Op::TypeTensorLayoutNV);
const VIEW: Pattern = Pattern::declared_by(Op::TypeTensorViewNV);
const WORD: Pattern = INT.bits(32);
const MAX_DIMENSIONS: u64 = 5;

/// How many values an instruction sets.
#[derive(Clone, Copy)]
enum Values {
    Fixed(u64),
    PerDimension(u64),
}

pub fn check(site: &Site) -> Check {
    let (kind, values) = match site.op {
        Op::TypeTensorLayoutNV | Op::TypeTensorViewNV => return check_type(site),
        Op::CreateTensorLayoutNV => return site.result()?.require(LAYOUT).map(drop),
        Op::CreateTensorViewNV => return site.result()?.require(VIEW).map(drop),
        Op::TensorLayoutSetDimensionNV
        | Op::TensorLayoutSetStrideNV
        | Op::TensorLayoutSetBlockSizeNV => (LAYOUT, Values::PerDimension(1)),
        Op::TensorLayoutSliceNV => (LAYOUT, Values::PerDimension(2)),
        Op::TensorLayoutSetClampValueNV => (LAYOUT, Values::Fixed(1)),
        Op::TensorViewSetDimensionNV | Op::TensorViewSetStrideNV => (VIEW, Values::PerDimension(1)),
        Op::TensorViewSetClipNV => (VIEW, Values::Fixed(4)),
        _ => return Ok(()),
    };
    let result = site.result()?.require(kind)?;
    site.value(0)?.require_like(result, Same::TYPE)?;
    let found = site.args().len() as u64 - 1;
    let needed = match values {
        Values::Fixed(count) => count,
        Values::PerDimension(each) => {
            result.ty.parameter(0).map_or(found, |dimensions| dimensions * each)
        }
    };
    let message =
        format_args!("{} takes {needed} values for {}, not {found}", site.name(), result.ty);
    site.ensure(found == needed, 0, rules::OPERAND_COUNT, message)?;
    site.values(1).try_for_each(|value| value?.require(WORD).map(drop))
}

fn check_type(site: &Site) -> Check {
    let dimensions = site.value(0)?.require(WORD)?.known_integer();
    let is_in_range = dimensions.is_none_or(|count| (1..=MAX_DIMENSIONS).contains(&count));
    site.ensure(
        is_in_range,
        0,
        INVALID_TYPE,
        format_args!("a tensor has 1 to {MAX_DIMENSIONS} dimensions"),
    )?;
    if site.op == Op::TypeTensorLayoutNV {
        let mode = site.value(1)?.require(WORD)?.known_integer().unwrap_or(0);
        let is_mode = mode <= TensorClampMode::RepeatMirrored.0.into();
        return site.ensure(is_mode, 1, INVALID_TYPE, format_args!("{mode} is no clamp mode"));
    }
    site.value(1)?.require(BOOL)?;
    let count = site.args().len() as u64 - 2;
    let message = "a view's permutation names each of its dimensions once";
    site.ensure(dimensions.is_none_or(|it| it == count), 0, INVALID_TYPE, message)?;
    let mut seen = 0u8;
    for index in 2..site.args().len() {
        let Some(value) = site.value(index)?.require(WORD)?.known_integer() else { continue };
        site.ensure(
            value < count.min(MAX_DIMENSIONS) && seen & 1 << value == 0,
            index,
            INVALID_TYPE,
            message,
        )?;
        seen |= 1 << value;
    }
    Ok(())
}

pub fn check_access(site: &Site) -> Check {
    let is_load = site.op == Op::CooperativeMatrixLoadTensorNV;
    let matrix = site.value(1)?.require(MATRIX)?;
    if is_load {
        matrix.require_like(site.result()?, Same::TYPE)?;
    }
    let pointer = shared_pointer(site, 0)?;
    let layout = site.value(2)?.require(LAYOUT)?.ty;
    check_memory_operands(site, 3, pointer)?;

    let at = 3 + operands::length(site.arg(3));
    let (mask, mut next) = (site.arg::<Addressing>(at), at + 1);
    if mask.contains(Addressing::TensorView) {
        site.value(next)?.require(VIEW)?;
        next += 1;
    }
    for decoder in [Addressing::DecodeFunc, Addressing::DecodeVectorFunc] {
        if mask.contains(decoder) {
            site.ensure(
                is_load,
                at,
                rules::TENSOR_OPERANDS,
                format_args!("only a load takes `{decoder}`"),
            )?;
            let message = "`DecodeVectorFunc` needs `DecodeFunc`";
            site.ensure(
                mask.contains(Addressing::DecodeFunc),
                at,
                rules::TENSOR_OPERANDS,
                message,
            )?;
            check_decoder(site, next, decoder, matrix.ty.component(), layout)?;
            next += 1;
        }
    }
    Ok(())
}

fn check_decoder(
    site: &Site,
    at: usize,
    decoder: Addressing,
    component: Type,
    layout: Type,
) -> Check {
    let gives_vector = decoder == Addressing::DecodeVectorFunc;
    let Some(function) = callback(site, at)? else { return Ok(()) };
    let returns = function.return_type().is_some_and(|ty| match gives_vector {
        true => {
            ty != component
                && ty.element() == Some(component)
                && ty.component() == component
                && matches!(ty.count(), None | Some(2 | 4 | 8))
        }
        false => ty == component,
    });
    let how_many = if gives_vector { "a vector of 2, 4 or 8" } else { "one" };
    site.ensure(
        returns,
        at,
        OPERAND_TYPE,
        format_args!("the decoder must return {how_many} {component}"),
    )?;

    let block = function.member(0).and_then(Type::storage_class);
    let message = "a decoder's first parameter is a `PhysicalStorageBuffer` pointer";
    site.ensure(block == Some(StorageClass::PhysicalStorageBuffer), at, OPERAND_TYPE, message)?;
    let require_coordinates = |element: Pattern| {
        let is_coordinate = |ty: Type| {
            ty.op() == Op::TypeArray
                && ty.element().is_some_and(|it| it.is(element))
                && ty.may_share_parameter(1, layout, 0)
        };
        site.ensure(
            (1..3).all(|index| function.member(index).is_some_and(is_coordinate)),
            at,
            OPERAND_TYPE,
            "a decoder's second and third parameters are arrays of one 32-bit integer per dimension",
        )
    };
    require_coordinates(ANY)?;
    site.advise(|| require_coordinates(WORD))
}
