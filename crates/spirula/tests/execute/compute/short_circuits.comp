#version 460
#include "put.glsl"

bool say(int what, bool answer) { put(what); return answer; }
void nothing(int what) { put(what); }

void main() {
    bool yes = zero == 0, no = !yes;
    put(no && say(1, yes)); // = 0
    put(yes || say(2, no)); // = 1
    put(say(3, yes) && say(4, no) || say(5, yes)); // = 3 4 5 1
    put(say(6, yes) ^^ say(7, yes)); // = 6 7 0
    put(yes ? say(8, no) : say(9, yes)); // = 8 0
    put(no ? 1 : say(10, no) ? 2 : say(11, yes) ? 3 : 4); // = 10 11 3
    yes ? nothing(12) : nothing(13); // = 12

    ivec2 left[2] = ivec2[](ivec2(1), ivec2(2)), right[2] = ivec2[](ivec2(3), ivec2(4));
    put((no ? left : right)[zero + 1]); // = 4 4
    put(yes ? left[0] : right[0]); // = 1 1
}
