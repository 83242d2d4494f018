// RUN: compile -O --target-env vulkan1.0 -o - --emit assembly
// Loading and converting a 16-bit number needs no capability for arithmetic on it.
#version 450
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) buffer Numbers { float wide; float16_t narrow; };
void main() { wide = float(narrow); }

// EXPECT:
// ; SPIR-V
// ; Version: 1.0
// ; Generator: Khronos; 0
// ; Bound: 19
// ; Schema: 0
//                OpCapability Shader
//                OpCapability StorageBuffer16BitAccess
//                OpExtension "SPV_KHR_16bit_storage"
//                OpMemoryModel Logical GLSL450
//                OpEntryPoint GLCompute %1 "main"
//                OpExecutionMode %1 LocalSize 1 1 1
//                OpDecorate %_struct_7 BufferBlock
//                OpMemberDecorate %_struct_7 0 Offset 0
//                OpMemberDecorate %_struct_7 1 Offset 4
//                OpDecorate %9 Binding 0
//                OpDecorate %9 DescriptorSet 0
//        %void = OpTypeVoid
//           %3 = OpTypeFunction %void
//       %float = OpTypeFloat 32
//        %half = OpTypeFloat 16
//   %_struct_7 = OpTypeStruct %float %half
// %_ptr_Uniform__struct_7 = OpTypePointer Uniform %_struct_7
//           %9 = OpVariable %_ptr_Uniform__struct_7 Uniform
//         %int = OpTypeInt 32 1
//       %int_0 = OpConstant %int 0
//       %int_1 = OpConstant %int 1
// %_ptr_Uniform_half = OpTypePointer Uniform %half
// %_ptr_Uniform_float = OpTypePointer Uniform %float
//           %1 = OpFunction %void None %3
//           %4 = OpLabel
//          %14 = OpAccessChain %_ptr_Uniform_half %9 %int_1
//          %15 = OpLoad %half %14
//          %16 = OpFConvert %float %15
//          %18 = OpAccessChain %_ptr_Uniform_float %9 %int_0
//                OpStore %18 %16
//                OpReturn
//                OpFunctionEnd
