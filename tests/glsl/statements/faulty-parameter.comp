#version 460
// RUN: check --format short
// A call that fails for a parameter with an error is not reported too.
#extension GL_ARM_tensors : require
layout(binding = 0) uniform tensorARM<int, 4> weights;
void use(tensorARM<int> tensor) {}
void main() { use(weights); }

// EXPECT:
// faulty-parameter.comp:6:10: error[glsl-type-parameter]: expected `tensorARM<scalar type, rank>`
// exit 1
