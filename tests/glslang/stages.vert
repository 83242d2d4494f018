#version 450
// RUN: glslang -l --quiet --validate-io %s stages.frag
out vec3 normal;
uniform float scale;
void main() { normal = vec3(scale); }

// EXPECT:
// ERROR: Linking fragment stage: the two declarations of `scale` differ in type
// ERROR: Linking fragment stage: the two declarations of `normal` differ in type
// ERROR: stages.frag:7: 'depth' : the vertex stage has no output for the input `depth`
// exit 3
