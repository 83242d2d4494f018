#version 450
// RUN: check --format short
layout(binding = 0, rgba8) readonly uniform image2D picture;
void use(image2D any) {}
void main() { use(picture); }

// EXPECT:
// arguments.comp:5:19: error[glsl-argument]: the argument is `readonly`, so the parameter must be too
// arguments.comp:5:19: error[glsl-argument]: the argument and the parameter must have the same image format
// exit 1
