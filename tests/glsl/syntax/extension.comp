#version 450
// RUN: check --format short
#extension GL_EXT_imaginary : enable
#extension GL_EXT_fictional : require
void main() {}

// EXPECT:
// extension.comp:3:2: warning[glsl-extension]: extension not supported: GL_EXT_imaginary
// extension.comp:4:2: error[glsl-extension]: extension not supported: GL_EXT_fictional
// exit 1
