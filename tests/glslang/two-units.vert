#version 450
// RUN: glslang -V --quiet %s two-units-library.vert -o %t/out.spv
struct Ray { vec3 origin; };
float weights[];
vec4 trace(Ray ray);
void main() { weights[1] = 1.0; gl_Position = trace(Ray(vec3(gl_VertexIndex))); }

// EXPECT:
