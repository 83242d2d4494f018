#version 460
// RUN: check --format short
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_structured_descriptor_heap : require
layout(buffer_reference) uniform Forward;
layout(buffer_type) buffer Pair { readonly uint kept; uint changed; };
resourceheap Heap { Pair pairs[]; } heap;
void main() {
    heap.pairs[0].changed = 1;
    heap.pairs[0].kept = 1;
}

// EXPECT:
// references.comp:6:34: error[glsl-layout]: `buffer_reference` is only for buffer blocks
// references.comp:11:5: error[glsl-not-writable]: cannot write to `heap`: it is `readonly`
// exit 1
