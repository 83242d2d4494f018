#version 450
// RUN: check --format short
layout(location = 0) in vec2 uv[2];
layout(location = 0) out vec2 color;
void main() {
    color = interpolateAtCentroid(uv[1].yx);
    color += interpolateAtSample(color, 0);
    color.x += gl_ClipDistance[7] + gl_ClipDistance[8];
}
