#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require
#include "put.glsl"

// Four invocations fit the smallest subgroup.
layout(local_size_x = 4) in;

void main() {
    int self = int(gl_SubgroupInvocationID), signed_value = self - 1;
    ivec4 sums = ivec4(subgroupAdd(self), subgroupInclusiveAdd(self + 1), subgroupExclusiveMul(self + 1),
                       subgroupShuffleXor(self, 1u));
    ivec3 extremes = ivec3(subgroupMin(signed_value), subgroupMin(uint(signed_value)), subgroupMax(float(self)));
    ivec3 votes = ivec3(subgroupBallot(self != 1).x, subgroupAll(self > 0), subgroupXor(self > 0));
    if (self == 3) {
        put(sums); put(extremes); put(votes); // = 6 10 6 2 -1 0 3 13 0 1
    }
}
