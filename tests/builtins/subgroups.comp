#version 450
// RUN: check --format short
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
uvec3 early = gl_WorkGroupSize;
layout(local_size_x = 1) in;
void main() {
    uint index = gl_SubgroupInvocationID;
    subgroupClusteredAdd(index, 4);
    subgroupClusteredAdd(index, 3);
    subgroupClusteredAdd(index, index);
    subgroupClusteredAdd(uint8_t(index), 4);
    subgroupAdd(index);
}
