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

// EXPECT:
// layouts.frag:3:8: error[glsl-layout]: there is no layout qualifier `locaton`
// layouts.frag:5:30: error[glsl-location]: the location 3 is already taken
// layouts.frag:6:45: error[glsl-location]: from this `component` on, the value does not fit the four components of a location
// layouts.frag:9:8: error[glsl-layout-value]: `location` cannot be negative, found -1
// layouts.frag:10:43: error[glsl-layout]: the format `r32i` does not suit an `image2D`
// layouts.frag:11:19: error[glsl-binding]: this resource needs a binding
// layouts.frag:12:8: error[glsl-stage-layout]: `early_fragment_tests` does not apply to `out`
// layouts.frag:14:8: error[glsl-layout-value]: the `constant_id` 1 is already taken
// exit 1
