#version 450
// RUN: check --format short
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_float_e4m3 : require
layout(local_size_x = 1) in;
// An array has a size only if its claim holds.
#define HOLDS(name, claim) const bool name[(claim) ? 1 : -1] = bool[](true)
HOLDS(narrowAbs, abs(int8_t(-3)) == int8_t(3) && abs(-5l) == 5l && sign(-5l) == -1l);
HOLDS(wrapping, int8_t(127) + int8_t(1) == int8_t(-128) && -7 / 2 == -3 && -8 >> 1 == -4);
HOLDS(counting, bitCount(-1) == 32 && findLSB(0) == -1 && findMSB(-3) == 1 && findMSB(1ul << 40) == 40l);
HOLDS(fields, bitfieldExtract(0xf0, 4, 4) == -1 && bitfieldExtract(0xf0u, 4, 4) == 15u);
HOLDS(insertion, bitfieldInsert(-1, 0, 4, 8) == ~0xff0 && bitfieldReverse(1u) == 1u << 31);
HOLDS(casts, floatBitsToUint(1.0) == 0x3f800000u && uintBitsToFloat(0xc0000000u) == -2.0);
HOLDS(halves, packHalf2x16(vec2(1, -2)) == 0xc0003c00u && unpackHalf2x16(0x3800u) == vec2(0.5, 0));
HOLDS(norms, packSnorm4x8(vec4(-1, 1, 0, 2)) == 0x7f007f81u && unpackUnorm2x16(0xffffu) == vec2(1, 0));
HOLDS(bytes, unpack8(0x04030201u) == u8vec4(1, 2, 3, 4) && pack32(u16vec2(1, 2)) == 0x20001u);
HOLDS(products, mat2x3(1, 2, 3, 4, 5, 6) * vec2(1, 2) == vec3(9, 12, 15) && vec2(1, 2) * mat2(1, 2, 3, 4) == vec2(5, 11));
HOLDS(matrices, transpose(mat2x3(1, 2, 3, 4, 5, 6)) == mat3x2(1, 4, 2, 5, 3, 6) && inverse(mat3(2)) == mat3(0.5));
HOLDS(resizing, mat3(mat2(1, 2, 3, 4)) == mat3(1, 2, 0, 3, 4, 0, 0, 0, 1));
HOLDS(geometry, cross(vec3(1, 0, 0), vec3(0, 1, 0)) == vec3(0, 0, 1) && distance(vec2(0), vec2(3, 4)) == 5.0);
HOLDS(rounding, roundEven(2.5) == 2.0 && mod(-3.0, 2.0) == 1.0 && mix(1, 2, true) == 2);
HOLDS(narrowFloats, float(floate4m3_t(1.3)) == 1.25);
void main() {}

// EXPECT:
