#version 300 es
// RUN: check --format short
uniform sampler3D volume;
highp bool flag;
precision highp vec4;
void main() {
    { precision lowp float; float inside; }
    float outside;
}

// EXPECT:
// precision.frag:3:9: error[glsl-precision]: `sampler3D` has no default precision here
// precision.frag:4:7: error[glsl-precision]: `bool` has no precision
// precision.frag:5:1: error[glsl-precision]: expected `float`, `int` or a sampler type, found `vec4`
// precision.frag:8:5: error[glsl-precision]: `float` has no default precision here
// exit 1
