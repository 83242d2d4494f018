#version 450
// RUN: glslang -V -R --quiet --amb -q -o %t/out.spv
struct Material { vec4 tint; sampler2D maps[2]; };
uniform Material material;
uniform float scale;
layout(location = 0) out vec4 color;
vec4 shade(Material it) { return it.tint * texture(it.maps[1], vec2(0)); }
void main() { color = shade(material) * scale; }
