#version 460
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#include "put.glsl"

void main() {
    float one = float(zero + 1);
    mat3x2 m = mat3x2(one, vec3(2, 3, 4) * one, vec4(5, 6, 7, 8) * one);
    put(m[1]); put(m[2]); // = 3 4 5 6
    put(m * vec3(1, 10, 100)); put(vec2(1, 10) * m); // = 531 642 21 43 65
    put((m * transpose(m))[1]); // = 44 56
    put((12.0 / m)[1]); put((m - one)[2]); put((-m)[0]); // = 4 3 4 5 -1 -2
    mat3 grown = mat3(m);
    put(grown[0]); put(grown[2]); // = 1 2 0 5 6 1
    put(vec3(m)); put(mat2(3.0 * one)[1]); // = 1 2 3 0 3
    put(vec3(f16mat3(f16mat2(float16_t(one) * 2.0hf))[1])); // = 0 2 0
    m++;
    m[zero + 2].yx *= mat2(0, 1, 2, 0);
    put(m[2]); put(m == m); // = 14 6 1
}
