#version 450
// RUN: check --format short
layout(binding = 0, rgba8) readonly uniform image2D picture;
void use(image2D any) {}
void main() { use(picture); }
