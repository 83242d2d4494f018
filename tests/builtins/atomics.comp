#version 450
// RUN: check --format short
layout(local_size_x = 1) in;
layout(binding = 0) buffer Counts { uint total; float sum; };
layout(binding = 1, rgba8ui) uniform uimage2D wide;
layout(binding = 2, r32ui) uniform readonly uimage2D fixedImage;
shared uint partial;
uint own;
void main() {
    atomicAdd(total, atomicAdd(partial, 1u));
    atomicAdd(own, 1u);
    atomicAdd(sum, 1.0);
    imageAtomicAdd(wide, ivec2(0), 1u);
    imageStore(fixedImage, ivec2(0), uvec4(0));
}

// EXPECT:
// atomics.comp:11:15: error[glsl-builtin-argument]: argument 1 of `atomicAdd` must lie in a buffer or in shared memory
// atomics.comp:12:5: error[glsl-unavailable]: `atomicAdd` needs `GL_EXT_shader_atomic_float`
// atomics.comp:13:20: error[glsl-builtin-argument]: argument 1 of `imageAtomicAdd` must be an image with the format `r32ui`
// atomics.comp:14:16: error[glsl-builtin-argument]: argument 1 of `imageStore` must not be `readonly`
// exit 1
