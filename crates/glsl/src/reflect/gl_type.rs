//! OpenGL's numbers for GLSL's types, such as `GL_FLOAT_VEC4`.

use crate::types::{Dimension, Sampler, SamplerKind, Scalar, Type, TypeId, Types};

/// The number for `ty` or its elements, or 0 if OpenGL has none.
pub(super) fn gl_type(types: &Types, ty: TypeId) -> u32 {
    match types[types.innermost(ty)] {
        Type::Scalar(scalar) => numbers(scalar).0,
        Type::Vector(scalar, length) => match numbers(scalar).1 {
            0 => 0,
            first => first + u32::from(length) - 2,
        },
        Type::Matrix { scalar, columns, rows } => matrix(scalar, columns.into(), rows.into()),
        Type::Sampler(sampler) if sampler.kind == SamplerKind::Image => image(sampler),
        Type::Sampler(sampler) => texture(sampler),
        Type::AtomicUint => 0x92DB,
        _ => 0,
    }
}

/// The numbers of the scalar and of its vector of two.
fn numbers(scalar: Scalar) -> (u32, u32) {
    match scalar {
        Scalar::Float => (0x1406, 0x8B50),
        Scalar::Int => (0x1404, 0x8B53),
        Scalar::Bool => (0x8B56, 0x8B57),
        Scalar::Uint => (0x1405, 0x8DC6),
        Scalar::Double => (0x140A, 0x8FFC),
        Scalar::Float16 => (0x8FF8, 0x8FF9),
        Scalar::Int64 => (0x140E, 0x8FE9),
        Scalar::Uint64 => (0x140F, 0x8FF5),
        _ => (0, 0),
    }
}

fn matrix(scalar: Scalar, columns: u32, rows: u32) -> u32 {
    let (square, oblong) = match scalar {
        Scalar::Float => (0x8B5A, 0x8B65),
        Scalar::Double => (0x8F46, 0x8F49),
        Scalar::Float16 => (0x91C5, 0x91C8),
        _ => return 0,
    };
    if columns == rows {
        square + columns - 2
    } else {
        oblong + (columns - 2) * 2 + rows - 2 - u32::from(rows > columns)
    }
}

/// The place of a shape in the order that OpenGL numbers images in.
fn shape_index(sampler: Sampler) -> usize {
    match (sampler.dimension, sampler.arrayed, sampler.multisampled) {
        (Dimension::D1, false, _) => 0,
        (Dimension::D2, false, false) => 1,
        (Dimension::D3, ..) => 2,
        (Dimension::Rect, ..) => 3,
        (Dimension::Cube, false, _) => 4,
        (Dimension::Buffer, ..) => 5,
        (Dimension::D1, true, _) => 6,
        (Dimension::D2, true, false) => 7,
        (Dimension::Cube, true, _) => 8,
        (Dimension::D2, false, true) => 9,
        (Dimension::D2, true, true) => 10,
    }
}

fn image(sampler: Sampler) -> u32 {
    let first = match sampler.scalar {
        Scalar::Float => 0x904C,
        Scalar::Int => 0x9057,
        Scalar::Uint => 0x9062,
        _ => return 0,
    };
    first + shape_index(sampler) as u32
}

fn texture(sampler: Sampler) -> u32 {
    let by_shape = match (sampler.kind, sampler.scalar, sampler.shadow) {
        (SamplerKind::Sampler | SamplerKind::Subpass | SamplerKind::Attachment, ..) => return 0,
        (_, Scalar::Float, false) => {
            [0x8B5D, 0x8B5E, 0x8B5F, 0x8B63, 0x8B60, 0x8DC2, 0x8DC0, 0x8DC1, 0x900C, 0x9108, 0x910B]
        }
        (_, Scalar::Float, true) => {
            [0x8B61, 0x8B62, 0, 0x8B64, 0x8DC5, 0, 0x8DC3, 0x8DC4, 0x900D, 0, 0]
        }
        (_, Scalar::Int, _) => {
            [0x8DC9, 0x8DCA, 0x8DCB, 0x8DCD, 0x8DCC, 0x8DD0, 0x8DCE, 0x8DCF, 0x900E, 0x9109, 0x910C]
        }
        (_, Scalar::Uint, _) => {
            [0x8DD1, 0x8DD2, 0x8DD3, 0x8DD5, 0x8DD4, 0x8DD8, 0x8DD6, 0x8DD7, 0x900F, 0x910A, 0x910D]
        }
        _ => return 0,
    };
    by_shape[shape_index(sampler)]
}
