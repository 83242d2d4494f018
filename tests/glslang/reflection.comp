#version 450
// RUN: glslang -l -q --quiet
layout(local_size_x = 8) in;
struct Light { vec3 position; float power[2]; };
layout(std140, binding = 2) uniform Scene { mat4 view; Light lights[3]; } scene;
layout(std430) buffer Result { float total; float values[]; };
void main() { total = values[3] * scene.lights[1].power[0]; }

// EXPECT:
// Uniform reflection:
// total: offset 0, type 1406, size 1, index 0, binding -1, stages 32
// values: offset 4, type 1406, size 4, index 0, binding -1, stages 32, arrayStride 4, topLevelArrayStride 4
// Scene.lights.power: offset 80, type 1406, size 1, index 1, binding -1, stages 32, arrayStride 16, topLevelArrayStride 48
//
// Uniform block reflection:
// Result: offset -1, type ffffffff, size 8, index 0, binding -1, stages 32, numMembers 2
// Scene: offset -1, type ffffffff, size 208, index 1, binding 2, stages 32, numMembers 7
//
// Buffer variable reflection:
//
// Buffer block reflection:
//
// Pipeline input reflection:
//
// Pipeline output reflection:
//
// Local size X: 8
//
