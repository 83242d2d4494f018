#version 450
// RUN: check --format short
layout(binding = 0) uniform Input { float given; };
shared float partial = 0.0;
const float copy = given;
void main() {
    vec3 three = {1, 2};
    float rows[][] = {{1, 2}, {3, 4}};
    rows[1][2];
    float none[0];
    int count = 2;
    float some[count];
}
