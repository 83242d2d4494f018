#version 450
// RUN: check --format short
layout(vertices = 3) out;
void elsewhere() { barrier(); }
void main() {
    barrier();
    if (gl_InvocationID == 0) barrier();
    if (gl_PrimitiveID == 0) return;
    barrier();
}
