#version 450
// RUN: check
// Each mistake is reported once, and nothing that follows from one.
layout(location = 0) out vec4 color;
struct Light { vec3 position; float radius = 1.0; };
flaot falloff(float distance) { return 1.0 / distance; }
void main() {
    float near = 0.5
    float far = near * (2.0 + ;
    for (int i = 0; i < ; ++i) { near += 1.0; }
    color = vec4(falloff(far), near, missing, 1.0);
    color.x = true;
}
