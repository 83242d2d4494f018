#version 450
// RUN: check --format short
layout(binding = 0) uniform sampler2D colors;
layout(binding = 1) uniform texture2D bare;
layout(location = 0) flat in ivec2 shift;
layout(location = 0) out vec4 color;
void main() {
    color = textureOffset(colors, vec2(0), ivec2(7, -8));
    color += textureOffset(colors, vec2(0), ivec2(8, 0));
    color += textureLodOffset(colors, vec2(0), 0.0, shift);
    color += textureGatherOffset(colors, vec2(0), shift);
    color += textureGather(colors, vec2(0), 4);
    color += textureGather(colors, vec2(0), shift.x);
    color += texelFetch(bare, shift, 0);
}

// EXPECT:
// texel-offsets.frag:9:45: error[glsl-builtin-argument]: argument 3 of `textureOffset` must lie between -8 and 7, but has 8
// texel-offsets.frag:10:53: error[glsl-builtin-argument]: argument 4 of `textureLodOffset` must be a constant expression, unless `GL_EXT_texture_offset_non_const` is enabled
// texel-offsets.frag:12:45: error[glsl-builtin-argument]: argument 3 of `textureGather` must be 0, 1, 2 or 3, but is 4
// texel-offsets.frag:13:45: error[glsl-builtin-argument]: argument 3 of `textureGather` must be a constant expression
// texel-offsets.frag:14:14: error[glsl-unavailable]: `texelFetch` without a sampler needs `GL_EXT_samplerless_texture_functions`
// exit 1
