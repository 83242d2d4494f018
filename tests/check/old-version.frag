// RUN: check --format short
// RUN: check --format short --target-env vulkan1.2
#version 120
uniform vec4 tint;
void main() { gl_FragColor = tint; }

// EXPECT:
// old-version.frag:3:10: error[glsl-version]: SPIR-V needs `#version 140` or later
// old-version.frag:4:14: error[glsl-storage]: under Vulkan's rules, the uniform `tint` must be in a block
// exit 1
