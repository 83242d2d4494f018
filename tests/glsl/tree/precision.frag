#version 300 es
// RUN: glslang -i
precision mediump float;
uniform lowp vec2 low;
uniform highp int high;
out vec4 color;
void main() {
    color = vec4(low * 2.0, float(high), low.x > 0.5 ? 1.0 : low.y);
}
