#version 130
// RUN: check --format short --target-env opengl
attribute vec4 position;
void main() { gl_Position = position; }

// EXPECT:
// deprecated.vert:3:1: warning[glsl-deprecated-qualifier]: `attribute` is deprecated: use `in` or `out`
