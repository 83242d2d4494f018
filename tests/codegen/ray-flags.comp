// RUN: reflect -DFLAGS=flags
// RUN: reflect -DFLAGS=flags|gl_RayFlagsSkipAABBEXT
// A flag asks for its capability only if the shader names it.
#version 460
#extension GL_EXT_ray_query : require
#extension GL_EXT_ray_flags_primitive_culling : enable
layout(binding = 0) uniform accelerationStructureEXT scene;
uint flags;
void main() {
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, FLAGS, 1, vec3(0), 0, vec3(1), 1);
}

// EXPECT:
// ray-flags.comp: SPIR-V 1.5
// Capabilities: Shader, RayQueryKHR
// Extensions: SPV_KHR_ray_query
//
// Entry point main: GLCompute, workgroup size (1, 1, 1)
//
// Bindings
//   set  binding  descriptor              access  type                      name   used by
//   0    0        acceleration_structure  read    accelerationStructureEXT  scene  main
// ray-flags.comp: SPIR-V 1.5
// Capabilities: Shader, RayQueryKHR, RayTraversalPrimitiveCullingKHR
// Extensions: SPV_KHR_ray_query
//
// Entry point main: GLCompute, workgroup size (1, 1, 1)
//
// Bindings
//   set  binding  descriptor              access  type                      name   used by
//   0    0        acceleration_structure  read    accelerationStructureEXT  scene  main
