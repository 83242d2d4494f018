#version 450
// The red of the texel at (x, y) is 4 y + x. Green, blue and alpha are 100, 200 and 300 more.
layout(binding = 0) uniform sampler2D numbers;
layout(location = 0) in vec2 place;
layout(location = 1) flat in float sampled;
layout(location = 0) out vec4 colour;

void main() {
    const ivec2 corners[4] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    colour.r = textureProj(numbers, vec4(4.0 * place, 99.0, 4.0)).r;
    colour.g = textureGradOffset(numbers, place, vec2(0), vec2(0), ivec2(0, 1)).g;
    colour.b = texelFetchOffset(numbers, ivec2(gl_FragCoord.xy), 0, ivec2(2, 2)).r + sampled;
    colour.a = textureGatherOffsets(numbers, place + 0.125, corners, 2).w;
}
// = 0 104 19 205     2 106 20 207
// = 8 112 23 213    10 114 24 215
