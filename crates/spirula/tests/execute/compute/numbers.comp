#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "put.glsl"

void main() {
    int minus = zero - 7;
    put(minus / 2); put(minus >> 1); put(uint(minus) >> 28); put(uint(minus) / 2u > 9u); // = -3 -4 15 1
    put(int(int8_t(minus))); put(int(uint8_t(minus))); put(int(uint16_t(int8_t(minus)))); // = -7 249 65529
    put(int(int64_t(minus) >> 32)); put(int(int64_t(uint(minus)) >> 32)); // = -1 0
    put(float(uint(minus)) > 0.0); put(int(float16_t(minus) * 0.5hf)); // = 1 -3
    put(bool(double(minus))); put(ivec2(bvec2(minus, zero))); // = 1 1 0

    const int64_t wide = abs(-5000000000l), down = sign(-7l);
    put(int(wide / 1000l)); put(int(down)); put(int(abs(int8_t(-9)))); // = 5000000 -1 9

    // An index is not negative because its type is narrow.
    int list[256];
    list[249] = 6;
    put(list[uint8_t(minus)]); // = 6

    float not_a_number = uintBitsToFloat(0x7fc00000u + uint(zero));
    put(not_a_number != not_a_number); put(not_a_number >= 0.0); // = 1 0
}
