#version 450
// RUN: check --format short
float scale;
int scale;
void shift(int by) { int by; }
void main() {}
void main() {}

// EXPECT:
// redefinition.vert:4:5: error[glsl-redefinition]: `scale` is already declared in this scope
// redefinition.vert:5:26: error[glsl-redefinition]: `by` is already declared in this scope
// redefinition.vert:7:6: error[glsl-redefinition]: `main` already has a body
// exit 1
