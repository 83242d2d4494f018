#version 460
#include "put.glsl"

int spoil();
int first = spoil();
int second = 5;
int third = second++ + first;
int spoil() { second = 9; return 100; }

void main() {
    put(ivec3(first, second, third)); // = 100 6 105
}
