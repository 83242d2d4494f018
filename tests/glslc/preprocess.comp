// RUN: glslc -E -DSIDE=4 -DSIDE=8 -DEMPTY
// RUN: glslc -M
#version 450
#include "size.glsl"
void main() { EMPTY }

// EXPECT:
//
//
// #version 450
// #extension GL_GOOGLE_include_directive : enable
// #line 4 "preprocess.comp"
// #line 1 "size.glsl"
// layout(local_size_x = 8) in;
// #line 5 "preprocess.comp"
// void main() { }
// preprocess.comp.spv: preprocess.comp size.glsl
