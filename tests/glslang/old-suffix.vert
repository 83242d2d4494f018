#version 100
// RUN: glslang -C
// Inside a conditional, glslang allows a suffix that this version lacks.
#ifndef GUARD
#define HALF 0.5f
const float inside = 1.0f;
#endif
const float from_macro = HALF;
const float outside = 1.0f;
void main() {}

// EXPECT:
// old-suffix.vert
// ERROR: 0:9: 'the suffix f' : the suffix `f` needs `#version 300 es`
// ERROR: 1 compilation errors.  No code generated.
//
//
// exit 2
