// RUN: reflect
// RUN: reflect --format json --target-env vulkan1.1
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x_id = 0, local_size_y = 4) in;
layout(constant_id = 1) const int LIGHTS = 3;
layout(constant_id = 2) const float GAIN = 0.1;
layout(constant_id = 3) const bool FAST = true;
struct Light { vec3 position; float range; };
layout(buffer_reference) buffer Node;
layout(buffer_reference, std430) buffer Node { Node next; uint value; };
layout(set = 0, binding = 1) uniform Scene { mat4 view; layout(row_major) mat4x3 bones[2]; Light lights[LIGHTS]; } scene;
layout(set = 0, binding = 0) writeonly buffer Results { uint count; vec4 colors[]; };
layout(set = 1, binding = 0) uniform sampler2DArrayShadow shadows[2];
layout(set = 1, binding = 1, r32ui) readonly uniform uimage2D mask;
layout(set = 1, binding = 2) uniform samplerBuffer table;
layout(push_constant) uniform Push { layout(offset = 16) Node head; float time; } push;
void main() { colors[gl_GlobalInvocationID.x] = vec4(scene.lights[0].range * GAIN * push.time); }

// EXPECT:
// resources.comp: SPIR-V 1.5
// Capabilities: Shader, PhysicalStorageBufferAddresses, SampledBuffer
//
// Entry point main: GLCompute, workgroup size (constant 0 = 1, 4, 1)
//       location            type   name
//   in  GlobalInvocationId  uvec3  gl_GlobalInvocationID
//
// Bindings
//   set  binding  descriptor              access  type                     name     used by
//   0    0        storage_buffer          write   Results                           main
//   0    1        uniform_buffer          read    Scene                    scene    main
//   1    0        combined_image_sampler  read    sampler2DArrayShadow[2]  shadows
//   1    1        storage_image           read    uimage2D                 mask
//   1    2        uniform_texel_buffer    read    samplerBuffer            table
//
// Push constants
//   offset  size  type  name  used by
//   16      12    Push  push  main
//
// Specialization constants
//   id  type   name    default
//   0   uint           1
//   1   int    LIGHTS  3
//   2   float  GAIN    0.1
//   3   bool   FAST    true
//
// Structure Results: 16 bytes
//   offset  size  type    name    array stride
//   0       4     uint    count
//   16      0     vec4[]  colors  16
//
// Structure Scene: 208 bytes
//   offset  size  type                   name    array stride  matrix stride
//   0       64    mat4                   view                  16
//   64      96    mat4x3[2]              bones   48            16 by row
//   160     48    Light[constant 1 = 3]  lights  16
//
// Structure Push: 28 bytes
//   offset  size  type   name
//   16      8     Node*  head
//   24      4     float  time
//
// Structure Light: 16 bytes
//   offset  size  type   name
//   0       12    vec3   position
//   12      4     float  range
//
// Structure Node: 12 bytes
//   offset  size  type   name
//   0       8     Node*  next
//   8       4     uint   value
// {"file":"resources.comp","ok":true,"diagnostics":[],"version":"1.3","capabilities":["Shader","PhysicalStorageBufferAddresses","SampledBuffer"],"extensions":["SPV_KHR_physical_storage_buffer"],"entry_points":[{"name":"main","stage":"GLCompute","workgroup_size":[{"kind":"specialized","value":1,"id":0},{"kind":"fixed","value":4,"id":null},{"kind":"fixed","value":1,"id":null}],"inputs":[{"name":"gl_GlobalInvocationID","type":{"name":"uvec3","dimensions":[],"structure":null},"location":null,"component":null,"built_in":"GlobalInvocationId"}],"outputs":[]}],"bindings":[{"set":0,"binding":0,"name":"","descriptor_type":"storage_buffer","type":{"name":"Results","dimensions":[],"structure":0},"readable":false,"writable":true,"entry_points":[0]},{"set":0,"binding":1,"name":"scene","descriptor_type":"uniform_buffer","type":{"name":"Scene","dimensions":[],"structure":1},"readable":true,"writable":false,"entry_points":[0]},{"set":1,"binding":0,"name":"shadows","descriptor_type":"combined_image_sampler","type":{"name":"sampler2DArrayShadow","dimensions":[{"length":{"kind":"fixed","value":2,"id":null},"stride":null}],"structure":null},"readable":true,"writable":false,"entry_points":[]},{"set":1,"binding":1,"name":"mask","descriptor_type":"storage_image","type":{"name":"uimage2D","dimensions":[],"structure":null},"readable":true,"writable":false,"entry_points":[]},{"set":1,"binding":2,"name":"table","descriptor_type":"uniform_texel_buffer","type":{"name":"samplerBuffer","dimensions":[],"structure":null},"readable":true,"writable":false,"entry_points":[]}],"push_constants":[{"name":"push","type":{"name":"Push","dimensions":[],"structure":2},"offset":16,"size":12,"entry_points":[0]}],"specialization_constants":[{"id":0,"name":"","type_name":"uint","default":1},{"id":1,"name":"LIGHTS","type_name":"int","default":3},{"id":2,"name":"GAIN","type_name":"float","default":0.1},{"id":3,"name":"FAST","type_name":"bool","default":true}],"structures":[{"name":"Results","size":16,"members":[{"name":"count","type":{"name":"uint","dimensions":[],"structure":null},"offset":0,"size":4,"matrix_stride":null,"row_major":false,"location":null,"built_in":null},{"name":"colors","type":{"name":"vec4","dimensions":[{"length":{"kind":"runtime","value":null,"id":null},"stride":16}],"structure":null},"offset":16,"size":0,"matrix_stride":null,"row_major":false,"location":null,"built_in":null}]},{"name":"Scene","size":208,"members":[{"name":"view","type":{"name":"mat4","dimensions":[],"structure":null},"offset":0,"size":64,"matrix_stride":16,"row_major":false,"location":null,"built_in":null},{"name":"bones","type":{"name":"mat4x3","dimensions":[{"length":{"kind":"fixed","value":2,"id":null},"stride":48}],"structure":null},"offset":64,"size":96,"matrix_stride":16,"row_major":true,"location":null,"built_in":null},{"name":"lights","type":{"name":"Light","dimensions":[{"length":{"kind":"specialized","value":3,"id":1},"stride":16}],"structure":3},"offset":160,"size":48,"matrix_stride":null,"row_major":false,"location":null,"built_in":null}]},{"name":"Push","size":28,"members":[{"name":"head","type":{"name":"Node*","dimensions":[],"structure":4},"offset":16,"size":8,"matrix_stride":null,"row_major":false,"location":null,"built_in":null},{"name":"time","type":{"name":"float","dimensions":[],"structure":null},"offset":24,"size":4,"matrix_stride":null,"row_major":false,"location":null,"built_in":null}]},{"name":"Light","size":16,"members":[{"name":"position","type":{"name":"vec3","dimensions":[],"structure":null},"offset":0,"size":12,"matrix_stride":null,"row_major":false,"location":null,"built_in":null},{"name":"range","type":{"name":"float","dimensions":[],"structure":null},"offset":12,"size":4,"matrix_stride":null,"row_major":false,"location":null,"built_in":null}]},{"name":"Node","size":12,"members":[{"name":"next","type":{"name":"Node*","dimensions":[],"structure":4},"offset":0,"size":8,"matrix_stride":null,"row_major":false,"location":null,"built_in":null},{"name":"value","type":{"name":"uint","dimensions":[],"structure":null},"offset":8,"size":4,"matrix_stride":null,"row_major":false,"location":null,"built_in":null}]}]}
