#version 450
// RUN: check --format short
float gl_mine;
float two__parts;
void main() {
    float half = 0.5;
    gl_Position = vec4(half);
}
