#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_integer_dot_product : require
#include "put.glsl"

// Adding `zero` keeps the compiler from folding the call.
void main() {
    put(ivec4(bitCount(zero - 1), findLSB(zero), findMSB(zero - 3), findMSB(uint(zero - 3)))); // = 32 -1 1 31
    put(bitfieldExtract(zero + 0xf0, 4, 4)); put(int(bitfieldExtract(uint(zero + 0xf0), 4, 4))); // = -1 15
    put(bitfieldInsert(zero - 1, 0, 4, 8)); put(bitfieldReverse(zero + (1 << 30))); // = -4081 2

    int8_t narrow = int8_t(zero - 4);
    put(ivec4(bitCount(narrow), findLSB(narrow), findMSB(narrow), findMSB(uint8_t(narrow)))); // = 6 2 1 7
    put(int(bitfieldReverse(narrow))); put(int(findLSB(uint16_t(zero)))); // = 63 -1
    put(int(bitfieldExtract(narrow, int8_t(1), int8_t(3)))); // = -2
    put(int(bitfieldInsert(narrow, int8_t(0), int8_t(4), int8_t(4)))); // = 12

    i64vec4 wide = i64vec4(0, 8, 5l << 40, -1l << 33) + zero;
    put(ivec4(bitCount(wide))); // = 0 1 2 31
    put(ivec4(findLSB(wide))); // = -1 3 40 33
    put(ivec4(findMSB(wide))); // = -1 3 42 32
    put(ivec4(findMSB(u64vec4(wide)))); // = -1 3 42 63

    uint carry, low;
    put(int(uaddCarry(uint(zero - 1), 3u, carry))); put(int(carry)); // = 2 1
    put(int(usubBorrow(uint(zero), 3u, carry))); put(int(carry)); // = -3 1
    umulExtended(uint(zero - 1), 3u, carry, low); put(int(carry)); put(int(low)); // = 2 -3
    ivec4 halves;
    imulExtended(ivec2(zero - 1, 1 << 30), ivec2(3, 8), halves.wz, halves.xy);
    put(halves); // = -3 0 2 -1

    put(int(packHalf2x16(vec2(zero + 1, 0)))); put(int(packUnorm4x8(vec4(zero, 1, 0, 0)))); // = 15360 65280
    put(ivec4(unpack8(zero + 0x04030281))); // = -127 2 3 4
    put(pack32(i16vec2(zero + 1, 2))); put(floatBitsToInt(float(zero + 1)) >> 23); // = 131073 127

    put(dotEXT(u8vec4(zero + 200, 1, 0, 0), i8vec4(-1, 2, 0, 0))); // = -198
    put(dotPacked4x8AccSatEXT(uint(zero + 0x01c8), 0x02ff, 8)); // = -190
}
