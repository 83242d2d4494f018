#version 450
// RUN: glslang -V --quiet --amb --aml --scsb 4 --stb 30 -q -o %t/out.spv
layout(binding = 0) uniform sampler2D given;
uniform sampler2D assigned;
uniform Tint { vec4 tint; };
out vec4 color;
void main() { color = texture(given, vec2(0)) + texture(assigned, vec2(0)) * tint; }

// EXPECT:
// Uniform reflection:
// given: offset -1, type 8b5e, size 1, index -1, binding 4, stages 16
// assigned: offset -1, type 8b5e, size 1, index -1, binding 5, stages 16
// tint: offset 0, type 8b52, size 1, index 0, binding -1, stages 16
//
// Uniform block reflection:
// Tint: offset -1, type ffffffff, size 16, index 0, binding 0, stages 16, numMembers 1
//
// Buffer variable reflection:
//
// Buffer block reflection:
//
// Pipeline input reflection:
//
// Pipeline output reflection:
// color: offset 0, type 8b52, size 1, index 0, binding -1, stages 16
//
