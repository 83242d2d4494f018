#version 460
#include "put.glsl"

#define TEN(arm, n) arm(n##0) arm(n##1) arm(n##2) arm(n##3) arm(n##4) \
                    arm(n##5) arm(n##6) arm(n##7) arm(n##8) arm(n##9)
#define MANY(arm) TEN(arm, 15) TEN(arm, 16) TEN(arm, 17) TEN(arm, 18) TEN(arm, 19) \
                  TEN(arm, 20) TEN(arm, 21) TEN(arm, 22) TEN(arm, 23)
#define BRANCH(n) if (key <= n) found = n; else
#define CHOICE(n) key <= n ? n :

// These are longer than the compiler nests.
void main() {
    for (int key = zero + 239; key < 600; key = key == 239 ? 151 : key == 151 ? 500 : 600) {
        int found;
        MANY(BRANCH) found = -1;
        put(ivec2(found, MANY(CHOICE) -1)); // = 239 239 151 151 -1 -1
    }
}
