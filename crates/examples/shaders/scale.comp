#version 450
#include "group.glsl"

layout(binding = 0) buffer Values { float values[]; };
layout(push_constant) uniform Settings { float factor; };

void main() {
    values[gl_GlobalInvocationID.x] *= factor;
}
