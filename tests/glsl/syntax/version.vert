#version 300
// RUN: check --format short
void main() {}

// EXPECT:
// version.vert:1:10: error[glsl-version]: version 300 needs the profile `es`
// exit 1
