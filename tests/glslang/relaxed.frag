#version 450
// RUN: glslang -V -R --quiet --amb -q -o %t/out.spv
struct Material { vec4 tint; sampler2D maps[2]; };
uniform Material material;
uniform float scale;
layout(location = 0) out vec4 color;
vec4 shade(Material it) { return it.tint * texture(it.maps[1], vec2(0)); }
void main() { color = shade(material) * scale; }

// EXPECT:
// Uniform reflection:
// material.tint: offset 0, type 8b52, size 1, index 0, binding -1, stages 16
// material./*maps*/: offset 16, type 1404, size 2, index 0, binding -1, stages 16, arrayStride 16, topLevelArrayStride 16
// material.maps[0]: offset -1, type 8b5e, size 1, index -1, binding 1, stages 16
// material.maps[1]: offset -1, type 8b5e, size 1, index -1, binding 2, stages 16
// scale: offset 48, type 1406, size 1, index 0, binding -1, stages 16
//
// Uniform block reflection:
// gl_DefaultUniformBlock: offset -1, type ffffffff, size 52, index 0, binding 0, stages 16, numMembers 3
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
