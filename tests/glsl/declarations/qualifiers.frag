#version 450
// RUN: check --format short
layout(location = 0) flat smooth in vec4 twoInterpolations;
const uniform float twoStorages = 1.0;
layout(location = 1) invariant in vec4 invariantInput;
layout(location = 2) in int notFlat;
layout(location = 3) in bool flag;
layout(location = 0) out mat2 matrix;
uniform float loose;
sampler2D notUniform;
const float noValue;
void fill(out sampler2D handle) {}
void main() { uniform int local; }
#pragma optimize(on

// EXPECT:
// qualifiers.frag:3:27: error[glsl-qualifier]: there can be only one interpolation qualifier
// qualifiers.frag:4:7: error[glsl-qualifier]: `uniform` cannot be combined with `const`
// qualifiers.frag:5:1: error[glsl-qualifier]: only outputs can be `invariant`
// qualifiers.frag:6:1: error[glsl-interface]: integers and doubles cannot be interpolated, so this must be `flat`
// qualifiers.frag:7:1: error[glsl-interface]: an input or output cannot be or hold a `bool`
// qualifiers.frag:8:1: error[glsl-interface]: a fragment output cannot be a matrix
// qualifiers.frag:9:15: error[glsl-storage]: under Vulkan's rules, the uniform `loose` must be in a block
// qualifiers.frag:10:11: error[glsl-storage]: `notUniform` must be a uniform, as its type is `sampler2D`
// qualifiers.frag:11:13: error[glsl-storage]: the constant `noValue` needs an initializer
// qualifiers.frag:12:25: error[glsl-storage]: a sampler, an image or another handle cannot be an output parameter
// qualifiers.frag:13:15: error[glsl-qualifier]: `uniform` is allowed only at global scope
// qualifiers.frag:14:2: error[glsl-pragma]: expected `#pragma optimize(on)` or `#pragma optimize(off)`
// exit 1
