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

// EXPECT:
// blocks.vert:4:29: error[glsl-offset]: the offset 4 is no multiple of the member's alignment, 16
// blocks.vert:6:31: error[glsl-offset]: `inside` overlaps `matrix`
// blocks.vert:8:49: error[glsl-member]: a block cannot hold a sampler, an image or another handle
// blocks.vert:9:1: error[glsl-block]: interpolation qualifiers go on the members, and not on the block
// blocks.vert:10:31: error[glsl-member]: `value` is a member of a structure, so it can have only a precision qualifier
// blocks.vert:10:44: error[glsl-array-declaration]: this array needs a size
// blocks.vert:12:47: error[glsl-transform-feedback]: the offset 8 of transform feedback buffer 0 is already taken
// blocks.vert:13:25: error[glsl-builtin-redeclaration]: a redeclaration cannot change the type of a built-in member
// exit 1
