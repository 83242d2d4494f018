// RUN: check --format short
// RUN: check --format short --deny-warnings
// RUN: check --format short --deny-warnings --allow glsl-extension
#version 450
#extension GL_NO_such_extension : enable
void main() {}

// EXPECT:
// warnings.frag:5:2: warning[glsl-extension]: extension not supported: GL_NO_such_extension
// warnings.frag:5:2: error[glsl-extension]: extension not supported: GL_NO_such_extension
// exit 1
