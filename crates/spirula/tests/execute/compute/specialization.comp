#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "put.glsl"

// The pipeline sets constant 1 to 5, and constant 2 to true.
layout(constant_id = 1) const int TAPS = 3;
layout(constant_id = 2) const bool WIDE = false;
layout(constant_id = 9) const uint8_t BYTE = uint8_t(200);
const bool SMALL = TAPS < 2 || TAPS * TAPS < 16;
const ivec3 STEPS = ivec3(TAPS, -TAPS, 1).zyx * 2;
const uint SIZE = WIDE ? uint(TAPS) + 1u : 2u;
const int WIDENED = int(BYTE);

void main() {
    put(SMALL); put(STEPS); put(WIDENED); // = 0 2 -10 10 200
    int list[SIZE];
    for (int i = 0; i < list.length(); ++i) list[i] = i;
    put(list.length()); put(list[TAPS]); // = 6 5
    put(STEPS[zero + 1]); put(STEPS.y >> 1); put(float(TAPS) * 1.5); // = -10 -5 7
    put(STEPS == ivec3(2, -10, 10)); // = 1
}
