#version 450
#include <shade.glsl>
layout(location = 0) out float colour;
void main() { float grey = shade(); colour = grey; }
