#version 460
// RUN: check --format short --target-env vulkan1.3
// glslang accepts all of this, and writes a module that is not valid.
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_NV_cooperative_vector : require
layout(binding = 0) buffer Data { uint count; float values[]; };
coopmat<float, gl_ScopeDevice, 16, 16, gl_MatrixUseA> too_wide;
coopmat<float, gl_ScopeSubgroup, 16, 8, gl_MatrixUseA> a;
coopmat<float, gl_ScopeWorkgroup, 8, 16, gl_MatrixUseB> b;
coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> c;
coopmat<float, gl_ScopeSubgroup, 8, 16, gl_MatrixUseAccumulator> flat_c;
coopvecNV<float, 4> vector;
tensorLayoutNV<2> plane;
tensorLayoutNV<6> too_many;
tensorViewNV<2, false, 1, 1> repeated;
float sum(const in float x, const in float y) { return x + y; }
void never_called() { atomicAdd(count, 1, 9, 0, 0); }
void main() {
    atomicAdd(count, 1, 9, 0, 0);
    atomicAdd(count, 1, gl_ScopeDevice, 0, 0);
    controlBarrier(gl_ScopeDevice, gl_ScopeDevice, 0, 0);
    c = coopMatMulAdd(a, b, c);
    coopMatTransposeNV(b, c);
    coopMatReduceNV(flat_c, c, gl_CooperativeMatrixReduceRowNV, sum);
    coopVecMatMulNV(vector, vector, gl_ComponentTypeFloat32NV, values, 0, 0, 4, 5, 0, false, 0);
    coopVecMatMulNV(vector, vector, gl_ComponentTypeSignedInt8PackedNV, values, 0, 0, 4, 16, 0, false, 0);
    plane = setTensorLayoutStrideNV(plane, 1, 2, 3);
}

// EXPECT:
// target-rules.comp:9:1: error[glsl-type-parameter]: the scope must be `gl_ScopeSubgroup` or `gl_ScopeWorkgroup`
// target-rules.comp:16:1: error[glsl-type-parameter]: a tensor layout or view has 1 to 5 dimensions
// target-rules.comp:17:1: error[glsl-type-parameter]: the permutation must name each dimension once
// target-rules.comp:21:25: error[glsl-builtin-argument]: argument 3 of `atomicAdd` must be a `gl_Scope` constant, but is 9
// target-rules.comp:23:20: error[glsl-builtin-argument]: argument 1 of `controlBarrier` must be `gl_ScopeWorkgroup` or `gl_ScopeSubgroup`
// target-rules.comp:24:26: error[glsl-builtin-argument]: argument 2 of `coopMatMulAdd` must have the scope of the first
// target-rules.comp:25:24: error[glsl-builtin-argument]: argument 1 of `coopMatTransposeNV` must be like the second, with rows and columns swapped
// target-rules.comp:26:21: error[glsl-builtin-argument]: argument 1 of `coopMatReduceNV` must have as many rows as the second
// target-rules.comp:27:81: error[glsl-builtin-argument]: argument 8 of `coopVecMatMulNV` must be 4, the length of the input, but is 5
// target-rules.comp:29:37: error[glsl-builtin-argument]: argument 1 of `setTensorLayoutStrideNV` needs 2 values for its dimensions, found 3
// exit 1
