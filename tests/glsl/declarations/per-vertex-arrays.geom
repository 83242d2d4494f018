#version 450
// RUN: check --format short
layout(location = 0) in vec4 sizedByLayout[];
layout(location = 1) in vec4 wrongSize[2];
layout(location = 2) in vec4 noArray;
layout(triangles) in;
layout(lines) in;
layout(points, max_vertices = 1) out;
void main() { float three[sizedByLayout.length()] = float[3](1.0, 2.0, 3.0); }

// EXPECT:
// per-vertex-arrays.geom:5:30: error[glsl-interface]: this must be an array, as a geometry shader has one for each vertex
// per-vertex-arrays.geom:6:8: error[glsl-array-declaration]: `wrongSize` has 2 elements, but the layout of the stage makes it 3
// per-vertex-arrays.geom:7:8: error[glsl-stage-layout]: `lines` contradicts an earlier layout declaration
// exit 1
