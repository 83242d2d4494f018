#version 450
// RUN: glslang -V --quiet --amb --aml --stb 4 -q -o %t/out.spv
layout(binding = 0) uniform sampler2D given;
uniform sampler2D assigned;
uniform Tint { vec4 tint; };
out vec4 color;
void main() { color = texture(given, vec2(0)) + texture(assigned, vec2(0)) * tint; }
