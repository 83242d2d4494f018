#version 450
// RUN: glslang -V --quiet --no-link -o %t/out.spv
struct Ray { vec3 origin; };
float weights[];
vec4 trace(Ray ray) { return vec4(ray.origin * weights[4], gl_VertexIndex); }

// EXPECT:
