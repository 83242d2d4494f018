#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_KHR_memory_scope_semantics : require
#include "put.glsl"

shared int cell;

// With one invocation, an exclusive scan gives its operator's identity.
void main() {
    int five = zero + 5;
    put(ivec4(subgroupAdd(five), subgroupInclusiveMul(five), subgroupExclusiveMul(five), subgroupExclusiveAnd(five))); // = 5 5 1 -1
    put(subgroupExclusiveMin(five)); put(int(subgroupExclusiveMin(uint(five)))); // = 2147483647 -1
    put(int(subgroupExclusiveOr(five > 0))); put(int(subgroupAllEqual(five))); // = 0 1
    uvec4 ballot = subgroupBallot(five > 0);
    put(int(subgroupBallotBitCount(ballot))); put(int(subgroupBallotExclusiveBitCount(ballot))); // = 1 0

    const int scope = gl_ScopeWorkgroup, storage = gl_StorageSemanticsShared;
    atomicStore(cell, five, scope, storage, gl_SemanticsRelease);
    put(atomicCompSwap(cell, 5, -7, scope, 0, 0, 0, 0)); // = 5
    controlBarrier(scope, scope, storage, gl_SemanticsAcquireRelease);
    put(atomicLoad(cell, scope, storage, gl_SemanticsAcquire)); // = -7
}
