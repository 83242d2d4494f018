#version 450
// RUN: check --format short
layout(locaton = 0) in vec4 misspelled;
layout(location = 1) in mat3 three;
layout(location = 3) in vec4 overlapping;
layout(location = 4, component = 2) in vec3 tooWide;
layout(location = 5) in vec2 low;
layout(location = 5, component = 2) in vec2 high;
layout(location = -1) out vec4 negative;
layout(binding = 0, r32i) uniform image2D wrongFormat;
uniform sampler2D unbound;
layout(early_fragment_tests) out;
layout(constant_id = 1) const int first = 1;
layout(constant_id = 1) const int second = 2;
void main() {}
