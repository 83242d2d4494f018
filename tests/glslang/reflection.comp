#version 450
// RUN: glslang -l -q --quiet
layout(local_size_x = 8) in;
struct Light { vec3 position; float power[2]; };
layout(std140, binding = 2) uniform Scene { mat4 view; Light lights[3]; } scene;
layout(std430) buffer Result { float total; float values[]; };
void main() { total = values[3] * scene.lights[1].power[0]; }
