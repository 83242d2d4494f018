#version 460
// RUN: check --format short
// glslang accepts all of this, and writes a module that Vulkan refuses. Ours is valid.
flat int private_global;
layout(binding = 0) centroid uniform sampler2D interpolated;
layout(binding = 1, location = 0) uniform sampler2D located;
layout(location = 0, set = 1) out vec4 in_a_set;
void main() {
    private_global = 1;
    in_a_set = texture(interpolated, vec2(private_global)) + texture(located, vec2(0));
}

// EXPECT:
// ignored-qualifiers.frag:4:10: warning[glsl-ignored-qualifier]: only inputs and outputs are interpolated, so this qualifier is ignored
// ignored-qualifiers.frag:5:48: warning[glsl-ignored-qualifier]: only inputs and outputs are interpolated, so this qualifier is ignored
// ignored-qualifiers.frag:6:53: warning[glsl-ignored-qualifier]: in Vulkan, a uniform has a `binding`, and its `location` is ignored
// ignored-qualifiers.frag:7:40: warning[glsl-ignored-qualifier]: only uniforms and buffers are in a `set`, so it is ignored
