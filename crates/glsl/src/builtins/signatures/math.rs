//! Trigonometric, exponential, common, geometric, matrix and relational functions.

use super::{EXPLICIT_TYPES, FLOATS, INTEGERS, SIGNED, SINGLE_AND_HALF, Table};
use crate::builtins::BuiltinFunction::{self, *};
use crate::language::Extension::*;
use crate::language::Gate;
use crate::types::Scalar::{self, *};

const ALWAYS: Gate = Gate::ALWAYS;
const SINCE_120: Gate = Gate::since(120, 300);
const SINCE_130: Gate = Gate::since(130, 300);
const SINCE_150: Gate = Gate::since(150, 300);
const GPU_SHADER5: Gate = Gate::since(400, 310).or_desktop(150, &[ARB_gpu_shader5, NV_gpu_shader5]);
const COOPERATIVE: Gate = Gate::desktop(450);
const ALL_NUMBERS: &[Scalar] =
    &[Float, Float16, Int, Uint, Int8, Uint8, Int16, Uint16, Int64, Uint64, Double];

pub(super) fn declare(table: &mut Table, function: BuiltinFunction) {
    declare_plain(table, function);
    match function {
        atan | exp | log | tanh => table.each(COOPERATIVE, FLOATS, "TcoopvecN (TcoopvecN)"),
        min | max => table.each(COOPERATIVE, ALL_NUMBERS, "TcoopvecN (TcoopvecN, TcoopvecN)"),
        step => table.each(COOPERATIVE, FLOATS, "TcoopvecN (TcoopvecN, TcoopvecN)"),
        clamp => {
            table.each(COOPERATIVE, ALL_NUMBERS, "TcoopvecN (TcoopvecN, TcoopvecN, TcoopvecN)")
        }
        fma => table.each(COOPERATIVE, FLOATS, "TcoopvecN (TcoopvecN, TcoopvecN, TcoopvecN)"),
        _ => {}
    }
}

fn declare_plain(table: &mut Table, function: BuiltinFunction) {
    match function {
        radians | degrees | sin | cos | tan | asin | acos | exp | log | exp2 | log2 => {
            table.each(ALWAYS, SINGLE_AND_HALF, "Tgen (Tgen)")
        }
        atan => table.each(ALWAYS, SINGLE_AND_HALF, "Tgen (Tgen, Tgen?)"),
        sinh | cosh | tanh | asinh | acosh | atanh => {
            table.each(SINCE_130, SINGLE_AND_HALF, "Tgen (Tgen)")
        }
        pow => table.each(ALWAYS, SINGLE_AND_HALF, "Tgen (Tgen, Tgen)"),
        sqrt | inversesqrt | floor | ceil | fract | normalize => {
            table.each(ALWAYS, FLOATS, "Tgen (Tgen)")
        }
        trunc | round | roundEven => table.each(SINCE_130, FLOATS, "Tgen (Tgen)"),
        abs | sign => {
            table.each(ALWAYS, FLOATS, "Tgen (Tgen)");
            table.each(SINCE_130, SIGNED, "Tgen (Tgen)");
        }
        r#mod | min | max => {
            for text in ["Tgen (Tgen, Tgen)", "Tgen (Tgen, T)"] {
                table.each(ALWAYS, FLOATS, text);
                if function != r#mod {
                    table.each(SINCE_130, INTEGERS, text);
                }
            }
        }
        clamp => {
            for text in ["Tgen (Tgen, T, T)", "Tgen (Tgen, Tgen, Tgen)"] {
                table.each(ALWAYS, FLOATS, text);
                table.each(SINCE_130, INTEGERS, text);
            }
        }
        mix => {
            const INTEGER_MIX: Gate = Gate::since(450, 310)
                .or_desktop(150, &[EXT_shader_integer_mix])
                .or_es(300, &[EXT_shader_integer_mix]);
            table.each(ALWAYS, FLOATS, "Tgen (Tgen, Tgen, T)");
            table.each(ALWAYS, FLOATS, "Tgen (Tgen, Tgen, Tgen)");
            table.each(SINCE_130, FLOATS, "Tgen (Tgen, Tgen, bgen)");
            table.each(INTEGER_MIX, INTEGERS, "Tgen (Tgen, Tgen, bgen)");
            table.add(INTEGER_MIX, "bgen (bgen, bgen, bgen)");
        }
        step => {
            table.each(ALWAYS, FLOATS, "Tgen (Tgen, Tgen)");
            table.each(ALWAYS, FLOATS, "Tgen (T, Tgen)");
        }
        smoothstep => {
            table.each(ALWAYS, FLOATS, "Tgen (Tgen, Tgen, Tgen)");
            table.each(ALWAYS, FLOATS, "Tgen (T, T, Tgen)");
        }
        modf => table.each(SINCE_130, FLOATS, "Tgen (Tgen, out Tgen)"),
        isnan | isinf => table.each(SINCE_130, FLOATS, "bgen (Tgen)"),
        fma => {
            const SINGLE: Gate = Gate::since(400, 320)
                .or_desktop(150, &[ARB_gpu_shader5, NV_gpu_shader5])
                .or_es(310, &[EXT_gpu_shader5, OES_gpu_shader5]);
            table.each(SINGLE, SINGLE_AND_HALF, "Tgen (Tgen, Tgen, Tgen)");
            table.add(
                SINGLE.or_desktop(150, &[ARB_gpu_shader_fp64, NV_gpu_shader5]),
                "dgen (dgen, dgen, dgen)",
            );
        }
        frexp => {
            table.add(GPU_SHADER5, "gen (highp gen, out highp igen)");
            table.each(SINCE_150, &[Double, Float16], "Tgen (Tgen, out igen)");
            table.add(EXPLICIT_TYPES, "f16gen (f16gen, out i16gen)");
        }
        ldexp => {
            table.add(GPU_SHADER5, "gen (highp gen, highp igen)");
            table.each(SINCE_150, &[Double, Float16], "Tgen (Tgen, igen)");
            table.add(EXPLICIT_TYPES, "f16gen (f16gen, i16gen)");
        }

        length => table.each(ALWAYS, FLOATS, "T (Tgen)"),
        distance => table.each(ALWAYS, FLOATS, "T (Tgen, Tgen)"),
        dot => table.each(ALWAYS, &[Float, Float16, Double, BFloat16], "T (Tgen, Tgen)"),
        cross => table.each(ALWAYS, FLOATS, "Tvec3 (Tvec3, Tvec3)"),
        faceforward => table.each(ALWAYS, FLOATS, "Tgen (Tgen, Tgen, Tgen)"),
        reflect => table.each(ALWAYS, FLOATS, "Tgen (Tgen, Tgen)"),
        refract => table.each(ALWAYS, FLOATS, "Tgen (Tgen, Tgen, T)"),

        matrixCompMult => table.each(ALWAYS, FLOATS, "TmatCxR (TmatCxR, TmatCxR)"),
        outerProduct => table.each(SINCE_120, FLOATS, "TmatCxR (TvecR, TvecC)"),
        transpose => table.each(SINCE_120, FLOATS, "TmatRxC (TmatCxR)"),
        determinant => table.each(SINCE_150, FLOATS, "T (TmatC)"),
        inverse => table.each(Gate::since(140, 300), FLOATS, "TmatC (TmatC)"),

        lessThan | lessThanEqual | greaterThan | greaterThanEqual | equal | notEqual => {
            declare_comparison(table, function)
        }
        any | all => table.add(ALWAYS, "bool (bvecN)"),
        not => table.add(ALWAYS, "bvecN (bvecN)"),

        noise1 | noise2 | noise3 | noise4 => {
            let result = super::vector(Float, (function as u16 - noise1 as u16) as u8 + 1);
            table.add(Gate::desktop(110).without_spirv(), format!("{result} (gen)"));
        }
        min3 | max3 | mid3 => table.each(
            Gate::CLOSED.or_desktop(430, &[AMD_shader_trinary_minmax]),
            &[Float, Int, Uint, Float16, Int16, Uint16],
            "Tgen (Tgen, Tgen, Tgen)",
        ),
        cubeFaceCoordAMD => {
            table.add(Gate::CLOSED.or_desktop(440, &[AMD_gcn_shader]), "vec2 (vec3)")
        }
        cubeFaceIndexAMD => {
            table.add(Gate::CLOSED.or_desktop(440, &[AMD_gcn_shader]), "float (vec3)")
        }
        _ => {}
    }
}

fn declare_comparison(table: &mut Table, function: BuiltinFunction) {
    table.each(ALWAYS, &[Float, Int, Double, Int8, Uint8, Int16, Uint16], "bvecN (TvecN, TvecN)");
    table.add(SINCE_130, "bvecN (uvecN, uvecN)");
    // `GL_NV_gpu_shader5` has these before the other functions of their types.
    for text in ["bvecN (f16vecN, f16vecN)", "bvecN (i64vecN, i64vecN)", "bvecN (u64vecN, u64vecN)"]
    {
        table.add(Gate::since(150, 310), text);
    }
    if matches!(function, equal | notEqual) {
        table.add(ALWAYS, "bvecN (bvecN, bvecN)");
    }
}
