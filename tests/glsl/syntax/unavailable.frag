#version 300 es
// RUN: check --format short
precision mediump float;
out vec4 color;
void main() {
    float weights[2] = {0.25, 0.75};
    color = vec4(weights[0].xxx, 1.0);
    int cells[2][2];
}

// EXPECT:
// unavailable.frag:6:24: error[glsl-unavailable]: an initializer list exists only in desktop GLSL
// unavailable.frag:7:18: error[glsl-unavailable]: a swizzle of a scalar exists only in desktop GLSL
// unavailable.frag:8:9: error[glsl-unavailable]: an array of arrays needs `#version 310 es`
// exit 1
