//! Conversions and casts.

use spirula_grammar::{
    AddressingModel, Capability, CooperativeMatrixUse, Extension, Op, StorageClass, Version,
};

use crate::check::words::alternatives;
use crate::check::{
    Check, FLOAT, INT, NUMBER, Operand, POINTER, Pattern, Same, Shapes, Signature, Site, Slot,
    Spec, Traits, UINT,
};
use crate::rules;

const INTS: Pattern = INT.or_vector();

static SATURATE: Signature = Signature::new(INTS, &[INTS.like(Slot::Result, Same::SHAPE)]);
static QUANTIZE: Signature = Signature::new(FLOAT.bits(32).or_vector(), &[Spec::RESULT]);

pub fn check(site: &Site) -> Check {
    match site.op {
        Op::ConvertFToU => check_numeric(site, UINT, FLOAT),
        Op::ConvertFToS => check_numeric(site, INT, FLOAT),
        Op::ConvertSToF | Op::ConvertUToF => check_numeric(site, FLOAT, INT),
        Op::UConvert => check_numeric(site, UINT, INT),
        Op::SConvert => check_numeric(site, INT, INT),
        Op::FConvert => check_numeric(site, FLOAT, FLOAT),
        Op::SatConvertSToU | Op::SatConvertUToS => SATURATE.check(site),
        Op::QuantizeToF16 => QUANTIZE.check(site),
        Op::ConvertPtrToU => check_address(site, site.result()?, UINT, site.value(0)?),
        Op::ConvertUToPtr => check_address(site, site.value(0)?, INT, site.result()?),
        Op::PtrCastToGeneric => check_generic_cast(site, site.result()?, site.value(0)?),
        Op::GenericCastToPtr | Op::GenericCastToPtrExplicit => {
            check_generic_cast(site, site.value(0)?, site.result()?)
        }
        Op::Bitcast => check_bitcast(site),
        Op::BitcastExtractEXT => check_bitcast_extract(site),
        Op::CooperativeMatrixConvertNV | Op::CooperativeMatrixTransposeNV => {
            check_matrix_conversion(site)
        }
        _ => Ok(()),
    }
}

fn check_numeric(site: &Site, to: Pattern, from: Pattern) -> Check {
    let result = site.result()?.require(to.or_vector().or_cooperative_matrix())?;
    let value = site.value(0)?.require(from.or_vector().or_cooperative_matrix())?;
    require_convertible_shape(site, result, value)?;
    match site.op {
        Op::UConvert | Op::SConvert => {
            value.require_that(
                value.ty.width() != result.ty.width(),
                "of another width than the result",
            )?;
        }
        Op::FConvert => {
            value.require_that(
                value.ty.component() != result.ty.component(),
                "of another format than the result",
            )?;
            check_vulkan_microscaling(site, result, "VUID-StandaloneSpirv-OpFConvert-12466")?;
        }
        _ => {
            for operand in [result, value] {
                check_vulkan_microscaling(
                    site,
                    operand,
                    "VUID-StandaloneSpirv-OpConvertFToU-12465",
                )?;
            }
            super::composite::refuse_storage_only(site, result, "convert to")?;
        }
    }
    Ok(())
}

fn check_vulkan_microscaling(site: &Site, operand: Operand, vuid: &'static str) -> Check {
    if site.cx.is_vulkan() && operand.ty.holds(Traits::MICROSCALING) {
        return operand
            .mismatch("no microscaling type under Vulkan")
            .rule(rules::NARROW_TYPE)
            .vuid(vuid)
            .fail();
    }
    Ok(())
}

/// The same shape; but with a capability, an accumulator may become a matrix of another use.
fn require_convertible_shape(site: &Site, result: Operand, value: Operand) -> Check {
    let is_accumulator = value.ty.op() == Op::TypeCooperativeMatrixKHR
        && value.ty.parameter(4) == Some(CooperativeMatrixUse::MatrixAccumulatorKHR.0.into());
    let changes_use = is_accumulator
        && result.ty.op() == value.ty.op()
        && site.cx.has(Capability::CooperativeMatrixConversionsNV)
        && (1..4).all(|index| result.ty.may_share_parameter(index, value.ty, index));
    if changes_use { Ok(()) } else { value.require_like(result, Same::SHAPE).map(drop) }
}

fn check_matrix_conversion(site: &Site) -> Check {
    let result = site.result()?.require(NUMBER.cooperative_matrix())?;
    let matrix = site.value(0)?.require(NUMBER.cooperative_matrix())?;
    if site.op == Op::CooperativeMatrixConvertNV {
        matrix.require_like(result, Same::COMPONENT)?;
        return require_convertible_shape(site, result, matrix);
    }
    let fits = [(1, 1), (2, 3), (3, 2)]
        .into_iter()
        .all(|(a, b)| result.ty.may_share_parameter(a, matrix.ty, b));
    result.require_that(fits, format_args!("{} with rows and columns swapped", matrix.ty))?;
    let is_b =
        result.ty.parameter(4).is_none_or(|it| it == CooperativeMatrixUse::MatrixBKHR.0.into());
    result.require_that(is_b, "a matrix of use `MatrixBKHR`").map(drop)
}

/// A conversion between a pointer and its address, in either direction.
fn check_address(site: &Site, address: Operand, integer: Pattern, pointer: Operand) -> Check {
    let cx = site.cx;
    let takes_vectors = cx.has(Capability::MaskedGatherScatterINTEL);
    let widen = |pattern: Pattern| if takes_vectors { pattern.or_vector() } else { pattern };
    address.require(widen(integer))?;
    pointer.require(widen(POINTER))?;
    // spirv-val compares the sizes only if the result is a vector.
    let require_shape = || pointer.require_like(address, Same::SHAPE).map(drop);
    if site.result()?.ty.shape() == Shapes::VECTOR {
        require_shape()
    } else {
        site.advise(require_shape)
    }?;
    match cx.features.addressing_model {
        AddressingModel::Logical => site
            .error(rules::OPERAND_TYPE, "under `Logical` addressing, pointers have no address")
            .fail(),
        AddressingModel::PhysicalStorageBuffer64 => {
            let is_physical =
                pointer.ty.component().storage_class() == Some(StorageClass::PhysicalStorageBuffer);
            pointer.require_that(is_physical, "a `PhysicalStorageBuffer` pointer")?;
            if cx.is_vulkan() && address.ty.width() != 64 {
                let draft = address.mismatch("a 64-bit integer under Vulkan");
                return draft.vuid("VUID-StandaloneSpirv-PhysicalStorageBuffer64-04710").fail();
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

fn check_generic_cast(site: &Site, generic: Operand, specific: Operand) -> Check {
    const CLASSES: [StorageClass; 3] =
        [StorageClass::Workgroup, StorageClass::CrossWorkgroup, StorageClass::Function];
    generic.require_that(
        generic.ty.storage_class() == Some(StorageClass::Generic),
        "a `Generic` pointer",
    )?;
    let class = specific.ty.storage_class();
    if !class.is_some_and(|class| CLASSES.contains(&class)) {
        return specific.mismatch(format_args!("a {} pointer", alternatives(CLASSES))).fail();
    }
    if let Some(named) = site.try_arg::<StorageClass>(1) {
        specific.require_that(class == Some(named), format_args!("a `{named}` pointer"))?;
    }
    let same_pointee = generic.ty.pointee() == specific.ty.pointee();
    specific
        .require_that(same_pointee, format_args!("a pointer to the same type as {}", generic.ty))
        .map(drop)
}

fn check_bitcast(site: &Site) -> Check {
    const CASTABLE: Pattern = NUMBER.or(POINTER).or_vector().or_cooperative_matrix();
    let (result, value) = (site.result()?.require(CASTABLE)?, site.value(0)?.require(CASTABLE)?);
    let is_matrix = |operand: Operand| operand.ty.shape() == Shapes::COOPERATIVE_MATRIX;
    if is_matrix(result) || is_matrix(value) {
        return value.require_like(result, Same::SHAPE_AND_WIDTH).map(drop);
    }
    let is_cooperative = |operand: Operand| operand.ty.op() == Op::TypeVectorIdEXT;
    if (is_cooperative(result) || is_cooperative(value)) && !site.cx.has(Capability::LongVectorEXT)
    {
        let expected = "a cooperative vector if the result is one, and only then";
        value.require_that(is_cooperative(result) == is_cooperative(value), expected)?;
        value.require_like(result, Same::SHAPE_AND_WIDTH)?;
    }
    let address = match (result.ty.is_pointer(), value.ty.is_pointer()) {
        (true, true) => return Ok(()),
        (true, false) => value,
        (false, true) => result,
        (false, false) => {
            let bits = |it: Operand| {
                it.ty.count().map(|count| u64::from(count) * u64::from(it.ty.width()))
            };
            let fits = bits(result).zip(bits(value)).is_none_or(|(a, b)| a == b);
            return value
                .require_that(fits, format_args!("of as many bits as the result, {}", result.ty))
                .map(drop);
        }
    };
    let takes_vectors = site.cx.version() >= Version::V1_5
        || site.cx.has_extension(Extension::SPV_KHR_physical_storage_buffer);
    if !(takes_vectors && address.ty.is(INT.bits(32).vector())) {
        let or_vector = if takes_vectors { ", or a vector of 32-bit integers" } else { "" };
        address.require_that(
            address.ty.is(INT),
            format_args!("a pointer or an integer scalar{or_vector}"),
        )?;
    }
    Ok(())
}

fn check_bitcast_extract(site: &Site) -> Check {
    let result = site.result()?.require(NUMBER.or_vector())?;
    let base = site.value(0)?.require(NUMBER.or_vector())?.require_like(result, Same::SHAPE)?;
    base.require_that(base.ty.width() > result.ty.width(), "wider than the result")?;
    site.value(1)?.require(INT)?;
    if site.cx.is_vulkan() && !(result.ty.holds(Traits::MICROSCALING) && result.ty.width() < 8) {
        return result
            .mismatch("a 4- or 6-bit float under Vulkan")
            .vuid("VUID-StandaloneSpirv-Result-12468")
            .fail();
    }
    if site.cx.is_vulkan() && !base.ty.is(INTS) {
        return base
            .mismatch(format_args!("{INTS} under Vulkan"))
            .vuid("VUID-StandaloneSpirv-Base-12469")
            .fail();
    }
    Ok(())
}
