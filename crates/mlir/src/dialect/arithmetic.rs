//! Arithmetic, bit, logical, cast, composite and matrix operations.

use super::Piece::*;
use super::constraint::*;
use super::syntax::*;
use super::*;
use crate::ir::key;
use crate::verify::{Check, arithmetic as check, composite};

/// A family whose operands and result all have one type.
macro_rules! uniform {
    ($names:expr, $syntax:expr, [$accepts:expr; $count:literal]) => {
        Family {
            names: $names,
            syntax: $syntax,
            operands: &[same($accepts); $count],
            result: Some(same($accepts)),
            ..BARE
        }
    };
}
pub(super) use uniform;

const fn comparison(names: &'static str, operands: &'static [Slot]) -> Family {
    let result = Some(tied(BOOLS, Tie::Comparison));
    Family { names, syntax: ONE_TYPE_FIRST, operands, result, ..BARE }
}

const fn cast(names: &'static str, from: &'static [Slot], to: Constraint, check: Check) -> Family {
    Family {
        names,
        syntax: CAST,
        operands: from,
        result: Some(one(to)),
        check: Some(check),
        ..BARE
    }
}

const WIDE_FLOATS: Constraint = FLOATS.or_cooperative();
const WIDE_INTEGERS: Constraint = INTEGERS.or_cooperative();
const CONVERTIBLE_FLOATS: Constraint = WIDE_FLOATS.or_bf16();
const SELECTABLE: Constraint = NUMBERS_OR_BOOLS.or_bf16().or_pointer();

const INTEGER_DOT: &[Piece] = &[
    Space,
    Operands,
    Optional(&[Comma, Angled(0)]),
    Dictionary,
    Colon,
    TypeOf(0),
    Arrow,
    ResultTypes,
];
const PACKING: Inherent = allows(key::FORMAT, Holds::Enum(Enumeration::PackedVectorFormat));

pub static FAMILIES: &[Family] = &[
    uniform!("FAdd FDiv FMul FSub", ONE_TYPE, [WIDE_FLOATS; 2]),
    uniform!("FMod FRem", ONE_TYPE, [FLOATS; 2]),
    uniform!("FNegate", ONE_TYPE, [WIDE_FLOATS; 1]),
    uniform!("IAdd IMul ISub SDiv UDiv", ONE_TYPE, [WIDE_INTEGERS; 2]),
    uniform!("SMod SRem UMod BitwiseAnd BitwiseOr BitwiseXor", ONE_TYPE, [INTEGERS; 2]),
    uniform!("SNegate", ONE_TYPE, [WIDE_INTEGERS; 1]),
    uniform!("BitCount BitReverse Not", ONE_TYPE_FIRST, [INTEGERS; 1]),
    Family {
        names: "IAddCarry ISubBorrow SMulExtended UMulExtended",
        syntax: &[Space, Dictionary, Operands, Colon, ResultTypes],
        operands: &[tied(INTEGERS, Tie::ResultMember); 2],
        result: Some(one(A_STRUCT)),
        check: Some(check::extended_result),
        ..BARE
    },
    Family {
        names: "Dot",
        syntax: ONE_TYPE_TO_RESULT,
        operands: &[same(A_FLOAT_VECTOR.or_bf16()); 2],
        result: Some(tied(A_FLOAT.or_bf16(), Tie::Component)),
        ..BARE
    },
    Family {
        names: "SDot SUDot UDot",
        syntax: INTEGER_DOT,
        operands: &[same(INTEGERS); 2],
        result: Some(one(AN_INTEGER)),
        attributes: &[PACKING.after(2)],
        check: Some(check::integer_dot),
        ..BARE
    },
    Family {
        names: "SDotAccSat SUDotAccSat UDotAccSat",
        syntax: INTEGER_DOT,
        operands: &[one(INTEGERS), same(INTEGERS), tied(AN_INTEGER, Tie::Result)],
        result: Some(one(AN_INTEGER)),
        attributes: &[PACKING.after(3)],
        check: Some(check::integer_dot),
        ..BARE
    },
    Family {
        names: "VectorTimesScalar",
        syntax: FUNCTIONAL,
        operands: &[one(A_SHORT_FLOAT_VECTOR), tied(A_FLOAT, Tie::Component)],
        result: Some(same(A_SHORT_FLOAT_VECTOR)),
        ..BARE
    },
    Family {
        names: "ShiftLeftLogical ShiftRightArithmetic ShiftRightLogical",
        syntax: ALL_TYPES,
        operands: &[one(INTEGERS); 2],
        result: Some(same(INTEGERS)),
        check: Some(check::same_shape),
        ..BARE
    },
    Family {
        names: "BitFieldInsert",
        syntax: &[
            Space,
            Operands,
            Dictionary,
            Colon,
            TypeOf(0),
            Comma,
            TypeOf(2),
            Comma,
            TypeOf(3),
        ],
        operands: &[one(INTEGERS), same(INTEGERS), one(AN_INTEGER), one(AN_INTEGER)],
        result: Some(same(INTEGERS)),
        ..BARE
    },
    Family {
        names: "BitFieldSExtract BitFieldUExtract",
        syntax: ALL_TYPES,
        operands: &[one(INTEGERS), one(AN_INTEGER), one(AN_INTEGER)],
        result: Some(same(INTEGERS)),
        ..BARE
    },
    comparison(
        "IEqual INotEqual SGreaterThan SGreaterThanEqual SLessThan SLessThanEqual UGreaterThan \
         UGreaterThanEqual ULessThan ULessThanEqual",
        &[same(INTEGERS); 2],
    ),
    comparison(
        "FOrdEqual FOrdGreaterThan FOrdGreaterThanEqual FOrdLessThan FOrdLessThanEqual \
         FOrdNotEqual FUnordEqual FUnordGreaterThan FUnordGreaterThanEqual FUnordLessThan \
         FUnordLessThanEqual FUnordNotEqual Ordered Unordered",
        &[same(FLOATS); 2],
    ),
    comparison("IsFinite IsInf IsNan", &[one(FLOATS)]),
    comparison("LogicalAnd LogicalEqual LogicalNotEqual LogicalOr", &[same(BOOLS); 2]),
    comparison("LogicalNot", &[one(BOOLS)]),
    Family {
        names: "Select",
        syntax: &[Space, Operands, Dictionary, Colon, TypeOf(0), Comma, ResultTypes],
        operands: &[one(BOOLS), tied(SELECTABLE, Tie::Result), tied(SELECTABLE, Tie::Result)],
        result: Some(one(SELECTABLE)),
        check: Some(check::select),
        ..BARE
    },
    Family {
        names: "KHR.AssumeTrue",
        syntax: &[Space, Operands, Dictionary],
        operands: &[tied(A_BOOL, Tie::Bool)],
        ..BARE
    },
    cast("Bitcast", &[one(SELECTABLE)], SELECTABLE, check::bitcast),
    cast("ConvertFToS ConvertFToU", &[one(CONVERTIBLE_FLOATS)], WIDE_INTEGERS, check::same_shape),
    cast("ConvertSToF ConvertUToF", &[one(WIDE_INTEGERS)], CONVERTIBLE_FLOATS, check::same_shape),
    cast("FConvert", &[one(CONVERTIBLE_FLOATS)], CONVERTIBLE_FLOATS, check::resize),
    cast("SConvert UConvert", &[one(WIDE_INTEGERS)], WIDE_INTEGERS, check::resize),
    cast("PtrCastToGeneric", &[one(A_POINTER)], A_POINTER, check::to_generic),
    cast(
        "GenericCastToPtr GenericCastToPtrExplicit",
        &[one(A_POINTER)],
        A_POINTER,
        check::from_generic,
    ),
    cast("ConvertPtrToU", &[one(A_POINTER)], AN_INTEGER, check::pointer_to_integer),
    cast("ConvertUToPtr", &[one(AN_INTEGER)], A_POINTER, check::integer_to_pointer),
    cast("INTEL.ConvertFToBF16", &[one(F32S)], I16S, check::same_shape),
    cast("INTEL.ConvertBF16ToF", &[one(I16S)], F32S, check::same_shape),
    cast("INTEL.RoundFToTF32", &[one(F32S)], F32S, check::same_shape),
    Family {
        names: "CompositeConstruct",
        syntax: FUNCTIONAL,
        operands: &[many(ANY_SPIRV)],
        result: Some(one(A_COMPOSITE)),
        check: Some(composite::construct),
        ..BARE
    },
    Family {
        names: "CompositeExtract",
        syntax: &[Space, Operands, Attribute(0), Colon, TypeOf(0)],
        operands: &[one(A_COMPOSITE)],
        result: Some(tied(ANY_SPIRV, Tie::Extracted)),
        attributes: &[needs(key::INDICES, Holds::I32Array).after(1)],
        ..BARE
    },
    Family {
        names: "CompositeInsert",
        syntax: &[Space, Operands, Attribute(0), Colon, TypeOf(0), Text(" into "), TypeOf(1)],
        operands: &[one(ANY_SPIRV), one(A_COMPOSITE)],
        result: Some(tied(A_COMPOSITE, Tie::Operand(1))),
        attributes: &[needs(key::INDICES, Holds::I32Array).after(2)],
        check: Some(composite::insert),
        ..BARE
    },
    Family {
        names: "VectorExtractDynamic",
        syntax: &[
            Space,
            Operand(0),
            Text("["),
            Operand(1),
            Text("]"),
            Dictionary,
            Colon,
            TypesFrom(0),
        ],
        operands: &[one(A_VECTOR), one(AN_INTEGER)],
        result: Some(tied(A_SCALAR, Tie::Component)),
        ..BARE
    },
    Family {
        names: "VectorInsertDynamic",
        syntax: &[
            Space,
            Operand(1),
            Comma,
            Operand(0),
            Text("["),
            Operand(2),
            Text("]"),
            Dictionary,
            Colon,
            TypeOf(0),
            Comma,
            TypeOf(2),
        ],
        operands: &[one(A_VECTOR), tied(A_SCALAR, Tie::Component), one(AN_INTEGER)],
        result: Some(same(A_VECTOR)),
        ..BARE
    },
    Family {
        names: "VectorShuffle",
        syntax: &[
            Dictionary,
            Space,
            Attribute(0),
            Space,
            Operands,
            Colon,
            TypesFrom(0),
            Arrow,
            ResultTypes,
        ],
        operands: &[one(A_VECTOR); 2],
        result: Some(one(A_VECTOR)),
        attributes: &[needs(key::COMPONENTS, Holds::I32Array).after(2)],
        check: Some(composite::shuffle),
        ..BARE
    },
    Family {
        names: "MatrixTimesScalar",
        syntax: ALL_TYPES,
        operands: &[one(A_SCALABLE_MATRIX), tied(A_FLOAT, Tie::Component)],
        result: Some(same(A_SCALABLE_MATRIX)),
        ..BARE
    },
    product("MatrixTimesMatrix", &[one(A_MATRIX); 2], A_MATRIX),
    product("MatrixTimesVector", &[one(A_FLOAT_MATRIX), one(A_FLOAT_VECTOR)], A_FLOAT_VECTOR),
    product("VectorTimesMatrix", &[one(A_FLOAT_VECTOR), one(A_FLOAT_MATRIX)], A_FLOAT_VECTOR),
    Family {
        check: Some(composite::transpose),
        ..product("Transpose", &[one(A_MATRIX)], A_MATRIX)
    },
    Family {
        names: "KHR.CooperativeMatrixLength",
        syntax: &[Dictionary, Colon, Attribute(0)],
        result: Some(tied(AN_I32, Tie::I32)),
        attributes: &[needs(key::COOPERATIVE_MATRIX_TYPE, Holds::Type)],
        check: Some(composite::cooperative_length),
        ..BARE
    },
    Family {
        names: "KHR.CooperativeMatrixMulAdd",
        syntax: &[
            Space,
            Operands,
            Optional(&[Comma, Angled(0)]),
            Dictionary,
            Colon,
            TypeOf(0),
            Comma,
            TypeOf(1),
            Arrow,
            TypeOf(2),
        ],
        operands: &[one(A_COOPERATIVE_MATRIX); 3],
        result: Some(tied(A_COOPERATIVE_MATRIX, Tie::Operand(2))),
        attributes: &[
            allows(key::MATRIX_OPERANDS, Holds::Enum(Enumeration::MatrixOperands)).after(3)
        ],
        check: Some(composite::cooperative_product),
        ..BARE
    },
];

const fn product(names: &'static str, operands: &'static [Slot], result: Constraint) -> Family {
    Family {
        names,
        syntax: ALL_TYPES_TO_RESULT,
        operands,
        result: Some(one(result)),
        check: Some(composite::product),
        ..BARE
    }
}
