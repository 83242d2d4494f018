#version 150
// RUN: check --format short --target-env opengl
// Words that later versions and extensions took are still names here.
float buffer, sample, patch, precise, uint64_t, image2DMS, coopmat;
void main() { gl_Position = vec4(buffer, sample, patch, precise) + uint64_t + image2DMS + coopmat; }
