//! The keywords that name types. They are spelled by rule, so they are read by rule.

use super::keyword::{ALWAYS, NEVER, Status, free, reserved, reserved_in_es, with};
use crate::language::Extension::{self, *};
use crate::language::Gate;
use crate::types::{Dimension, Sampler, SamplerKind, Scalar, Type};

/// The type that `text` names in some dialect.
pub fn find(text: &str) -> Option<(Type, Status)> {
    const ATOMIC_UINT: Gate = Gate::since(420, 310).or_desktop(0, &[ARB_shader_atomic_counters]);
    Some(match text {
        "void" => (Type::Void, ALWAYS),
        "atomic_uint" => (Type::AtomicUint, reserved_in_es(ATOMIC_UINT)),
        "accelerationStructureNV" => (Type::AccelerationStructure, with(&[NV_ray_tracing])),
        "accelerationStructureEXT" => (
            Type::AccelerationStructure,
            with(&[EXT_ray_tracing, EXT_ray_query, NV_displacement_micromap]),
        ),
        "rayQueryEXT" => (Type::RayQuery, free(Gate::extension(460, NEVER, &[EXT_ray_query]))),
        "hitObjectNV" => (Type::HitObjectNv, with(&[NV_shader_invocation_reorder])),
        "hitObjectEXT" => (Type::HitObjectExt, with(&[EXT_shader_invocation_reorder])),
        _ => return numeric(text).or_else(|| sampler(text)),
    })
}

/// A scalar by its keyword and its prefix, and whether these state its width.
type Spelling = (Scalar, &'static str, &'static str, bool);

fn spellings() -> impl Iterator<Item = Spelling> {
    const SIZED: [Spelling; 4] = [
        (Scalar::Int, "int32_t", "i32", true),
        (Scalar::Uint, "uint32_t", "u32", true),
        (Scalar::Float, "float32_t", "f32", true),
        (Scalar::Double, "float64_t", "f64", true),
    ];
    Scalar::ALL
        .into_iter()
        .map(|scalar| (scalar, scalar.name(), scalar.prefix(), false))
        .chain(SIZED)
}

fn numeric(text: &str) -> Option<(Type, Status)> {
    let dimension = |digit: u8| digit - b'0';
    let (stem, shape) = match *text.as_bytes() {
        [ref stem @ .., b'v', b'e', b'c', length @ b'2'..=b'4'] => (stem, (1, dimension(length))),
        [ref stem @ .., b'm', b'a', b't', size @ b'2'..=b'4'] => {
            (stem, (dimension(size), dimension(size)))
        }
        [ref stem @ .., b'm', b'a', b't', columns @ b'2'..=b'4', b'x', rows @ b'2'..=b'4'] => {
            (stem, (dimension(columns), dimension(rows)))
        }
        [.., b't' | b'l' | b'e'] => {
            let (scalar, _, _, sized) = spellings().find(|&(_, name, ..)| name == text)?;
            return Some((Type::Scalar(scalar), scalar_status(scalar, sized)));
        }
        _ => return None,
    };
    let (scalar, _, _, sized) = spellings().find(|&(_, _, prefix, _)| prefix.as_bytes() == stem)?;
    let (columns, rows) = shape;
    if columns == 1 {
        return Some((Type::Vector(scalar, rows), scalar_status(scalar, sized)));
    }
    let status = match scalar {
        Scalar::Float | Scalar::Double if sized => scalar_status(scalar, true),
        Scalar::Float if text.contains('x') => free(Gate::since(120, 300)),
        Scalar::Float => ALWAYS,
        Scalar::Double => reserved_in_es(DOUBLE),
        Scalar::Float16 => with(&[
            EXT_shader_explicit_arithmetic_types_float16,
            EXT_shader_explicit_arithmetic_types,
            AMD_gpu_shader_half_float,
        ]),
        _ => return None,
    };
    Some((Type::Matrix { scalar, columns, rows }, status))
}

/// Where `double` is a keyword.
pub const DOUBLE: Gate =
    Gate::desktop(400).or_desktop(150, &[ARB_gpu_shader_fp64, ARB_vertex_attrib_64bit]);

pub fn scalar_status(scalar: Scalar, sized: bool) -> Status {
    use Scalar::*;
    const ALL_TYPES: Extension = EXT_shader_explicit_arithmetic_types;
    match scalar {
        Int | Uint if sized => {
            with(&[EXT_shader_explicit_arithmetic_types_int32, ALL_TYPES, NV_gpu_shader5])
        }
        Float if sized => {
            with(&[EXT_shader_explicit_arithmetic_types_float32, ALL_TYPES, NV_gpu_shader5])
        }
        Double if sized => {
            with(&[EXT_shader_explicit_arithmetic_types_float64, ALL_TYPES, NV_gpu_shader5])
        }
        Bool | Int | Float => ALWAYS,
        Uint => free(Gate::since(130, 300)),
        Double => reserved(DOUBLE),
        Int8 | Uint8 => with(&[
            EXT_shader_explicit_arithmetic_types_int8,
            ALL_TYPES,
            EXT_shader_8bit_storage,
            NV_gpu_shader5,
        ]),
        Int16 | Uint16 => with(&[
            EXT_shader_explicit_arithmetic_types_int16,
            ALL_TYPES,
            EXT_shader_16bit_storage,
            AMD_gpu_shader_int16,
            NV_gpu_shader5,
        ]),
        Int64 | Uint64 => with(INT64),
        Float16 => with(&[
            EXT_shader_explicit_arithmetic_types_float16,
            ALL_TYPES,
            EXT_shader_16bit_storage,
            AMD_gpu_shader_half_float,
            NV_gpu_shader5,
        ]),
        BFloat16 => with(&[EXT_bfloat16]),
        FloatE5M2 => with(&[EXT_float_e5m2]),
        FloatE4M3 => with(&[EXT_float_e4m3]),
        FloatE2M1 => with(&[EXT_float_e2m1]),
        FloatE3M2 => with(&[EXT_float_e3m2]),
        FloatE2M3 => with(&[EXT_float_e2m3]),
        FloatUE8M0 => with(&[EXT_float_ue8m0]),
        FloatMxInt8 => with(&[EXT_float_mxint8]),
    }
}

/// The extensions that bring 64-bit integers.
pub const INT64: &[Extension] = &[
    EXT_shader_explicit_arithmetic_types_int64,
    EXT_shader_explicit_arithmetic_types,
    ARB_gpu_shader_int64,
    NV_gpu_shader5,
];

const VULKAN: Status = free(Gate::ALWAYS.vulkan_only());

fn sampler(text: &str) -> Option<(Type, Status)> {
    let plain = |kind| Sampler::new(kind, Scalar::Float, Dimension::D2);
    let (sampler, status) = match text {
        "sampler" => (plain(SamplerKind::Sampler), VULKAN),
        "samplerShadow" => (Sampler { shadow: true, ..plain(SamplerKind::Sampler) }, VULKAN),
        "samplerExternalOES" => (
            plain(SamplerKind::External),
            with(&[OES_EGL_image_external, OES_EGL_image_external_essl3]),
        ),
        "__samplerExternal2DY2YEXT" => (plain(SamplerKind::ExternalYuv), with(&[EXT_YUV_target])),
        _ if text.len() < "image1D".len() => return None,
        _ => {
            use Scalar::*;
            let scalars = [Float, Int, Uint, Float16, Int64, Uint64];
            let read = |scalar: Scalar| read_sampler(scalar, text.strip_prefix(scalar.prefix())?);
            let sampler = scalars.into_iter().find_map(read)?;
            (sampler, sampler_status(sampler)?)
        }
    };
    Some((Type::Sampler(sampler), status))
}

/// Reads what follows the prefix, such as `sampler2DArrayShadow`.
fn read_sampler(scalar: Scalar, text: &str) -> Option<Sampler> {
    use Dimension::*;
    let plain = |kind| Sampler::new(kind, scalar, D2);
    match text {
        "subpassInput" => return Some(plain(SamplerKind::Subpass)),
        "subpassInputMS" => {
            return Some(Sampler { multisampled: true, ..plain(SamplerKind::Subpass) });
        }
        "attachmentEXT" => return Some(plain(SamplerKind::Attachment)),
        _ => {}
    }
    let kinds = [
        ("sampler", SamplerKind::Combined),
        ("texture", SamplerKind::Texture),
        ("image", SamplerKind::Image),
    ];
    let (rest, kind) =
        kinds.into_iter().find_map(|(stem, kind)| Some((text.strip_prefix(stem)?, kind)))?;
    let (mut rest, dimension) = [D1, Rect, D2, D3, Cube, Buffer]
        .into_iter()
        .find_map(|dimension| Some((rest.strip_prefix(dimension.name())?, dimension)))?;
    let mut take = |suffix, allowed: bool| {
        let after = rest.strip_prefix(suffix).filter(|_| allowed);
        rest = after.unwrap_or(rest);
        after.is_some()
    };
    let multisampled = take("MS", dimension == D2);
    let arrayed = take("Array", matches!(dimension, D1 | D2 | Cube));
    let compares = kind == SamplerKind::Combined && scalar.is_float() && !multisampled;
    let shadow = take("Shadow", compares && !matches!(dimension, D3 | Buffer));
    rest.is_empty().then_some(Sampler { kind, scalar, dimension, arrayed, shadow, multisampled })
}

fn sampler_status(sampler: Sampler) -> Option<Status> {
    Some(match (sampler.scalar, sampler.kind) {
        (Scalar::Int64 | Scalar::Uint64, SamplerKind::Image) => with(&[EXT_shader_image_int64]),
        (Scalar::Int64 | Scalar::Uint64, _) | (Scalar::Float16, SamplerKind::Attachment) => {
            return None;
        }
        (Scalar::Float16, _) => with(&[AMD_gpu_shader_half_float_fetch]),
        (_, SamplerKind::Image) => image_status(sampler),
        (_, SamplerKind::Combined) => combined_status(sampler),
        _ => VULKAN,
    })
}

const fn with_buffers(gate: Gate) -> Gate {
    gate.or_es(0, &[EXT_texture_buffer, OES_texture_buffer])
}

const fn with_cube_arrays(gate: Gate) -> Gate {
    gate.or_es(0, &[EXT_texture_cube_map_array, OES_texture_cube_map_array])
}

fn image_status(image: Sampler) -> Status {
    let since = |es| Gate::since(420, es).or_desktop(0, &[ARB_shader_image_load_store]);
    let (gate, reserved) = match (image.dimension, image.arrayed) {
        _ if image.multisampled => (since(NEVER), (NEVER, 310)),
        (Dimension::Cube, true) => (with_cube_arrays(since(320)), (NEVER, 310)),
        (Dimension::Buffer, _) => (with_buffers(since(320)), (130, 300)),
        (Dimension::D1 | Dimension::Rect, _) => (since(NEVER), (130, 300)),
        _ => (since(310), (130, 300)),
    };
    Status { gate, reserved }
}

fn combined_status(sampler: Sampler) -> Status {
    use Dimension::*;
    let is_float = sampler.scalar == Scalar::Float;
    let multisampled = |es| Gate::since(150, es).or_desktop(140, &[ARB_texture_multisample]);
    let layered = |es| Gate::since(130, es).or_desktop(0, &[EXT_texture_array]);
    match (sampler.dimension, sampler.arrayed, sampler.shadow) {
        (_, false, _) if sampler.multisampled => reserved_in_es(multisampled(310)),
        (_, true, _) if sampler.multisampled => {
            reserved_in_es(multisampled(320).or_es(0, &[OES_texture_storage_multisample_2d_array]))
        }
        (Cube, true, _) => reserved(with_cube_arrays(
            Gate::since(400, 320)
                .or_desktop(0, &[ARB_texture_cube_map_array, ARB_gpu_shader5, NV_gpu_shader5]),
        )),
        (Buffer, ..) => {
            reserved_in_es(with_buffers(Gate::since(if is_float { 130 } else { 140 }, 320)))
        }
        (Rect, ..) if is_float => {
            reserved(Gate::desktop(140).or_desktop(0, &[ARB_texture_rectangle]))
        }
        (Rect, ..) => reserved_in_es(Gate::desktop(140)),
        (D1, ..) if !is_float => reserved_in_es(Gate::desktop(130)),
        (D1, true, _) => reserved_in_es(layered(NEVER)),
        (D1, false, _) => reserved(Gate::desktop(0)),
        _ if !is_float => free(Gate::since(130, 300)),
        (D2, true, _) => free(layered(300)),
        (D2, false, true) => reserved(Gate::since(0, 300).or_es(0, &[EXT_shadow_samplers])),
        (D3, ..) => reserved(Gate::since(0, 300).or_es(0, &[OES_texture_3D])),
        (Cube, _, true) => free(Gate::since(130, 300)),
        (D2 | Cube, ..) => ALWAYS,
    }
}
