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

// EXPECT:
// subgroups.comp:5:15: error[glsl-builtin-placement]: `gl_WorkGroupSize` is read before a `local_size` layout is declared
// subgroups.comp:10:33: error[glsl-builtin-argument]: argument 2 of `subgroupClusteredAdd` must be a power of two, but is 3
// subgroups.comp:11:33: error[glsl-builtin-argument]: argument 2 of `subgroupClusteredAdd` must be a constant expression
// subgroups.comp:12:5: error[glsl-unavailable]: `subgroupClusteredAdd` of `uint8_t` needs `GL_EXT_shader_subgroup_extended_types_int8`
// subgroups.comp:13:5: error[glsl-unavailable]: `subgroupAdd` needs `GL_KHR_shader_subgroup_arithmetic`
// exit 1
