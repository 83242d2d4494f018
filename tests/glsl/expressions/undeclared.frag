#version 450
// RUN: check
layout(location = 0) in vec3 normal;
layout(location = 0) out vec4 color;
void main() {
    color.rgb = nromal * 0.5 + nromal.zyx;
    color.a = lenght(normal);
    int64_t wide;
}

// EXPECT:
// error[glsl-undeclared]: `nromal` is not declared
//  --> undeclared.frag:6:17
//   |
// 6 |     color.rgb = nromal * 0.5 + nromal.zyx;
//   |                 ^^^^^^
//   |
//   = note: did you mean `normal`?
//
// error[glsl-undeclared]: the function `lenght` is not declared
//  --> undeclared.frag:7:15
//   |
// 7 |     color.a = lenght(normal);
//   |               ^^^^^^
//   |
//   = note: did you mean `length`?
//
// error[glsl-undeclared]: the type `int64_t` is not declared
//  --> undeclared.frag:8:5
//   |
// 8 |     int64_t wide;
//   |     ^^^^^^^
//   |
//   = note: the keyword `int64_t` needs `GL_EXT_shader_explicit_arithmetic_types_int64` or `GL_EXT_shader_explicit_arithmetic_types` or `GL_ARB_gpu_shader_int64` or `GL_NV_gpu_shader5`
//
// found 3 errors
// exit 1
