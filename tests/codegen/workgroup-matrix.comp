// RUN: compile --format short --target-env vulkan1.3 -o %t/a.spv
// The size of the workgroup must be declared before a matrix type that spans the workgroup.
#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix2 : require
layout(local_size_x_id = 0) in;
void main() { coopmat<float, gl_ScopeWorkgroup, 16, 16, gl_MatrixUseAccumulator> sum; sum[0] = 1.0; }

// EXPECT:
