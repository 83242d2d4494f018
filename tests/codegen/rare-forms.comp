// RUN: compile --target-env vulkan1.3 -o /dev/null
// Each of these has to give a valid module.
#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_long_vector : require
layout(descriptor_heap) buffer Heap { vec4 first; int rest[]; } heaps[];
layout(constant_id = 0) const int LENGTH = 6;
void main() {
    heaps[0].rest[0] = heaps[1].rest.length();
    vector<float, LENGTH> wide = vector<float, LENGTH>(heaps[0].first.x);
    heaps[0].first = vec4(wide);
}

// EXPECT:
