#version 460
#include "put.glsl"

layout(std430, binding = 0) buffer Counters { layout(offset = 1024) ivec4 quad; uint top; };
shared ivec2 pair;

void main() {
    quad = ivec4(1, 2, 3, 4);
    put(atomicAdd(quad.wzy.y, 10)); // = 3
    put(atomicExchange(quad.wx[zero + 1], 7)); // = 1
    put(atomicCompSwap(quad.y, 2, 5)); // = 2
    put(atomicMin(quad.w, -1)); // = 4
    put(quad); // = 7 5 13 -1
    top = 4u;
    atomicMax(top, ~0u);
    put(top); // = -1
    pair = ivec2(6, 0);
    put(atomicXor(pair.yx.y, 3)); put(pair); // = 6 5 0
}
