#version 450
// RUN: check --format short
// RUN: check --format short --target-env opengl
// A `dvec4` attribute takes two locations in Vulkan, and one in OpenGL.
layout(location = 0) in dvec4 wide;
layout(location = 1) in vec2 next;
void main() {}

// EXPECT:
// wide-attributes.vert:6:30: error[glsl-location]: the location 1 is already taken
// exit 1
