#version 450
// RUN: check --format short
layout(binding = 0, std140) uniform Offsets {
    layout(offset = 4) vec4 misaligned;
    layout(offset = 32) mat4 matrix;
    layout(offset = 48) float inside;
};
layout(binding = 1) uniform Handles { sampler2D image; };
layout(location = 0) flat out Flat { vec4 color; };
struct Qualified { flat float value; float open[]; };
layout(location = 1, xfb_offset = 0) out vec4 captured;
layout(location = 2, xfb_offset = 8) out vec4 overlapping;
out gl_PerVertex { vec3 gl_Position; };
void main() {}
