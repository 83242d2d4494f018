#version 460
#include "put.glsl"

struct Pair { int first; ivec3 rest; };
int calls;
int next() { return calls++; }

void main() {
    calls = zero;
    int list[4] = int[](0, 0, 0, 0);
    list[next()] += 5;
    list[next()]++;
    list[next()] = next();
    put(ivec4(list[0], list[1], list[2], calls)); // = 5 1 3 4

    ivec4 v = ivec4(1, 2, 3, 4) + zero;
    v.zx = v.xz;
    put(v); // = 3 2 1 4
    v.wzyx.yx += ivec2(10, 20);
    put(v); // = 3 2 11 24
    v.wyx[zero + 1] = 0;
    put(v); // = 3 0 11 24
    put(v.yx--); put(++v.xy); // = 0 3 3 0
    put(v.wzy[zero + 1]); // = 11

    Pair a = Pair(1, v.xyz), b = a;
    b.rest.z = a.first = 8;
    put(ivec3(a.first, b.first, b.rest.z)); // = 8 1 8
    put(a == b); put(a != b); // = 0 1
    const Pair fixed_pair = Pair(1, ivec3(2));
    put((fixed_pair == fixed_pair) == (vec2(1) == vec2(1))); // = 1

    int kept = v.x;
    v.x = 50;
    put(kept); // = 3
}
