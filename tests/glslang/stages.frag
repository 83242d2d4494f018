#version 450
// RUN: glslang -l --quiet
in vec4 normal;
in float depth;
uniform int scale;
out vec4 color;
void main() { color = normal * depth * scale; }

// EXPECT:
