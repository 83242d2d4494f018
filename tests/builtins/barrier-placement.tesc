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

// EXPECT:
// barrier-placement.tesc:4:20: error[glsl-builtin-placement]: `barrier` may be called only in the entry point
// barrier-placement.tesc:7:31: error[glsl-builtin-placement]: `barrier` must not be called under a condition or in a loop
// barrier-placement.tesc:9:5: error[glsl-builtin-placement]: `barrier` must not be called after a `return`
// exit 1
