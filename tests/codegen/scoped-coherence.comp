// Without Vulkan's memory model, every kind of coherence is `Coherent`.
// A reference to 16-bit numbers asks only for their storage, also as a parameter.
// RUN: glslc -O -S -o -
#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_16bit_storage : require
layout(buffer_reference) buffer Half { float16_t value; };
layout(binding = 0) buffer Io { Half source; devicecoherent float result; };

float widen(Half narrow) { return float(narrow.value); }
void main() { result = widen(source); }

// EXPECT:
// ; SPIR-V
// ; Version: 1.0
// ; Generator: Khronos; 0
// ; Bound: 32
// ; Schema: 0
//                OpCapability Shader
//                OpCapability StorageBuffer16BitAccess
//                OpCapability PhysicalStorageBufferAddresses
//                OpExtension "SPV_KHR_16bit_storage"
//                OpExtension "SPV_KHR_physical_storage_buffer"
//                OpExtension "SPV_KHR_storage_buffer_storage_class"
//                OpMemoryModel PhysicalStorageBuffer64 GLSL450
//                OpEntryPoint GLCompute %1 "main"
//                OpExecutionMode %1 LocalSize 1 1 1
//                OpDecorate %_struct_7 Block
//                OpMemberDecorate %_struct_7 0 Offset 0
//                OpMemberDecorate %_struct_7 1 Coherent
//                OpMemberDecorate %_struct_7 1 Offset 8
//                OpDecorate %_struct_9 Block
//                OpMemberDecorate %_struct_9 0 Offset 0
//                OpDecorate %11 Binding 0
//                OpDecorate %11 DescriptorSet 0
//                OpDecorate %23 Aliased
//                OpDecorate %26 AliasedPointer
//        %void = OpTypeVoid
//           %3 = OpTypeFunction %void
//                OpTypeForwardPointer %_ptr_PhysicalStorageBuffer__struct_9 PhysicalStorageBuffer
//       %float = OpTypeFloat 32
//   %_struct_7 = OpTypeStruct %_ptr_PhysicalStorageBuffer__struct_9 %float
//        %half = OpTypeFloat 16
//   %_struct_9 = OpTypeStruct %half
// %_ptr_PhysicalStorageBuffer__struct_9 = OpTypePointer PhysicalStorageBuffer %_struct_9
// %_ptr_StorageBuffer__struct_7 = OpTypePointer StorageBuffer %_struct_7
//          %11 = OpVariable %_ptr_StorageBuffer__struct_7 StorageBuffer
//         %int = OpTypeInt 32 1
//       %int_1 = OpConstant %int 1
//       %int_0 = OpConstant %int 0
// %_ptr_StorageBuffer__ptr_PhysicalStorageBuffer__struct_9 = OpTypePointer StorageBuffer %_ptr_PhysicalStorageBuffer__struct_9
// %_ptr_StorageBuffer_float = OpTypePointer StorageBuffer %float
//          %22 = OpTypeFunction %float %_ptr_PhysicalStorageBuffer__struct_9
// %_ptr_Function__ptr_PhysicalStorageBuffer__struct_9 = OpTypePointer Function %_ptr_PhysicalStorageBuffer__struct_9
// %_ptr_PhysicalStorageBuffer_half = OpTypePointer PhysicalStorageBuffer %half
//           %1 = OpFunction %void None %3
//           %4 = OpLabel
//          %16 = OpAccessChain %_ptr_StorageBuffer__ptr_PhysicalStorageBuffer__struct_9 %11 %int_0
//          %17 = OpLoad %_ptr_PhysicalStorageBuffer__struct_9 %16
//          %19 = OpFunctionCall %float %18 %17
//          %21 = OpAccessChain %_ptr_StorageBuffer_float %11 %int_1
//                OpStore %21 %19
//                OpReturn
//                OpFunctionEnd
//          %18 = OpFunction %float None %22
//          %23 = OpFunctionParameter %_ptr_PhysicalStorageBuffer__struct_9
//          %24 = OpLabel
//          %26 = OpVariable %_ptr_Function__ptr_PhysicalStorageBuffer__struct_9 Function
//                OpStore %26 %23
//          %27 = OpLoad %_ptr_PhysicalStorageBuffer__struct_9 %26
//          %29 = OpAccessChain %_ptr_PhysicalStorageBuffer_half %27 %int_0
//          %30 = OpLoad %half %29 Aligned 16
//          %31 = OpFConvert %float %30
//                OpReturnValue %31
//                OpFunctionEnd
