#version 450
// RUN: check
void pick(float a, double b) {}
void pick(double a, float b) {}
void main() {
    pick(1.0, 1.0);
    pick(true);
    pick(1.0, 1.0lf);
    float mix = 0.5;
    mix(0.0, 1.0, mix);
}

// EXPECT:
// error[glsl-no-overload]: the call `pick(float, float)` is ambiguous
//  --> overloads.comp:6:5
//   |
// 6 |     pick(1.0, 1.0);
//   |     ^^^^
//   |
//   = note: it matches `void pick(float, double)`
//   = note: it matches `void pick(double, float)`
//
// error[glsl-no-overload]: no overload of `pick` takes `(bool)`
//  --> overloads.comp:7:5
//   |
// 7 |     pick(true);
//   |     ^^^^
//   |
//   = note: there is `void pick(float, double)`
//   = note: there is `void pick(double, float)`
//
// error[glsl-no-overload]: `mix` is not a function here
//   --> overloads.comp:10:5
//    |
// 10 |     mix(0.0, 1.0, mix);
//    |     ^^^
//    |
// note: this declaration hides any function of that name
//   --> overloads.comp:9:11
//    |
//  9 |     float mix = 0.5;
//    |           ---
//
// found 3 errors
// exit 1
