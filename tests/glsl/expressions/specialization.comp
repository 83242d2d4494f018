#version 450
// RUN: check --format short
layout(constant_id = 0) const int COUNT = 2;
layout(constant_id = 1) const float SCALE = 1.0;
const int TWICE = COUNT * 2;
const float HALF = SCALE / 2.0;
void take(float values[COUNT + 1]) {}
void main() {
    float first[COUNT + 1], second[COUNT + 1], plain[3];
    first[TWICE] = 1.0;
    take(first);
    take(plain);
    second = first;
    float third[COUNT + 1] = first;
    switch (COUNT) { case TWICE: break; }
}

// EXPECT:
// specialization.comp:6:20: error[glsl-not-constant]: the initializer of a global constant must be a constant expression
// specialization.comp:12:5: error[glsl-no-overload]: no overload of `take` takes `(float[3])`
// specialization.comp:13:5: error[glsl-operand-type]: `=` does not apply to a value that is or holds an array sized by a specialization constant
// specialization.comp:14:11: error[glsl-initializer]: an array sized by a specialization constant takes no initializer
// specialization.comp:15:27: error[glsl-not-constant]: a label must be a known constant
// exit 1
