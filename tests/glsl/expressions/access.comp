#version 450
// RUN: check --format short
layout(binding = 0) writeonly buffer Results { float results[]; };
layout(binding = 1) uniform Settings { vec2 size; } settings;
void main() {
    vec2 at = settings.sise;
    at.z;
    at.xg;
    at.xx = at;
    at.x[0];
    settings.size = at;
    at.x = results[0];
    (at + at).x = 1.0;
    int count = results.length();
}
void accumulate() { results[0] += 1.0; }

// EXPECT:
// access.comp:6:24: error[glsl-field]: `Settings` has no member `sise`
// access.comp:7:5: error[glsl-field]: `vec2` has no component `z`
// access.comp:8:5: error[glsl-field]: `xg` mixes letters of `xyzw`, `rgba` and `stpq`
// access.comp:9:5: error[glsl-not-writable]: cannot write to `at`: the swizzle names a component twice
// access.comp:10:5: error[glsl-index]: expected an array, a vector or a matrix before `[`, found `float`
// access.comp:11:5: error[glsl-not-writable]: cannot write to `settings`: it is a uniform
// access.comp:12:12: error[glsl-not-readable]: `results` must not be read: it is `writeonly`
// access.comp:13:5: error[glsl-not-writable]: cannot write to this expression: it is no variable
// access.comp:16:21: warning[glsl-not-readable]: `results` must not be read: it is `writeonly`
// exit 1
