#version 450
#include "gain.glsl"
layout(location = 0) out vec4 color;
void main() { color = vec4(GAIN); }
