#version 450
// RUN: check --format short
int missing(int value);
int odd(int n);
int even(int n) { return n == 0 ? 1 : odd(n - 1); }
int odd(int n) { return n == 0 ? 0 : even(n - 1); }
layout(push_constant) uniform First { int first; };
layout(push_constant) uniform Second { int second; };
void main() { missing(even(first)); }
