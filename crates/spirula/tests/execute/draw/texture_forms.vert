#version 450
layout(location = 0) in vec4 position;
layout(binding = 0) uniform sampler2D numbers;
layout(location = 0) out vec2 place;
layout(location = 1) flat out float sampled;

void main() {
    gl_Position = position;
    place = 0.5 * position.xy + 0.375;
    // A vertex has no derivatives, so this samples the base level.
    sampled = textureProjOffset(numbers, vec3(0.25, 0.25, 2.0), ivec2(1, 2)).r;
}
