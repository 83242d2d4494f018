#version 460
#include "put.glsl"

int global;

int digits(int tens, int ones) { return 10 * tens + ones; }
int afterwards(inout int first, int second) { first += 100; return second; }
void shadowed(inout int copy) { copy = 1; global = 2; put(copy); }
void swap(inout int a, inout int b) { int old = a; a = b; b = old; }
void both(inout int a, inout int b) { a += 1; put(b); a = b; }
int spoil(int value) { value = 9; return value; }
void fill(out vec2 pair) { pair = vec2(1, 2); }
void widen(out int narrow) { narrow = 7; }
void widen_and_step(out int narrow, inout int index) { narrow = 7; index++; }
int pick(const int table[3], int index) { return table[index]; }

void main() {
    int x = zero + 3;
    put(digits(x, x++)); // = 33
    put(digits(x++, x)); // = 45
    put(afterwards(x, x++)); // = 5
    put(x); // = 105

    shadowed(global); // = 1
    put(global); // = 1
    both(x, x); // = 105
    put(spoil(x)); put(x); // = 9 105

    int list[3] = int[](10, 20, 30), at = zero;
    swap(list[at++], list[at + 1]);
    put(ivec4(list[0], list[1], list[2], at)); // = 30 20 10 1
    swap(at, list[at]);
    put(ivec2(at, list[1])); // = 20 1
    put(pick(list, zero + 2)); // = 10

    vec4 colour = vec4(zero);
    fill(colour.wy);
    put(colour); // = 0 2 0 1
    float real;
    widen(real);
    put(real); // = 7
    vec2 reals = vec2(zero);
    at = zero;
    widen_and_step(reals[at], at);
    put(reals); // = 7 0
}
