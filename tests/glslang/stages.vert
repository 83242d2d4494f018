#version 450
// RUN: glslang -l --quiet --validate-io %s stages.frag
out vec3 normal;
uniform float scale;
void main() { normal = vec3(scale); }
