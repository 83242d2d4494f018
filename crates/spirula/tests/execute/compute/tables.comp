#version 460
#include "put.glsl"

struct Entry { int key; ivec2 values[2]; };
const Entry ENTRIES[2] = Entry[](
    Entry(1, ivec2[](ivec2(2, 3), ivec2(4, 5))),
    Entry(0, ivec2[](ivec2(0), ivec2(0))));
int start = 4, derived = start + zero + 1;

int[3] make() { return int[](7, 8, 9); }

void main() {
    put(ENTRIES[zero].values[zero + 1]); put(ENTRIES[zero + 1].key); // = 4 5 0
    put(ENTRIES[0].values[zero][zero + 1]); // = 3
    put(make()[zero + 2]); put(make().length()); // = 9 3
    put(derived); // = 5
}
