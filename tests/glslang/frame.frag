#version 450
// RUN: glslang -C
void main() { missing = 1; }
#extension GL_no_such : warn
