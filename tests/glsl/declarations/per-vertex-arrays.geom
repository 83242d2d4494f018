#version 450
// RUN: check --format short
layout(location = 0) in vec4 sizedByLayout[];
layout(location = 1) in vec4 wrongSize[2];
layout(location = 2) in vec4 noArray;
layout(triangles) in;
layout(lines) in;
layout(points, max_vertices = 1) out;
void main() { float three[sizedByLayout.length()] = float[3](1.0, 2.0, 3.0); }
