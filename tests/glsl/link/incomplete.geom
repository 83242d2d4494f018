#version 450
// RUN: check --format short
layout(points) in;
void helper() {}

// EXPECT:
// incomplete.geom:1:1: error[glsl-entry-point]: there is no entry point: a stage needs `void main()`
// incomplete.geom:1:1: error[glsl-stage-layout]: this geometry shader needs an output primitive, such as `layout(triangle_strip) out;`
// incomplete.geom:1:1: error[glsl-stage-layout]: this geometry shader needs `layout(max_vertices = N) out;`
// exit 1
