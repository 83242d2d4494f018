#version 450
// RUN: check --format short
layout(location = 0) in vec2 uv[2];
layout(location = 0) out vec2 color;
void main() {
    color = interpolateAtCentroid(uv[1].yx);
    color += interpolateAtSample(color, 0);
    color.x += gl_ClipDistance[7] + gl_ClipDistance[8];
}

// EXPECT:
// interpolants.frag:7:34: error[glsl-builtin-argument]: argument 1 of `interpolateAtSample` must be an input of the shader, or an element of one
// interpolants.frag:8:37: error[glsl-builtin-limit]: index 8 is outside `gl_ClipDistance`, which `gl_MaxClipDistances` limits to 8 elements
// exit 1
