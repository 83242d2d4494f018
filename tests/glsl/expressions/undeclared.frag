#version 450
// RUN: check
layout(location = 0) in vec3 normal;
layout(location = 0) out vec4 color;
void main() {
    color.rgb = nromal * 0.5 + nromal.zyx;
    color.a = lenght(normal);
    int64_t wide;
}
