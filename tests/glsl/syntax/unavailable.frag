#version 300 es
// RUN: check --format short
precision mediump float;
out vec4 color;
void main() {
    float weights[2] = {0.25, 0.75};
    color = vec4(weights[0].xxx, 1.0);
    int cells[2][2];
}
