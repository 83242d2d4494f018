#version 450
// RUN: check --format short
#extension GL_EXT_imaginary : enable
#extension GL_EXT_fictional : require
void main() {}
