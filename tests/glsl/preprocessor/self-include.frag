#version 450
// RUN: check --format short
#include "self-include.glsl"
void main() {}
