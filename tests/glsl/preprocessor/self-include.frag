#version 450
// RUN: check --format short
#include "self-include.glsl"
void main() {}

// EXPECT:
// self-include.glsl:1:2: error[glsl-preprocessor-limit]: more than 200 files include each other
// exit 1
