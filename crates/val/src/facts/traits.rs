//! What a type is made of, as flags.

use bitflags::bitflags;
use spirula_grammar::{Capability, FPEncoding, Op};

use super::Features;

bitflags! {
    /// Kinds of scalar. A type has at most one, that of its components.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct Scalars: u8 {
        const BOOL = 1;
        const UNSIGNED = 1 << 1;
        const SIGNED = 1 << 2;
        const FLOAT = 1 << 3;
        const POINTER = 1 << 4;
        const INT = Self::UNSIGNED.bits() | Self::SIGNED.bits();
    }

    /// Ways to arrange scalars. A type has at most one.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct Shapes: u8 {
        const SCALAR = 1;
        /// `OpTypeVector` or `OpTypeVectorIdEXT`, which is also the cooperative vector.
        const VECTOR = 1 << 1;
        const MATRIX = 1 << 2;
        const COOPERATIVE_MATRIX = 1 << 3;
    }

    /// What a type is or holds, at any depth, but not behind a pointer.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Traits: u32 {
        const BOOL = 1;
        const INT8 = 1 << 1;
        const INT16 = 1 << 2;
        /// IEEE 754's 16-bit float.
        const FLOAT16 = 1 << 3;
        const BFLOAT16 = 1 << 4;
        /// The E4M3 and E5M2 floats.
        const FLOAT8 = 1 << 5;
        /// The element and scale formats of OCP microscaling.
        const MICROSCALING = 1 << 6;
        /// An 8- or 16-bit type without the capability for arithmetic on it.
        const STORAGE_ONLY = 1 << 7;
        const POINTER = 1 << 8;
        const RUNTIME_ARRAY = 1 << 9;
        const STRUCT = 1 << 10;
        /// An image, a sampler, or a sampled image.
        const IMAGE_OR_SAMPLER = 1 << 11;
        /// A type without a defined size or bit pattern, images and samplers among them.
        const OPAQUE = 1 << 12;
        const COOPERATIVE_MATRIX = 1 << 13;
        /// An `OpTypeVectorIdEXT`, or a vector of more than four components.
        const LONG_VECTOR = 1 << 14;
        const MATRIX = 1 << 15;
        /// A type that `OpConstantNull` cannot make.
        const NO_NULL = 1 << 16;
        const TENSOR = 1 << 17;
        const STORAGE_BUFFER_POINTER = 1 << 18;
        const WORKGROUP_POINTER = 1 << 19;
        /// A pointer that is neither of those two, nor into `PhysicalStorageBuffer`.
        const OTHER_POINTER = 1 << 20;
        /// A float of 4 or 6 bits.
        const SUB_BYTE = 1 << 21;
        /// An array whose length specialization decides.
        const SPECIALIZED_ARRAY = 1 << 22;
        /// A part that is no type.
        const UNKNOWN = 1 << 23;
    }
}

/// In a shader, a narrow type without the capability for arithmetic is only for storage.
fn narrow(traits: Traits, arithmetic: Capability, features: &Features) -> Traits {
    let has = |capability| features.capabilities.contains(capability);
    if has(Capability::Shader) && !has(arithmetic) { traits | Traits::STORAGE_ONLY } else { traits }
}

pub(super) fn integer_traits(width: u32, features: &Features) -> Traits {
    match width {
        8 => narrow(Traits::INT8, Capability::Int8, features),
        16 => narrow(Traits::INT16, Capability::Int16, features),
        _ => Traits::empty(),
    }
}

pub(super) fn float_traits(
    width: u32,
    encoding: Option<FPEncoding>,
    features: &Features,
) -> Traits {
    match encoding {
        None if width == 16 => narrow(Traits::FLOAT16, Capability::Float16, features),
        None => Traits::empty(),
        Some(FPEncoding::BFloat16KHR) => Traits::BFLOAT16,
        Some(FPEncoding::Float8E4M3EXT | FPEncoding::Float8E5M2EXT) => Traits::FLOAT8,
        Some(_) if width < 8 => Traits::MICROSCALING | Traits::SUB_BYTE,
        Some(_) => Traits::MICROSCALING,
    }
}

pub(super) fn opaque_traits(op: Op) -> Traits {
    match op {
        Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage => {
            Traits::IMAGE_OR_SAMPLER | Traits::OPAQUE | Traits::NO_NULL
        }
        Op::TypeEvent | Op::TypeDeviceEvent | Op::TypeReserveId | Op::TypeQueue => Traits::OPAQUE,
        Op::TypeOpaque
        | Op::TypePipe
        | Op::TypePipeStorage
        | Op::TypeNamedBarrier
        | Op::TypeBufferEXT
        | Op::TypeAccelerationStructureKHR
        | Op::TypeRayQueryKHR
        | Op::TypeHitObjectNV
        | Op::TypeHitObjectEXT => Traits::OPAQUE | Traits::NO_NULL,
        _ => Traits::NO_NULL,
    }
}
