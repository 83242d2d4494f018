#version 460
#include "put.glsl"

int first_factor(int number) {
    for (int factor = 2;; ++factor) {
        if (number % factor == 0) return factor;
    }
}

void main() {
    for (int i = zero; i < 6; ++i) {
        if (i == 1) continue;
        if (i == 4) break;
        put(i); // = 0 2 3
    }
    int n = zero;
    do {
        if (++n == 2) continue;
        put(n); // = 1 3
    } while (n < 3);
    while (bool more = n-- > 1) put(more); // = 1 1
    do { put(7); break; } while (true); // = 7
    for (int i = zero; i < 2 && n < 5; i = n > 0 ? 9 : i + 1, ++n) {
        int twice = 2 * i;
        for (int j = 0; j <= i; ++j) put(twice + j); // = 0 2 3
    }
    put(first_factor(zero + 91)); // = 7
    return;
    put(99);
}
