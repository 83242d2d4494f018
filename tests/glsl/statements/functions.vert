#version 450
// RUN: check --format short
int twice(int x);
float twice(int x) { return 2.0; }
int nothing() {}
void something() { return 1; }
int main() { return; }

// EXPECT:
// functions.vert:4:7: error[glsl-function]: `twice` is already declared with these parameter types, but its result has another type
// functions.vert:5:5: error[glsl-return]: `nothing` never returns its `int`
// functions.vert:6:20: error[glsl-return]: a `void` function returns no value
// functions.vert:7:5: error[glsl-function]: the entry point must be declared as `void main()`
// functions.vert:7:14: error[glsl-return]: expected a value of type `int`
// exit 1
