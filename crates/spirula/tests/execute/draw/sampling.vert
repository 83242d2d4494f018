#version 310 es
layout(location = 0) in vec4 position;
layout(binding = 0) uniform highp sampler2D numbers;
layout(location = 0) out vec2 place;
layout(location = 1) flat out float fetched;

void main() {
    gl_Position = position;
    place = 0.5 * position.xy + 0.375;
    fetched = texelFetch(numbers, ivec2(1, 3), 0).g;
}
