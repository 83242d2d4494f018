//! Operations on memory: loads and stores, access chains, atomics and images.

use super::Piece::*;
use super::constraint::*;
use super::syntax::*;
use super::*;
use crate::ir::key;
use crate::verify::{Check, image, memory as check};

const ACCESS: Inherent = allows(key::MEMORY_ACCESS, Holds::Enum(Enumeration::MemoryAccess));
const ALIGNMENT: Inherent = allows(key::ALIGNMENT, Holds::Alignment);
const SCOPE: Inherent = needs(key::MEMORY_SCOPE, Holds::EnumConstant(Enumeration::Scope)).after(1);
const SEMANTICS: Inherent =
    needs(key::SEMANTICS, Holds::EnumConstant(Enumeration::MemorySemantics)).after(1);
const LAYOUT: Inherent = needs(key::MATRIX_LAYOUT, Holds::EnumConstant(Enumeration::MatrixLayout));
const MATRIX_ACCESS: Inherent = Inherent { key: key::MEMORY_OPERAND, ..ACCESS };
const IMAGE_OPERANDS: Inherent =
    allows(key::IMAGE_OPERANDS, Holds::Enum(Enumeration::ImageOperands));

/// `["Aligned", 4]`
const ACCESS_LIST: Piece =
    Optional(&[Text(" ["), Quoted(0), Optional(&[Comma, Attribute(1)]), Text("]")]);

const fn pointee(accepts: Constraint) -> Slot {
    tied(accepts, Tie::Pointee)
}

const fn atomic(names: &'static str, operands: &'static [Slot], result: Constraint) -> Family {
    Family {
        names,
        syntax: &[
            Space,
            Angled(0),
            Space,
            Angled(1),
            Space,
            Operands,
            Dictionary,
            Colon,
            TypeOf(0),
        ],
        operands,
        result: Some(pointee(result)),
        attributes: &[SCOPE, SEMANTICS],
        check: Some(check::ordering),
        ..BARE
    }
}

/// An image operation with two operands before its image operands.
const fn texel(
    names: &'static str,
    operands: &'static [Slot],
    result: Constraint,
    check: Check,
) -> Family {
    Family {
        names,
        syntax: &[
            Space,
            Operand(0),
            Comma,
            Operand(1),
            Space,
            IMAGE_MASK,
            Optional(&[Comma, OperandsFrom(2)]),
            Dictionary,
            Colon,
            TypesFrom(0),
            Arrow,
            ResultTypes,
        ],
        operands,
        result: Some(one(result)),
        attributes: const { &[IMAGE_OPERANDS.after(2)] },
        check: Some(check),
        ..BARE
    }
}

/// An image operation that compares with a reference, its third operand.
const fn depth_texel(
    names: &'static str,
    operands: &'static [Slot],
    result: Constraint,
    check: Check,
) -> Family {
    Family {
        syntax: &[
            Space,
            Operand(0),
            Comma,
            Operand(1),
            Comma,
            Operand(2),
            Space,
            IMAGE_MASK,
            Optional(&[Comma, OperandsFrom(3)]),
            Dictionary,
            Colon,
            TypesFrom(0),
            Arrow,
            ResultTypes,
        ],
        attributes: const { &[IMAGE_OPERANDS.after(3)] },
        ..texel(names, operands, result, check)
    }
}

const IMAGE_MASK: Piece = Optional(&[Text("["), Quoted(0), Text("]")]);
const MORE: Slot = many(ANY_SPIRV);

pub static FAMILIES: &[Family] = &[
    Family {
        names: "Load",
        syntax: &[Space, Storage, Space, Operands, ACCESS_LIST, Dictionary, Colon, Pointee],
        operands: &[one(A_POINTER)],
        result: Some(pointee(ANY_SPIRV)),
        attributes: &[ACCESS.after(1), ALIGNMENT.after(1)],
        check: Some(check::access),
        ..BARE
    },
    Family {
        names: "Store",
        role: Role::Store,
        syntax: &[Space, Storage, Space, Operands, ACCESS_LIST, Colon, Pointee, Dictionary],
        operands: &[one(A_POINTER), pointee(ANY_SPIRV)],
        attributes: &[ACCESS.after(2), ALIGNMENT.after(2)],
        check: Some(check::access),
        ..BARE
    },
    Family {
        names: "AccessChain",
        syntax: &[
            Space,
            Operand(0),
            Text("["),
            OperandsFrom(1),
            Text("]"),
            Dictionary,
            Colon,
            TypeOf(0),
            Comma,
            TypesFrom(1),
            Arrow,
            ResultTypes,
        ],
        operands: &[one(A_POINTER), many(AN_INTEGER)],
        result: Some(one(A_POINTER)),
        check: Some(check::access_chain),
        ..BARE
    },
    Family {
        names: "PtrAccessChain InBoundsPtrAccessChain",
        syntax: &[
            Space,
            Operand(0),
            Text("["),
            Operand(1),
            Optional(&[Space, OperandsFrom(2)]),
            Text("]"),
            Dictionary,
            Colon,
            TypesFrom(0),
            Arrow,
            ResultTypes,
        ],
        operands: &[one(A_POINTER), one(AN_INTEGER), many(AN_INTEGER)],
        result: Some(one(A_POINTER)),
        check: Some(check::access_chain),
        ..BARE
    },
    Family {
        names: "CopyMemory",
        role: Role::CopyMemory,
        syntax: &[ByHand],
        operands: &[one(A_POINTER); 2],
        attributes: &[
            ACCESS.after(2),
            ALIGNMENT.after(2),
            Inherent { key: key::SOURCE_MEMORY_ACCESS, ..ACCESS }.after(2),
            Inherent { key: key::SOURCE_ALIGNMENT, ..ALIGNMENT }.after(2),
        ],
        check: Some(check::copy),
        ..BARE
    },
    Family {
        names: "INTEL.SubgroupBlockRead",
        syntax: ONE_TYPE_TO_RESULT,
        operands: &[one(A_POINTER)],
        result: Some(one(ANY_SPIRV)),
        check: Some(check::block_transfer),
        ..BARE
    },
    Family {
        names: "INTEL.SubgroupBlockWrite",
        role: Role::BlockWrite,
        syntax: &[ByHand],
        operands: &[one(A_POINTER), one(ANY_SPIRV)],
        check: Some(check::block_transfer),
        ..BARE
    },
    Family {
        names: "KHR.CooperativeMatrixLoad",
        syntax: &[
            Space,
            Operands,
            Comma,
            Angled(0),
            Optional(&[Comma, Angled(1)]),
            Optional(&[Comma, Attribute(2)]),
            Dictionary,
            Colon,
            TypesFrom(0),
            Arrow,
            ResultTypes,
        ],
        operands: &[one(A_POINTER), one(AN_INTEGER)],
        result: Some(one(A_COOPERATIVE_MATRIX)),
        attributes: &[LAYOUT.after(1), MATRIX_ACCESS.after(2), ALIGNMENT.after(2)],
        check: Some(check::cooperative_transfer),
        ..BARE
    },
    Family {
        names: "KHR.CooperativeMatrixStore",
        syntax: &[
            Space,
            Operands,
            Comma,
            Angled(0),
            Optional(&[Comma, Angled(1)]),
            Optional(&[Comma, Attribute(2)]),
            Dictionary,
            Colon,
            TypesFrom(0),
        ],
        operands: &[one(A_POINTER), one(A_COOPERATIVE_MATRIX), one(AN_INTEGER)],
        attributes: &[LAYOUT.after(2), MATRIX_ACCESS.after(3), ALIGNMENT.after(3)],
        check: Some(check::cooperative_transfer),
        ..BARE
    },
    atomic(
        "AtomicAnd AtomicIAdd AtomicISub AtomicOr AtomicSMax AtomicSMin AtomicUMax AtomicUMin \
         AtomicXor",
        &[one(A_POINTER), pointee(AN_INTEGER)],
        AN_INTEGER,
    ),
    atomic("AtomicIDecrement AtomicIIncrement", &[one(A_POINTER)], AN_INTEGER),
    atomic("EXT.AtomicFAdd", &[one(A_POINTER), pointee(A_FLOAT)], A_FLOAT),
    Family {
        check: None,
        ..atomic(
            "AtomicExchange",
            &[one(A_POINTER), pointee(A_NUMBER.or_bf16())],
            A_NUMBER.or_bf16(),
        )
    },
    Family {
        names: "AtomicCompareExchange AtomicCompareExchangeWeak",
        syntax: &[
            Space,
            Angled(0),
            Space,
            Angled(1),
            Space,
            Angled(2),
            Space,
            Operands,
            Dictionary,
            Colon,
            TypeOf(0),
        ],
        operands: &[one(A_POINTER), pointee(AN_INTEGER), pointee(AN_INTEGER)],
        result: Some(pointee(AN_INTEGER)),
        attributes: &[
            SCOPE,
            Inherent { key: key::EQUAL_SEMANTICS, ..SEMANTICS },
            Inherent { key: key::UNEQUAL_SEMANTICS, ..SEMANTICS },
        ],
        ..BARE
    },
    Family {
        names: "Image",
        syntax: ONE_TYPE,
        operands: &[one(A_SAMPLED_IMAGE)],
        result: Some(tied(AN_IMAGE, Tie::Image)),
        ..BARE
    },
    Family {
        names: "ImageQuerySize",
        syntax: ONE_TYPE_TO_RESULT,
        operands: &[one(AN_IMAGE)],
        result: Some(one(INTEGERS)),
        check: Some(image::query_size),
        ..BARE
    },
    texel("ImageFetch", &[one(AN_IMAGE), one(INTEGERS), MORE], FOUR_NUMBERS, image::fetch),
    texel("ImageRead", &[one(AN_IMAGE), one(NUMBERS), MORE], NUMBERS, image::read),
    texel(
        "ImageSampleExplicitLod",
        &[one(A_SAMPLED_IMAGE), one(NUMBERS), MORE],
        FOUR_NUMBERS,
        image::sample_explicit,
    ),
    texel(
        "ImageSampleImplicitLod",
        &[one(A_SAMPLED_IMAGE), one(FLOATS), MORE],
        FOUR_NUMBERS,
        image::sample_implicit,
    ),
    depth_texel(
        "ImageSampleProjDrefImplicitLod",
        &[one(A_SAMPLED_IMAGE), one(NUMBERS), one(AN_F32), MORE],
        A_NUMBER,
        image::sample_implicit,
    ),
    depth_texel(
        "ImageDrefGather",
        &[one(A_SAMPLED_IMAGE), one(FLOATS), one(AN_F32), MORE],
        FOUR_NUMBERS,
        image::gather,
    ),
    Family {
        names: "ImageWrite",
        syntax: &[
            Space,
            Operand(0),
            Comma,
            Operand(1),
            Comma,
            Operand(2),
            Space,
            IMAGE_MASK,
            Optional(&[Comma, OperandsFrom(3)]),
            Dictionary,
            Colon,
            TypesFrom(0),
        ],
        operands: &[one(AN_IMAGE), one(NUMBERS), one(NUMBERS), MORE],
        attributes: &[IMAGE_OPERANDS.after(3)],
        check: Some(image::write),
        ..BARE
    },
];
