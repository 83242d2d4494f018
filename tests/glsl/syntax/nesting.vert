#version 450
// RUN: check --format short
#define OPEN ((((((((((((((((
#define DEEP OPEN OPEN OPEN OPEN
void main() { int depth = DEEP DEEP DEEP DEEP 1; }

// EXPECT:
// nesting.vert:5:42: error[glsl-limit]: expressions and statements nest more than 256 deep
// exit 1
