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

// EXPECT:
// memory-semantics.comp:9:5: error[glsl-memory-semantics]: `atomicStore` cannot acquire
// memory-semantics.comp:10:5: error[glsl-memory-semantics]: `atomicLoad` needs storage semantics to acquire or release
// memory-semantics.comp:11:5: error[glsl-memory-semantics]: `memoryBarrier` must acquire to take `gl_SemanticsMakeVisible`
// memory-semantics.comp:12:5: error[glsl-memory-semantics]: `atomicCompSwap` must acquire on a match if it does otherwise
// exit 1
