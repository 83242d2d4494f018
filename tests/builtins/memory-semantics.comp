#version 450
// RUN: check --format short
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
shared uint flag;
const int scope = gl_ScopeWorkgroup, storage = gl_StorageSemanticsShared;
void main() {
    atomicStore(flag, 1u, scope, storage, gl_SemanticsRelease | gl_SemanticsMakeAvailable);
    atomicStore(flag, 1u, scope, storage, gl_SemanticsAcquire);
    atomicLoad(flag, scope, 0, gl_SemanticsAcquire);
    memoryBarrier(scope, storage, gl_SemanticsRelease | gl_SemanticsMakeVisible);
    atomicCompSwap(flag, 0u, 1u, scope, 0, 0, storage, gl_SemanticsAcquire);
}
