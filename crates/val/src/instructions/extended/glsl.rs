//! GLSL.std.450.

use spirula_grammar::{Capability, Extension, GlslStd450 as Glsl, Op, StorageClass};

use crate::check::{
    Check, FLOAT, INT, Models, Operand, POINTER, Pattern, Same, Signature, Site, Slot, Spec, Type,
};

const FLOATS: Pattern = FLOAT.or_vector();
const INTS: Pattern = INT.or_vector();
const F32: Pattern = FLOAT.bits(32);
const I32: Pattern = INT.bits(32);
const LIKE_RESULT: Spec = INTS.like(Slot::Result, Same::SHAPE_AND_WIDTH);
const OF_RESULT: Spec = FLOATS.like(Slot::Result, Same::COMPONENT);

static INTEGER: Signature = Signature::new(INTS, &[LIKE_RESULT; 3]);
static FIND_MSB: Signature = Signature::new(INTS.bits(32), &[LIKE_RESULT]);
static TRANSCENDENTAL: Signature = Signature::new(FLOATS.bits(16 | 32), &[Spec::RESULT; 2]);
static DETERMINANT: Signature =
    Signature::new(FLOAT, &[FLOAT.matrix().like(Slot::Result, Same::COMPONENT)]);
static INVERSE: Signature = Signature::new(FLOAT.matrix(), &[Spec::RESULT]);
static MODF: Signature = Signature::new(FLOATS, &[Spec::RESULT, Spec::RESULT.pointer()]);
static FREXP: Signature =
    Signature::new(FLOATS, &[Spec::RESULT, INTS.like(Slot::Result, Same::SHAPE).pointer()]);
static LDEXP: Signature =
    Signature::new(FLOATS, &[Spec::RESULT, INTS.like(Slot::Result, Same::SHAPE)]);
static PACK_4: Signature = Signature::new(I32, &[F32.vector_of(4).spec()]);
static PACK_2: Signature = Signature::new(I32, &[F32.vector_of(2).spec()]);
static PACK_DOUBLE: Signature = Signature::new(FLOAT.bits(64), &[I32.vector_of(2).spec()]);
static UNPACK_4: Signature = Signature::new(F32.vector_of(4), &[I32.spec()]);
static UNPACK_2: Signature = Signature::new(F32.vector_of(2), &[I32.spec()]);
static UNPACK_DOUBLE: Signature = Signature::new(I32.vector_of(2), &[FLOAT.bits(64).spec()]);
static MEASURE: Signature = Signature::new(FLOAT, &[OF_RESULT, Spec::same_as(0)]);
static CROSS: Signature = Signature::new(FLOAT.vector_of(3), &[Spec::RESULT; 2]);
static REFRACT: Signature = Signature::new(FLOATS, &[Spec::RESULT, Spec::RESULT, FLOAT.spec()]);
static COMPONENTWISE: Signature = Signature::new(FLOATS, &[Spec::RESULT; 3]);

fn signature(instruction: Glsl) -> &'static Signature {
    match instruction {
        Glsl::SAbs
        | Glsl::SSign
        | Glsl::UMin
        | Glsl::SMin
        | Glsl::UMax
        | Glsl::SMax
        | Glsl::UClamp
        | Glsl::SClamp
        | Glsl::FindILsb => &INTEGER,
        Glsl::FindUMsb | Glsl::FindSMsb => &FIND_MSB,
        Glsl::Radians
        | Glsl::Degrees
        | Glsl::Sin
        | Glsl::Cos
        | Glsl::Tan
        | Glsl::Asin
        | Glsl::Acos
        | Glsl::Atan
        | Glsl::Sinh
        | Glsl::Cosh
        | Glsl::Tanh
        | Glsl::Asinh
        | Glsl::Acosh
        | Glsl::Atanh
        | Glsl::Atan2
        | Glsl::Pow
        | Glsl::Exp
        | Glsl::Log
        | Glsl::Exp2
        | Glsl::Log2 => &TRANSCENDENTAL,
        Glsl::Determinant => &DETERMINANT,
        Glsl::MatrixInverse => &INVERSE,
        Glsl::Modf => &MODF,
        Glsl::Frexp => &FREXP,
        Glsl::Ldexp => &LDEXP,
        Glsl::PackSnorm4x8 | Glsl::PackUnorm4x8 => &PACK_4,
        Glsl::PackSnorm2x16 | Glsl::PackUnorm2x16 | Glsl::PackHalf2x16 => &PACK_2,
        Glsl::PackDouble2x32 => &PACK_DOUBLE,
        Glsl::UnpackSnorm4x8 | Glsl::UnpackUnorm4x8 => &UNPACK_4,
        Glsl::UnpackSnorm2x16 | Glsl::UnpackUnorm2x16 | Glsl::UnpackHalf2x16 => &UNPACK_2,
        Glsl::UnpackDouble2x32 => &UNPACK_DOUBLE,
        Glsl::Length | Glsl::Distance => &MEASURE,
        Glsl::Cross => &CROSS,
        Glsl::Refract => &REFRACT,
        _ => &COMPONENTWISE,
    }
}

pub fn check(site: &Site, instruction: Glsl) -> Check {
    match instruction {
        Glsl::InterpolateAtCentroid | Glsl::InterpolateAtSample | Glsl::InterpolateAtOffset => {
            return check_interpolation(site, instruction);
        }
        Glsl::ModfStruct | Glsl::FrexpStruct => return check_pair(site, instruction),
        Glsl::IMix => return site.error(crate::rules::VERSION, "`IMix` is reserved").fail(),
        _ => signature(instruction).check(site)?,
    }
    match instruction {
        Glsl::Determinant | Glsl::MatrixInverse => {
            let matrix = site.value(0)?;
            matrix.require_that(
                matrix.ty.element().and_then(Type::count) == matrix.ty.count(),
                "a square matrix",
            )?;
        }
        Glsl::Frexp => {
            let (pointer, pattern) = (site.value(1)?, exponent(site));
            pointer.require_that(
                pointer.ty.pointee().is_none_or(|it| it.is(pattern)),
                format_args!("a pointer to {pattern}"),
            )?;
        }
        _ => {}
    }
    Ok(())
}

fn exponent(site: &Site) -> Pattern {
    INTS.bits(if site.cx.has_extension(Extension::SPV_AMD_gpu_shader_int16) { 16 | 32 } else { 32 })
}

fn check_pair(site: &Site, instruction: Glsl) -> Check {
    let (result, x) = (site.result()?, site.value(0)?.require(FLOATS)?);
    let is_pair = result.ty.op() == Op::TypeStruct
        && result.ty.count() == Some(2)
        && result.ty.member(0) == Some(x.ty);
    let second = result.ty.member(1).filter(|_| is_pair);
    if instruction == Glsl::ModfStruct {
        return result
            .require_that(second == Some(x.ty), format_args!("a struct of two {}", x.ty))
            .map(drop);
    }
    let pattern = exponent(site);
    let fits = second.is_some_and(|it| it.is(pattern) && it.count() == x.ty.count());
    result
        .require_that(
            fits,
            format_args!("a struct of {} and {pattern} of as many components", x.ty),
        )
        .map(drop)
}

fn check_interpolation(site: &Site, instruction: Glsl) -> Check {
    let cx = site.cx;
    site.require_capability(&[Capability::InterpolationFunction], site.name())?;
    let widths =
        if cx.has_extension(Extension::SPV_AMD_gpu_shader_half_float) { 16 | 32 } else { 32 };
    let result = site.result()?.require(FLOATS.bits(widths))?;
    let pointer = interpolant(site)?.require(POINTER)?;
    let points_to_result = pointer.ty.pointee().is_none_or(|pointee| pointee == result.ty);
    pointer.require_that(
        points_to_result,
        format_args!("a pointer to the result type, {}", result.ty),
    )?;
    pointer.require_that(
        pointer.ty.storage_class() == Some(StorageClass::Input),
        "an `Input` pointer",
    )?;
    if let Some(place) = site.optional_value(1)? {
        place.require(if instruction == Glsl::InterpolateAtSample {
            I32
        } else {
            FLOAT.bits(widths).vector_of(2)
        })?;
    }
    site.require_models(Models::FRAGMENT, site.name(), None)
}

/// HLSL front ends pass the loaded value, and leave it to legalization to find the pointer.
fn interpolant<'c>(site: &Site<'c>) -> Check<Operand<'c>> {
    let mut operand = site.value(0)?;
    let definition = operand.definition();
    if site.cx.options.before_hlsl_legalization && definition.op() == Op::Load {
        operand.ty = site.cx.type_of(definition.id(0))?.unwrap_or(operand.ty);
    }
    Ok(operand)
}
