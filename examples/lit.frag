#version 450

layout(set = 0, binding = 0) uniform sampler2D albedo;
layout(set = 0, binding = 1) uniform Light {
    vec3 direction;
    float ambient;
} light;

layout(location = 0) in vec3 normal;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    float diffuse = max(dot(normalize(normal), -light.direction), 0.0);
    vec4 surface = texture(albedo, uv);
    color = vec4(surface.rgb * (light.ambient + diffuse), surface.a);
}
