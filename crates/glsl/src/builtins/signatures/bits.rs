//! Integer functions, packing and reinterpretation.

use super::{EXPLICIT_TYPES, INTEGERS, INTEGERS_32, Table};
use crate::builtins::BuiltinFunction::{self, *};
use crate::language::Extension::{self, *};
use crate::language::Gate;
use crate::types::Scalar::{self, *};

const GPU_SHADER5: Gate = Gate::since(400, 310).or_desktop(150, &[ARB_gpu_shader5, NV_gpu_shader5]);
const BIT_ENCODING: Gate = Gate::since(330, 300)
    .or_desktop(150, &[ARB_shader_bit_encoding, ARB_gpu_shader5, NV_gpu_shader5]);
const PACKING: &[Extension] = &[ARB_shading_language_packing, ARB_gpu_shader5, NV_gpu_shader5];
const PACKING_4X8: Gate = Gate::since(400, 310).or_desktop(150, PACKING);
const PACKING_UNORM: Gate = Gate::since(400, 300).or_desktop(150, PACKING);
const PACKING_2X16: Gate = Gate::since(420, 300).or_desktop(150, &[ARB_shading_language_packing]);
const DOUBLES: Gate = Gate::desktop(150);
const WIDE: Gate = EXPLICIT_TYPES.or_desktop(150, &[NV_gpu_shader5]);
const INTEL: Gate = Gate::extension(130, 300, &[INTEL_shader_integer_functions2]);
const DOT: Gate = Gate::extension(450, 300, &[EXT_integer_dot_product]);
/// Long vectors have some overloads that short ones lack.
const LONG: Gate = Gate::CLOSED.or_desktop(450, &[EXT_long_vector]);
const NARROW: &[Scalar] = &[Int8, Uint8, Int16, Uint16];

pub(super) fn declare(table: &mut Table, function: BuiltinFunction) {
    declare_integer(table, function);
    declare_packing(table, function);
    declare_narrow_float(table, function);
    declare_dot_product(table, function);
}

fn declare_integer(table: &mut Table, function: BuiltinFunction) {
    match function {
        uaddCarry | usubBorrow => {
            table.add(GPU_SHADER5, "ugen (highp ugen, highp ugen, out lowp ugen)");
            table.each(LONG, &[Uint8, Uint16, Uint64], "Tgen (Tgen, Tgen, out Tgen)");
        }
        umulExtended | imulExtended => {
            const TEXT: &str = "void (highp Tgen, highp Tgen, out highp Tgen, out highp Tgen)";
            let scalars = if function == umulExtended {
                &[Uint, Uint8, Uint16, Uint64]
            } else {
                &[Int, Int8, Int16, Int64]
            };
            table.each(GPU_SHADER5, &scalars[..1], TEXT);
            table.each(LONG, &scalars[1..], TEXT);
        }
        bitfieldExtract => {
            table.each(GPU_SHADER5, INTEGERS_32, "Tgen (Tgen, int, int)");
            table.each(LONG, INTEGERS, "Tlong (Tlong, int, int)");
            table.each(EXPLICIT_TYPES, &[Int8, Uint8], "Tgen (Tgen, int8_t, int8_t)");
            table.each(EXPLICIT_TYPES, &[Int16, Uint16], "Tgen (Tgen, int16_t, int16_t)");
        }
        bitfieldInsert => {
            table.each(GPU_SHADER5, INTEGERS_32, "Tgen (Tgen, Tgen, int, int)");
            table.each(LONG, INTEGERS, "Tlong (Tlong, Tlong, int, int)");
            table.each(EXPLICIT_TYPES, &[Int8, Uint8], "Tgen (Tgen, Tgen, int8_t, int8_t)");
            table.each(EXPLICIT_TYPES, &[Int16, Uint16], "Tgen (Tgen, Tgen, int16_t, int16_t)");
        }
        bitfieldReverse => {
            table.each(GPU_SHADER5, INTEGERS_32, "Tgen (highp Tgen)");
            table.each(EXPLICIT_TYPES, NARROW, "Tgen (Tgen)");
            table.each(LONG, &[Int64, Uint64], "Tlong (Tlong)");
        }
        bitCount | findLSB | findMSB => {
            let text = if function == findMSB {
                "es:lowp igen (highp Tgen)"
            } else {
                "es:lowp igen (Tgen)"
            };
            table.each(GPU_SHADER5, INTEGERS_32, text);
            table.each(EXPLICIT_TYPES, &[Int8, Uint8], "i8gen (Tgen)");
            table.each(EXPLICIT_TYPES, &[Int16, Uint16], "i16gen (Tgen)");
            table.each(EXPLICIT_TYPES, &[Int64, Uint64], "i64gen (Tgen)");
        }
        absoluteDifference => {
            table.each(INTEL, INTEGERS_32, "ugen (Tgen, Tgen)");
            table.each(INTEL, &[Int16, Uint16], "u16gen (Tgen, Tgen)");
            table.each(INTEL, &[Int64, Uint64], "u64gen (Tgen, Tgen)");
        }
        addSaturate | subtractSaturate | average | averageRounded => {
            table.each(INTEL, &[Int, Uint, Int16, Uint16, Int64, Uint64], "Tgen (Tgen, Tgen)")
        }
        countLeadingZeros | countTrailingZeros => table.add(INTEL, "ugen (ugen)"),
        multiply32x16 => table.each(INTEL, INTEGERS_32, "Tgen (Tgen, Tgen)"),
        _ => {}
    }
}

fn declare_packing(table: &mut Table, function: BuiltinFunction) {
    let (gate, texts): (Gate, &[&str]) = match function {
        floatBitsToInt => (BIT_ENCODING, &["igen (highp gen)"]),
        floatBitsToUint => (BIT_ENCODING, &["ugen (highp gen)"]),
        intBitsToFloat => (BIT_ENCODING, &["gen (highp igen)"]),
        uintBitsToFloat => (BIT_ENCODING, &["gen (highp ugen)"]),
        doubleBitsToInt64 => (WIDE, &["i64gen (dgen)"]),
        doubleBitsToUint64 => (WIDE, &["u64gen (dgen)"]),
        int64BitsToDouble => (WIDE, &["dgen (i64gen)"]),
        uint64BitsToDouble => (WIDE, &["dgen (u64gen)"]),
        float16BitsToInt16 | halfBitsToInt16 => (EXPLICIT_TYPES, &["i16gen (f16gen)"]),
        float16BitsToUint16 | halfBitsToUint16 => (EXPLICIT_TYPES, &["u16gen (f16gen)"]),
        int16BitsToFloat16 | int16BitsToHalf => (EXPLICIT_TYPES, &["f16gen (i16gen)"]),
        uint16BitsToFloat16 | uint16BitsToHalf => (EXPLICIT_TYPES, &["f16gen (u16gen)"]),

        packUnorm2x16 => (PACKING_UNORM, &["highp uint (vec2)"]),
        packSnorm2x16 | packHalf2x16 => (PACKING_2X16, &["highp uint (vec2)"]),
        packUnorm4x8 | packSnorm4x8 => (PACKING_4X8, &["highp uint (vec4)"]),
        unpackUnorm2x16 => (PACKING_UNORM, &["vec2 (highp uint)"]),
        unpackSnorm2x16 => (PACKING_2X16, &["vec2 (highp uint)"]),
        unpackHalf2x16 => (PACKING_2X16, &["es:mediump vec2 (highp uint)"]),
        unpackUnorm4x8 | unpackSnorm4x8 => (PACKING_4X8, &["es:mediump vec4 (highp uint)"]),
        packDouble2x32 => (DOUBLES, &["double (uvec2)"]),
        unpackDouble2x32 => (DOUBLES, &["uvec2 (double)"]),

        packFloat2x16 => (WIDE, &["uint (f16vec2)"]),
        unpackFloat2x16 => (WIDE, &["f16vec2 (uint)"]),
        packInt2x32 => (WIDE, &["int64_t (ivec2)"]),
        unpackInt2x32 => (WIDE, &["ivec2 (int64_t)"]),
        packUint2x32 => (WIDE, &["uint64_t (uvec2)"]),
        unpackUint2x32 => (WIDE, &["uvec2 (uint64_t)"]),
        packInt2x16 => (EXPLICIT_TYPES, &["int (i16vec2)"]),
        unpackInt2x16 => (EXPLICIT_TYPES, &["i16vec2 (int)"]),
        packUint2x16 => (EXPLICIT_TYPES, &["uint (u16vec2)"]),
        unpackUint2x16 => (EXPLICIT_TYPES, &["u16vec2 (uint)"]),
        packInt4x16 => (EXPLICIT_TYPES, &["int64_t (i16vec4)"]),
        unpackInt4x16 => (EXPLICIT_TYPES, &["i16vec4 (int64_t)"]),
        packUint4x16 => (EXPLICIT_TYPES, &["uint64_t (u16vec4)"]),
        unpackUint4x16 => (EXPLICIT_TYPES, &["u16vec4 (uint64_t)"]),
        pack16 => (EXPLICIT_TYPES, &["int16_t (i8vec2)", "uint16_t (u8vec2)"]),
        pack32 => {
            (EXPLICIT_TYPES, &["int (i8vec4)", "uint (u8vec4)", "int (i16vec2)", "uint (u16vec2)"])
        }
        pack64 => (
            EXPLICIT_TYPES,
            &["int64_t (i16vec4)", "uint64_t (u16vec4)", "int64_t (ivec2)", "uint64_t (uvec2)"],
        ),
        unpack8 => (
            EXPLICIT_TYPES,
            &["i8vec2 (int16_t)", "u8vec2 (uint16_t)", "i8vec4 (int)", "u8vec4 (uint)"],
        ),
        unpack16 => (
            EXPLICIT_TYPES,
            &["i16vec2 (int)", "u16vec2 (uint)", "i16vec4 (int64_t)", "u16vec4 (uint64_t)"],
        ),
        unpack32 => (EXPLICIT_TYPES, &["ivec2 (int64_t)", "uvec2 (uint64_t)"]),
        _ => return,
    };
    texts.iter().for_each(|&text| table.add(gate, text));
}

/// The functions of the floats that have no arithmetic.
fn declare_narrow_float(table: &mut Table, function: BuiltinFunction) {
    let (extensions, text): (&'static [Extension], &str) = match function {
        bfloat16BitsToIntEXT => (&[EXT_bfloat16], "i16gen (bf16gen)"),
        bfloat16BitsToUintEXT => (&[EXT_bfloat16], "u16gen (bf16gen)"),
        intBitsToBFloat16EXT => (&[EXT_bfloat16], "bf16gen (i16gen)"),
        uintBitsToBFloat16EXT => (&[EXT_bfloat16], "bf16gen (u16gen)"),
        floate5m2BitsToIntEXT => (&[EXT_float_e5m2], "i8gen (fe5m2gen)"),
        floate5m2BitsToUintEXT => (&[EXT_float_e5m2], "u8gen (fe5m2gen)"),
        intBitsToFloate5m2EXT => (&[EXT_float_e5m2], "fe5m2gen (i8gen)"),
        uintBitsToFloate5m2EXT => (&[EXT_float_e5m2], "fe5m2gen (u8gen)"),
        floate4m3BitsToIntEXT => (&[EXT_float_e4m3], "i8gen (fe4m3gen)"),
        floate4m3BitsToUintEXT => (&[EXT_float_e4m3], "u8gen (fe4m3gen)"),
        intBitsToFloate4m3EXT => (&[EXT_float_e4m3], "fe4m3gen (i8gen)"),
        uintBitsToFloate4m3EXT => (&[EXT_float_e4m3], "fe4m3gen (u8gen)"),
        floatue8m0BitsToIntEXT => (&[EXT_float_ue8m0], "i8gen (fue8m0gen)"),
        floatue8m0BitsToUintEXT => (&[EXT_float_ue8m0], "u8gen (fue8m0gen)"),
        intBitsToFloatue8m0EXT => (&[EXT_float_ue8m0], "fue8m0gen (i8gen)"),
        uintBitsToFloatue8m0EXT => (&[EXT_float_ue8m0], "fue8m0gen (u8gen)"),
        floatmxint8BitsToIntEXT => (&[EXT_float_mxint8], "i8gen (fmxint8gen)"),
        floatmxint8BitsToUintEXT => (&[EXT_float_mxint8], "u8gen (fmxint8gen)"),
        intBitsToFloatmxint8EXT => (&[EXT_float_mxint8], "fmxint8gen (i8gen)"),
        uintBitsToFloatmxint8EXT => (&[EXT_float_mxint8], "fmxint8gen (u8gen)"),
        bitcastExtractfe2m1EXT => (&[EXT_float_e2m1], "fe2m1gen (u8gen, uint)"),
        packFloat2xfe2m1EXT => (&[EXT_float_e2m1], "uint8_t (fe2m1vec2)"),
        unpackFloat2xfe2m1EXT => (&[EXT_float_e2m1], "fe2m1vec2 (uint8_t)"),
        packFloat4xfe2m1EXT => (&[EXT_float_e2m1], "uint16_t (fe2m1vec4)"),
        unpackFloat4xfe2m1EXT => (&[EXT_float_e2m1], "fe2m1vec4 (uint16_t)"),
        packFloat8xfe2m1EXT => (&[EXT_float_e2m1], "uint (fe2m1vec8)"),
        unpackFloat8xfe2m1EXT => (&[EXT_float_e2m1], "fe2m1vec8 (uint)"),
        packFloat16xfe2m1EXT => (&[EXT_float_e2m1], "uvec2 (fe2m1vec16)"),
        unpackFloat16xfe2m1EXT => (&[EXT_float_e2m1], "fe2m1vec16 (uvec2)"),
        bitcastExtractfe2m3EXT => (&[EXT_float_e2m3], "fe2m3gen (u8gen, uint)"),
        packFloat4xfe2m3EXT => (&[EXT_float_e2m3], "u8vec3 (fe2m3vec4)"),
        unpackFloat4xfe2m3EXT => (&[EXT_float_e2m3], "fe2m3vec4 (u8vec3)"),
        packFloat8xfe2m3EXT => (&[EXT_float_e2m3], "u16vec3 (fe2m3vec8)"),
        unpackFloat8xfe2m3EXT => (&[EXT_float_e2m3], "fe2m3vec8 (u16vec3)"),
        packFloat16xfe2m3EXT => (&[EXT_float_e2m3], "uvec3 (fe2m3vec16)"),
        unpackFloat16xfe2m3EXT => (&[EXT_float_e2m3], "fe2m3vec16 (uvec3)"),
        bitcastExtractfe3m2EXT => (&[EXT_float_e3m2], "fe3m2gen (u8gen, uint)"),
        packFloat4xfe3m2EXT => (&[EXT_float_e3m2], "u8vec3 (fe3m2vec4)"),
        unpackFloat4xfe3m2EXT => (&[EXT_float_e3m2], "fe3m2vec4 (u8vec3)"),
        packFloat8xfe3m2EXT => (&[EXT_float_e3m2], "u16vec3 (fe3m2vec8)"),
        unpackFloat8xfe3m2EXT => (&[EXT_float_e3m2], "fe3m2vec8 (u16vec3)"),
        packFloat16xfe3m2EXT => (&[EXT_float_e3m2], "uvec3 (fe3m2vec16)"),
        unpackFloat16xfe3m2EXT => (&[EXT_float_e3m2], "fe3m2vec16 (uvec3)"),
        saturatedConvertEXT => (&[EXT_float_e5m2, EXT_float_e4m3], "void (out any, any)"),
        _ => return,
    };
    table.add(Gate::extension(450, 310, extensions), text);
}

fn declare_dot_product(table: &mut Table, function: BuiltinFunction) {
    let (widths, shape): (&[u32], _) = match function {
        dotEXT | dotAccSatEXT => (&[32, 8, 16, 64], "vecN"),
        dotPacked4x8EXT | dotPacked4x8AccSatEXT => (&[32], ""),
        _ => return,
    };
    let spell = |bits, signed, shape: &str| match Scalar::integer(bits, signed) {
        Some(scalar) if shape.is_empty() => scalar.name().to_owned(),
        scalar => format!("{}{shape}", scalar.unwrap_or(Int).prefix()),
    };
    for &bits in widths {
        for (left, right) in [(true, true), (false, false), (true, false), (false, true)] {
            let sum = spell(bits.max(32), left || right, "");
            let (left, right) = (spell(bits, left, shape), spell(bits, right, shape));
            match function {
                dotEXT | dotPacked4x8EXT => table.add(DOT, format!("{sum} ({left}, {right})")),
                _ => table.add(DOT, format!("{sum} ({left}, {right}, {sum})")),
            }
        }
    }
}
