#version 310 es
precision mediump float;
// The red of the texel at (x, y) is 4 y + x. Green, blue and alpha are 100, 200 and 300 more.
layout(binding = 0) uniform highp sampler2D numbers;
layout(location = 0) in vec2 place;
layout(location = 1) flat in float fetched;
layout(location = 0) out vec4 colour;

float beside(highp sampler2D image) { return textureLodOffset(image, place, 0.0, ivec2(1, 0)).b; }

void main() {
    colour.r = texture(numbers, place).r;
    colour.g = fetched + float(textureSize(numbers, 0).x);
    colour.ba = vec2(beside(numbers), textureGather(numbers, place + 0.125, 3).x);
}
// = 0 117 201 304     2 117 203 306
// = 8 117 209 312    10 117 211 314
