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
