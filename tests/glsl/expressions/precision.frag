#version 300 es
// RUN: check --format short
uniform sampler3D volume;
highp bool flag;
precision highp vec4;
void main() {
    { precision lowp float; float inside; }
    float outside;
}
