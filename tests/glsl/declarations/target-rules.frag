#version 460
// RUN: check --format short
// glslang accepts all of this, and writes a module that Vulkan refuses.
#extension GL_EXT_ray_query : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
uniform rayQueryEXT query;
coopmat<float, gl_ScopeWorkgroup, 16, 16, gl_MatrixUseA> matrix;
void for_compute() { controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, 0, 0); }
void main() { controlBarrier(gl_ScopeSubgroup, gl_ScopeWorkgroup, 0, 0); }

// EXPECT:
// target-rules.frag:7:21: error[glsl-qualifier]: a ray query cannot be a uniform
// target-rules.frag:8:1: error[glsl-type-parameter]: only compute, task and mesh shaders have `gl_ScopeWorkgroup`
// target-rules.frag:10:48: error[glsl-builtin-argument]: argument 2 of `controlBarrier` is a scope that a fragment shader does not have
// exit 1
