#version 460
#include "put.glsl"

void hundredths(float value) { put(round(100.0 * value)); }

void main() {
    float one = float(zero + 1);
    uint all = uint(zero) - 1u;

    vec4 whole = vec4(0);
    put(4.0 * modf(vec2(2.25, -3.5) * one, whole.wx)); put(whole); // = 1 -2 -3 0 0 2
    ivec2 exponent;
    put(8.0 * frexp(12.0 * one, exponent[zero + 1])); put(exponent.y); put(ldexp(one, 5)); // = 6 4 32
    uvec2 halves;
    put(uaddCarry(all, 3u, halves.y)); put(halves.y); // = 2 1
    put(usubBorrow(1u, all, halves.x)); put(halves.x); // = 2 1
    umulExtended(all, 4u, halves.x, halves.y);
    put(ivec2(halves)); // = 3 -4
    imulExtended(int(all), 4, exponent.x, exponent.y);
    put(exponent); // = -1 -4

    put(findMSB(int(all) - 4)); put(findMSB(all)); put(findLSB(all << 3)); // = 2 31 3
    put(bitfieldExtract(int(all), 4, 3)); put(bitfieldExtract(all, 4, 3)); // = -1 7
    put(min(int(all), 1)); put(min(all, 1u)); put(clamp(ivec2(-5, 5), zero, 3)); // = -1 1 0 3

    hundredths(mod(-one, 3.0)); hundredths(fract(-0.25 * one)); // = 200 75
    hundredths(atan(one, -one)); hundredths(atan(one)); hundredths(pow(2.0 * one, 3.0)); // = 236 79 800
    hundredths(smoothstep(0.0, 4.0, vec2(one)).y); put(step(one, vec2(0, 2))); // = 16 0 1
    put(mix(vec2(2), vec2(10), 0.25 * one)); put(mix(vec2(2), vec2(10), bvec2(zero, 1))); // = 4 4 2 10
    put(reflect(vec2(one, -2), vec2(0, 1))); put(faceforward(vec2(one), vec2(1), vec2(1))); // = 1 2 -1 -1
    hundredths(distance(vec2(3, 4) * one, vec2(0))); hundredths(dot(one, 3.0)); // = 500 300

    mat2 m = mat2(2, 0, 4, one);
    put(determinant(m)); put(round(2.0 * inverse(m)[1])); // = 2 -4 2
    put(packUnorm4x8(vec4(one, 0, 1, 0))); put(unpackHalf2x16(0xc0003c00u & all)); // = 16711935 1 -2
    put(floatBitsToInt(one) >> 23); put(isinf(one / float(zero))); // = 127 1
}
