#version 460
#extension GL_EXT_scalar_block_layout : require
#include "put.glsl"

// Word n of each block holds the float n.
struct Inner { float a; mat2x3 m; float b[2]; };
layout(std140, binding = 1) uniform Std140 { float pad; Inner column; layout(row_major) Inner row; } u;
layout(std430, binding = 0) readonly buffer Std430 {
    layout(offset = 1024) vec3 v; float tail; layout(row_major) mat3x2 m; Inner inner; float rest[];
} s;
layout(scalar, binding = 0) readonly buffer Packed { layout(offset = 1024) float pad; vec3 v[12]; } p;

void main() {
    put(u.column.m[1]); put(u.column.b[1]); // = 12 13 14 20
    put(u.row.m[zero + 1]); put(u.row.m[0][2]); // = 29 33 37 36
    Inner copy = u.row;
    put(copy.m[1]); put(copy.b[zero]); // = 29 33 37 40

    put(s.tail); put(s.m[2]); // = 3 6 10
    put(s.m * vec3(1, 0, 1)); // = 10 18
    copy = s.inner;
    put(copy.m[1]); put(copy.b[1]); // = 20 21 22 25
    put(s.rest[0]); put(s.rest.length()); // = 28 228

    vec3 all[12] = p.v;
    put(all[zero + 11]); // = 34 35 36
}
