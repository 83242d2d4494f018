#version 460
#include "put.glsl"

// Adding `zero` keeps the compiler from folding the call.
void main() {
    vec4 v = vec4(-3, 0, 2, 7) + zero;
    put(ivec4(clamp(v, 1.0, 5.0))); put(ivec4(step(2.0, v))); // = 1 1 2 5  0 0 1 1
    put(ivec4(mod(v, 4.0))); put(ivec4(smoothstep(0.0, 4.0, v) * 2)); // = 1 0 2 3  0 0 1 2
    put(ivec4(mix(v, -v, 0.25) * 2)); put(ivec4(mix(v, vec4(9), lessThan(v, vec4(1))))); // = -3 0 2 7  9 9 2 7
    put(min(ivec4(v), 1)); put(ivec4(min(uvec4(ivec4(v)), 1u))); // = -3 0 1 1  1 0 1 1
    put(sign(ivec4(v))); put(int(dot(v.x, v.w))); put(int(dot(v, v))); // = -1 0 1 1  -21 62
    put(int(round(degrees(atan(v.z, -v.z))))); // = 135
    put(int(any(isnan(v / v.y)))); put(int(all(notEqual(v, v.wzyx)))); // = 1 1

    vec4 whole = vec4(0);
    put(ivec4(modf(v.xw / 2, whole.zx) * 2, 0, 0)); put(ivec4(whole)); // = -1 1 0 0  3 0 -1 0
    int exponent;
    put(int(frexp(v.w, exponent) * 8)); put(exponent); put(int(ldexp(v.x, exponent))); // = 7 3 -24

    mat2x3 product = outerProduct(v.xzw, vec2(1, 10));
    put(ivec4(product[1], transpose(product)[2].x)); // = -30 20 70 7
    put(ivec4(matrixCompMult(product, product)[0], determinant(mat2(v)))); // = 9 4 49 -21
    put(ivec4(cross(v.xyz, v.yzw), refract(v.x, 1.0, 1.0))); // = -4 21 -6 -3
}
