// RUN: compile -O -o - --emit assembly
#version 450
#extension GL_EXT_shader_64bit_indexing : require
#pragma promote_uint32_indices
layout(binding = 0) buffer Numbers { uint list[]; };
void main() { list[list[0]] = 1u; }

// EXPECT:
// ; SPIR-V
// ; Version: 1.5
// ; Generator: Khronos; 0
// ; Bound: 19
// ; Schema: 0
//                OpCapability Shader
//                OpCapability Int64
//                OpMemoryModel Logical GLSL450
//                OpEntryPoint GLCompute %1 "main" %9
//                OpExecutionMode %1 LocalSize 1 1 1
//                OpDecorate %_runtimearr_uint ArrayStride 4
//                OpDecorate %_struct_7 Block
//                OpMemberDecorate %_struct_7 0 Offset 0
//                OpDecorate %9 Binding 0
//                OpDecorate %9 DescriptorSet 0
//        %void = OpTypeVoid
//           %3 = OpTypeFunction %void
//        %uint = OpTypeInt 32 0
// %_runtimearr_uint = OpTypeRuntimeArray %uint
//   %_struct_7 = OpTypeStruct %_runtimearr_uint
// %_ptr_StorageBuffer__struct_7 = OpTypePointer StorageBuffer %_struct_7
//           %9 = OpVariable %_ptr_StorageBuffer__struct_7 StorageBuffer
//         %int = OpTypeInt 32 1
//       %int_0 = OpConstant %int 0
// %_ptr_StorageBuffer_uint = OpTypePointer StorageBuffer %uint
//       %ulong = OpTypeInt 64 0
//      %uint_1 = OpConstant %uint 1
//           %1 = OpFunction %void None %3
//           %4 = OpLabel
//          %13 = OpAccessChain %_ptr_StorageBuffer_uint %9 %int_0 %int_0
//          %14 = OpLoad %uint %13
//          %16 = OpUConvert %ulong %14
//          %18 = OpAccessChain %_ptr_StorageBuffer_uint %9 %int_0 %16
//                OpStore %18 %uint_1
//                OpReturn
//                OpFunctionEnd
