#version 450
// RUN: check --format short
void main() {
    vec3 a = vec3(1);
    vec4 b = vec4(1);
    mat3x2 m = mat3x2(1);
    a + b;
    a * m;
    m * a;
    a % 2;
    a < a;
    !1;
    true ? a : b;
    a *= m;
    int whole = 1.5;
    if (1) {}
}
