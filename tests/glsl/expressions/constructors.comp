#version 450
// RUN: check --format short
struct Pair { int first; vec2 second; };
void main() {
    vec4(1, 2, 3);
    vec2(1, 2, 3);
    vec2(vec4(1));
    mat2(mat3(1), 1);
    Pair(1);
    Pair(1.5, vec2(1));
    int[2](1, 2, 3);
    float(Pair(1, vec2(1)));
}
