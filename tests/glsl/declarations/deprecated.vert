#version 130
// RUN: check --format short --target-env opengl
attribute vec4 position;
void main() { gl_Position = position; }
