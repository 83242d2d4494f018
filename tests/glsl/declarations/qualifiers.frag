#version 450
// RUN: check --format short
layout(location = 0) flat smooth in vec4 twoInterpolations;
const uniform float twoStorages = 1.0;
layout(location = 1) invariant in vec4 invariantInput;
layout(location = 2) in int notFlat;
layout(location = 3) in bool flag;
layout(location = 0) out mat2 matrix;
uniform float loose;
sampler2D notUniform;
const float noValue;
void fill(out sampler2D handle) {}
void main() { uniform int local; }
#pragma optimize(on
