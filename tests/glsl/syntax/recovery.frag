#version 450
// RUN: check
// Each mistake is reported once, and nothing that follows from one.
layout(location = 0) out vec4 color;
struct Light { vec3 position; float radius = 1.0; };
flaot falloff(float distance) { return 1.0 / distance; }
void main() {
    float near = 0.5
    float far = near * (2.0 + ;
    for (int i = 0; i < ; ++i) { near += 1.0; }
    color = vec4(falloff(far), near, missing, 1.0);
    color.x = true;
}

// EXPECT:
// error[glsl-syntax]: expected `;`, found `=`
//  --> recovery.frag:5:44
//   |
// 5 | struct Light { vec3 position; float radius = 1.0; };
//   |                                            ^
//
// error[glsl-undeclared]: the type `flaot` is not declared
//  --> recovery.frag:6:1
//   |
// 6 | flaot falloff(float distance) { return 1.0 / distance; }
//   | ^^^^^
//   |
//   = note: did you mean `float`?
//
// error[glsl-syntax]: expected `;`, found the keyword `float`
//  --> recovery.frag:8:18
//   |
// 8 |     float near = 0.5
//   |                  ^^^
//
// error[glsl-syntax]: expected an expression, found `;`
//  --> recovery.frag:9:31
//   |
// 9 |     float far = near * (2.0 + ;
//   |                               ^
//
// error[glsl-syntax]: expected an expression, found `;`
//   --> recovery.frag:10:25
//    |
// 10 |     for (int i = 0; i < ; ++i) { near += 1.0; }
//    |                         ^
//
// error[glsl-undeclared]: `missing` is not declared
//   --> recovery.frag:11:38
//    |
// 11 |     color = vec4(falloff(far), near, missing, 1.0);
//    |                                      ^^^^^^^
//
// error[glsl-type-mismatch]: expected `float`, found `bool`
//   --> recovery.frag:12:15
//    |
// 12 |     color.x = true;
//    |               ^^^^
//    |
//    = note: a constructor converts it: `float(...)`
//
// found 7 errors
// exit 1
