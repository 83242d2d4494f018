#version 140
// RUN: check --format short
// Words that later versions and extensions took are still names here.
float buffer, sample, patch, precise, uint64_t, coopmat;
void main() { gl_Position = vec4(buffer, sample, patch, precise) + uint64_t + coopmat; }

// EXPECT:
