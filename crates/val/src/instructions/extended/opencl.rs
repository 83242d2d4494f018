//! OpenCL.std.

use spirula_grammar::{AddressingModel, Extension, OpenClStd as Cl, StorageClass};

use super::VOID;
use crate::check::words::alternatives;
use crate::check::{
    Check, FLOAT, INT, NUMBER, Operand, POINTER, Pattern, Same, Signature, Site, Slot, Spec,
};
use crate::rules;

const FLOATS: Pattern = FLOAT.or_vector();
const INTS: Pattern = INT.or_vector();
const EXPONENTS: Spec = INTS.bits(32).like(Slot::Result, Same::SHAPE);
const LIKE_RESULT: Spec = INTS.like(Slot::Result, Same::SHAPE_AND_WIDTH);

const WRITABLE: &[StorageClass] = &[
    StorageClass::Generic,
    StorageClass::CrossWorkgroup,
    StorageClass::Workgroup,
    StorageClass::Function,
];
const READABLE: &[StorageClass] = &[
    StorageClass::UniformConstant,
    StorageClass::Generic,
    StorageClass::CrossWorkgroup,
    StorageClass::Workgroup,
    StorageClass::Function,
];

static SPLIT: Signature = Signature::new(FLOATS, &[Spec::RESULT, Spec::RESULT.pointer()]);
static FREXP: Signature = Signature::new(FLOATS, &[Spec::RESULT, EXPONENTS.pointer()]);
static REMQUO: Signature =
    Signature::new(FLOATS, &[Spec::RESULT, Spec::RESULT, EXPONENTS.pointer()]);
static ILOGB: Signature = Signature::new(INTS.bits(32), &[FLOATS.like(Slot::Result, Same::SHAPE)]);
static SCALE: Signature = Signature::new(FLOATS, &[Spec::RESULT, EXPONENTS]);
static NAN: Signature = Signature::new(FLOATS, &[LIKE_RESULT]);
static UPSAMPLE: Signature = Signature::new(
    INTS.bits(16 | 32 | 64),
    &[INTS.like(Slot::Result, Same::SHAPE), Spec::same_as(0)],
);
static INTEGER_24: Signature = Signature::new(INTS.bits(32), &[Spec::RESULT; 3]);
static CROSS: Signature = Signature::new(FLOAT.vector(), &[Spec::RESULT; 2]);
static MEASURE: Signature =
    Signature::new(FLOAT, &[FLOATS.like(Slot::Result, Same::COMPONENT), Spec::same_as(0)]);
static BITSELECT: Signature = Signature::new(NUMBER.or_vector(), &[Spec::RESULT; 3]);
static SELECT: Signature =
    Signature::new(NUMBER.or_vector(), &[Spec::RESULT, Spec::RESULT, LIKE_RESULT]);
static INTEGER: Signature = Signature::new(INTS, &[Spec::RESULT; 3]);
static COMPONENTWISE: Signature = Signature::new(FLOATS, &[Spec::RESULT; 3]);

fn signature(instruction: Cl) -> &'static Signature {
    match instruction {
        Cl::fract | Cl::modf | Cl::sincos => &SPLIT,
        Cl::frexp | Cl::lgamma_r => &FREXP,
        Cl::remquo => &REMQUO,
        Cl::ilogb => &ILOGB,
        Cl::ldexp | Cl::pown | Cl::rootn => &SCALE,
        Cl::nan => &NAN,
        Cl::u_upsample | Cl::s_upsample => &UPSAMPLE,
        Cl::s_mad24 | Cl::u_mad24 | Cl::s_mul24 | Cl::u_mul24 => &INTEGER_24,
        Cl::cross => &CROSS,
        Cl::distance | Cl::fast_distance | Cl::length | Cl::fast_length => &MEASURE,
        Cl::bitselect => &BITSELECT,
        Cl::select => &SELECT,
        // The integer functions have these two ranges of numbers.
        _ if (Cl::s_abs..=Cl::popcount).contains(&instruction) || instruction >= Cl::u_abs => {
            &INTEGER
        }
        _ => &COMPONENTWISE,
    }
}

pub fn check(site: &Site, instruction: Cl) -> Check {
    match instruction {
        Cl::vloadn | Cl::vload_half | Cl::vload_halfn | Cl::vloada_halfn => {
            check_load(site, instruction)
        }
        Cl::vstoren => check_store(site, instruction, NUMBER.vector()),
        Cl::vstore_half | Cl::vstore_half_r => check_store(site, instruction, FLOAT.bits(32 | 64)),
        Cl::vstore_halfn | Cl::vstore_halfn_r | Cl::vstorea_halfn | Cl::vstorea_halfn_r => {
            check_store(site, instruction, FLOAT.bits(32 | 64).vector())
        }
        Cl::shuffle | Cl::shuffle2 => check_shuffle(site),
        Cl::printf => check_printf(site),
        Cl::prefetch => {
            site.result()?.require(VOID)?;
            require_pointee(
                pointer(site, 0, &[StorageClass::CrossWorkgroup])?,
                NUMBER.or_vector(),
            )?;
            require_size(site, 1)
        }
        _ => signature(instruction)
            .check(site)
            .and_then(|()| check_beyond_signature(site, instruction)),
    }
}

fn check_beyond_signature(site: &Site, instruction: Cl) -> Check {
    let (result, first) = (site.result()?, site.value(0)?);
    match instruction {
        Cl::fract | Cl::modf | Cl::sincos | Cl::frexp | Cl::lgamma_r => pointer(site, 1, WRITABLE),
        Cl::remquo => pointer(site, 2, WRITABLE),
        Cl::u_upsample | Cl::s_upsample => first
            .require_that(first.ty.width() * 2 == result.ty.width(), "half as wide as the result"),
        Cl::cross => result.require_that(
            matches!(result.ty.count(), Some(3 | 4)),
            "a vector of 3 or 4 components",
        ),
        Cl::distance
        | Cl::fast_distance
        | Cl::length
        | Cl::fast_length
        | Cl::normalize
        | Cl::fast_normalize => {
            first.require_that(first.ty.count() <= Some(4), "of at most 4 components")
        }
        _ => Ok(result),
    }
    .map(drop)
}

fn pointer<'c>(site: &Site<'c>, index: usize, classes: &[StorageClass]) -> Check<Operand<'c>> {
    let pointer = site.value(index)?.require(POINTER)?;
    if !pointer.ty.storage_class().is_some_and(|class| classes.contains(&class)) {
        return pointer.mismatch(format_args!("a {} pointer", alternatives(classes))).fail();
    }
    Ok(pointer)
}

fn require_pointee(pointer: Operand, pattern: Pattern) -> Check {
    let fits = pointer.ty.pointee().is_none_or(|pointee| pointee.is(pattern));
    pointer.require_that(fits, format_args!("a pointer to {pattern}")).map(drop)
}

/// Demands a `size_t`.
fn require_size(site: &Site, index: usize) -> Check {
    let width = match site.cx.features.addressing_model {
        AddressingModel::Physical32 => 32,
        AddressingModel::Physical64 => 64,
        _ => {
            return site
                .error(rules::OPERAND_TYPE, format!("{} needs physical addressing", site.name()))
                .fail();
        }
    };
    site.value(index)?.require(INT.bits(width)).map(drop)
}

/// The pointer of a vector load or store: to halves, or else to the components of `data`.
fn require_elements(pointer: Operand, data: Operand, instruction: Cl) -> Check {
    if !matches!(instruction, Cl::vloadn | Cl::vstoren) {
        return require_pointee(pointer, FLOAT.bits(16));
    }
    let component = data.ty.component();
    let fits = pointer.ty.pointee().is_none_or(|pointee| pointee == component);
    pointer.require_that(fits, format_args!("a pointer to {component}")).map(drop)
}

fn check_load(site: &Site, instruction: Cl) -> Check {
    let result = site.result()?.require(match instruction {
        Cl::vloadn => NUMBER.vector(),
        Cl::vload_half => FLOAT,
        _ => FLOAT.vector(),
    })?;
    require_size(site, 0)?;
    require_elements(pointer(site, 1, READABLE)?, result, instruction)?;
    match site.try_arg::<u32>(2) {
        Some(count) => result
            .require_that(
                result.ty.count() == Some(count),
                format_args!("a vector of {count} components"),
            )
            .map(drop),
        None => Ok(()),
    }
}

fn check_store(site: &Site, instruction: Cl, data: Pattern) -> Check {
    site.result()?.require(VOID)?;
    let data = site.value(0)?.require(data)?;
    require_size(site, 1)?;
    require_elements(pointer(site, 2, WRITABLE)?, data, instruction)
}

fn check_shuffle(site: &Site) -> Check {
    let shuffled = |operand| {
        let ty = Operand::require(operand, NUMBER.vector())?.ty;
        operand.require_that(
            matches!(ty.count(), Some(2 | 4 | 8 | 16)),
            "a vector of 2, 4, 8 or 16 components",
        )
    };
    let result = shuffled(site.result()?)?;
    let x = shuffled(site.value(0)?)?.require_like(result, Same::COMPONENT)?;
    let last = site.args().len() - 1;
    site.value(last - 1)?.require_like(x, Same::TYPE)?;
    site.value(last)?.require(INT.vector())?.require_like(result, Same::SHAPE_AND_WIDTH).map(drop)
}

fn check_printf(site: &Site) -> Check {
    site.result()?.require(INT.bits(32))?;
    let is_relaxed = site.cx.has_extension(Extension::SPV_EXT_relaxed_printf_string_address_space);
    let format = pointer(site, 0, if is_relaxed { READABLE } else { &READABLE[..1] })?;
    let character = |it: crate::check::Type| it.without_outer_array().is(INT.bits(8));
    format
        .require_that(format.ty.pointee().is_none_or(character), "a pointer to 8-bit integers")
        .map(drop)
}
