#version 450
// RUN: check --format short
int missing(int value);
int odd(int n);
int even(int n) { return n == 0 ? 1 : odd(n - 1); }
int odd(int n) { return n == 0 ? 0 : even(n - 1); }
layout(push_constant) uniform First { int first; };
layout(push_constant) uniform Second { int second; };
void main() { missing(even(first)); }

// EXPECT:
// calls.comp:8:1: error[glsl-exclusive]: a stage can have only one `push_constant` block
// calls.comp:6:48: error[glsl-recursion]: `odd` calls `even`, which leads back to it
// calls.comp:9:34: error[glsl-missing-body]: `missing` is called, but has no body
// exit 1
