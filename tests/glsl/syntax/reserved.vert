#version 450
// RUN: check --format short
float gl_mine;
float two__parts;
void main() {
    float half = 0.5;
    gl_Position = vec4(half);
}

// EXPECT:
// reserved.vert:3:7: error[glsl-reserved]: `gl_mine` starts with `gl_`, which is reserved
// reserved.vert:4:7: warning[glsl-reserved]: `two__parts` has two underscores in a row, which is reserved
// reserved.vert:6:11: error[glsl-reserved]: `half` is a reserved word
// exit 1
