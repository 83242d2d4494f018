#version 450
// RUN: check --format short
layout(points) in;
layout(points, max_vertices = 1) out;
out gl_PerVertex { vec4 gl_Position; } gl_Position;
void main() { gl_PointSize = 1.0; }

// EXPECT:
// builtin-block.geom:5:1: error[glsl-builtin-redeclaration]: `gl_Position` is a member, and cannot name an instance
// exit 1
