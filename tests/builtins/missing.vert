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

// EXPECT:
// missing.vert:5:24: error[glsl-undeclared]: the function `bitCount` is not declared
// missing.vert:6:20: error[glsl-undeclared]: the function `dFdx` is not declared
// missing.vert:7:20: error[glsl-undeclared]: the function `texture2D` is not declared
// missing.vert:8:20: error[glsl-undeclared]: `gl_FragCoord` is not declared
// missing.vert:9:20: error[glsl-no-overload]: no overload of `texture` takes `(sampler2D, vec3)`
// exit 1
