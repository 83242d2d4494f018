#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "put.glsl"

int trace(int selector) {
    int path = 0;
    switch (selector) {
        case -1: path = 1;
        default: path = 10 * path + 2;
        case 5: case 6: path = 10 * path + 3; break;
        case 7: int skipped = 4; return skipped;
        case 8: skipped = 5; path = skipped;
    }
    return path;
}

void main() {
    put(ivec4(trace(zero - 1), trace(zero), trace(zero + 6), trace(zero + 7))); // = 123 23 3 4
    put(trace(zero + 8)); // = 5
    for (int i = zero; i < 4; ++i) {
        switch (i) {
            case 0: continue;
            case 1: if (zero == 0) break; put(-1);
            case 2: switch (uint(i)) { case 2u: put(20); break; } put(21);
        }
        put(i); // = 1 20 21 2 3
    }
}
