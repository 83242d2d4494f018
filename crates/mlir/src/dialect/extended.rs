//! The operations of the extended instruction sets `GLSL.std.450` and `OpenCL.std`.

use super::Piece::*;
use super::arithmetic::uniform;
use super::constraint::*;
use super::syntax::*;
use super::*;
use crate::verify::arithmetic as check;

const fn repack(names: &'static str, operands: &'static [Slot], result: Constraint) -> Family {
    Family { names, syntax: DICTIONARY_FIRST, operands, result: Some(one(result)), ..BARE }
}

const fn measure(names: &'static str, operands: &'static [Slot]) -> Family {
    let result = Some(tied(A_FLOAT, Tie::Component));
    Family { names, syntax: ALL_TYPES_TO_RESULT, operands, result, ..BARE }
}

pub static FAMILIES: &[Family] = &[
    uniform!(
        "GL.Acos GL.Acosh GL.Asin GL.Asinh GL.Atan GL.Atanh GL.Cos GL.Cosh GL.Exp GL.Exp2 GL.Log \
         GL.Log2 GL.Sin GL.Sinh GL.Tan GL.Tanh",
        ONE_TYPE_FIRST,
        [NARROW_FLOATS; 1]
    ),
    uniform!(
        "GL.Ceil GL.FAbs GL.FSign GL.Floor GL.Fract GL.InverseSqrt GL.Normalize GL.Round \
         GL.RoundEven GL.Sqrt CL.acos CL.acosh CL.asin CL.asinh CL.atan CL.atanh CL.ceil CL.cos \
         CL.cosh CL.erf CL.exp CL.fabs CL.floor CL.log CL.rint CL.round CL.rsqrt CL.sin CL.sinh \
         CL.sqrt CL.tan CL.tanh",
        ONE_TYPE_FIRST,
        [FLOATS; 1]
    ),
    uniform!("GL.FindILsb GL.SAbs GL.SSign CL.s_abs", ONE_TYPE_FIRST, [INTEGERS; 1]),
    uniform!("GL.FindSMsb GL.FindUMsb", ONE_TYPE_FIRST, [I32S; 1]),
    uniform!("GL.Pow", ONE_TYPE, [NARROW_FLOATS; 2]),
    uniform!(
        "GL.Cross GL.FMax GL.FMin GL.Reflect CL.atan2 CL.fmax CL.fmin CL.pow",
        ONE_TYPE,
        [FLOATS; 2]
    ),
    uniform!(
        "GL.SMax GL.SMin GL.UMax GL.UMin CL.s_max CL.s_min CL.u_max CL.u_min",
        ONE_TYPE,
        [INTEGERS; 2]
    ),
    uniform!("GL.FClamp GL.Fma CL.fma CL.mix", ONE_TYPE, [FLOATS; 3]),
    uniform!("GL.SClamp GL.UClamp", ONE_TYPE, [INTEGERS; 3]),
    uniform!(
        "GL.FMix",
        &[
            Dictionary,
            Space,
            Operand(0),
            Colon,
            TypeOf(0),
            Comma,
            Operand(1),
            Colon,
            TypeOf(1),
            Comma,
            Operand(2),
            Colon,
            TypeOf(2),
            Arrow,
            ResultTypes,
        ],
        [FLOATS; 3]
    ),
    Family {
        names: "GL.Ldexp",
        syntax: &[
            Dictionary,
            Space,
            Operand(0),
            Colon,
            TypeOf(0),
            Comma,
            Operand(1),
            Colon,
            TypeOf(1),
            Arrow,
            ResultTypes,
        ],
        operands: &[one(FLOATS), one(INTEGERS)],
        result: Some(same(FLOATS)),
        check: Some(check::same_shape),
        ..BARE
    },
    Family { check: Some(check::frexp), ..repack("GL.FrexpStruct", &[one(FLOATS)], A_STRUCT) },
    repack("GL.PackHalf2x16", &[one(TWO_F32S)], AN_I32),
    repack("GL.PackSnorm4x8", &[one(FOUR_F32S)], AN_I32),
    repack("GL.UnpackHalf2x16", &[one(AN_I32)], TWO_F32S),
    repack("GL.UnpackSnorm4x8", &[one(AN_I32)], FOUR_F32S),
    measure("GL.Distance", &[same(FLOATS); 2]),
    measure("GL.Length", &[one(FLOATS)]),
    Family {
        names: "CL.printf",
        syntax: &[
            Space,
            Operand(0),
            Optional(&[Space, OperandsFrom(1)]),
            Dictionary,
            Colon,
            TypesFrom(0),
            Arrow,
            ResultTypes,
        ],
        operands: &[one(A_POINTER), many(ANY_SPIRV)],
        result: Some(one(AN_INTEGER)),
        ..BARE
    },
];
