#version 300 es
// RUN: check --format short --target-env opengl
uniform sampler2D colors;
void main() {
    gl_Position = vec4(bitCount(3));
    gl_Position += dFdx(gl_Position);
    gl_Position += texture2D(colors, vec2(0));
    gl_Position += gl_FragCoord;
    gl_Position += texture(colors, vec3(0));
}
