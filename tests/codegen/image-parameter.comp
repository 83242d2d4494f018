// RUN: compile -O -o - --emit assembly
// The format is part of an image's type, so `clear` exists once for each.
#version 450
layout(binding = 0, rgba8) uniform writeonly image2D colours;
layout(binding = 1, r32f) uniform writeonly image2D depths;
void clear(writeonly image2D image) { imageStore(image, ivec2(0), vec4(0)); }
void main() { clear(colours); clear(depths); }

// EXPECT:
// ; SPIR-V
// ; Version: 1.5
// ; Generator: Khronos; 0
// ; Bound: 31
// ; Schema: 0
//                OpCapability Shader
//                OpMemoryModel Logical GLSL450
//                OpEntryPoint GLCompute %1 "main" %8 %13
//                OpExecutionMode %1 LocalSize 1 1 1
//                OpDecorate %8 NonReadable
//                OpDecorate %8 Binding 0
//                OpDecorate %8 DescriptorSet 0
//                OpDecorate %13 NonReadable
//                OpDecorate %13 Binding 1
//                OpDecorate %13 DescriptorSet 0
//                OpDecorate %17 NonReadable
//                OpDecorate %28 NonReadable
//        %void = OpTypeVoid
//           %3 = OpTypeFunction %void
//       %float = OpTypeFloat 32
//           %6 = OpTypeImage %float 2D 0 0 0 2 Rgba8
// %_ptr_UniformConstant_6 = OpTypePointer UniformConstant %6
//           %8 = OpVariable %_ptr_UniformConstant_6 UniformConstant
//          %11 = OpTypeImage %float 2D 0 0 0 2 R32f
// %_ptr_UniformConstant_11 = OpTypePointer UniformConstant %11
//          %13 = OpVariable %_ptr_UniformConstant_11 UniformConstant
//          %16 = OpTypeFunction %void %_ptr_UniformConstant_6
//         %int = OpTypeInt 32 1
//       %int_0 = OpConstant %int 0
//       %v2int = OpTypeVector %int 2
//          %22 = OpConstantComposite %v2int %int_0 %int_0
//     %float_0 = OpConstant %float 0
//     %v4float = OpTypeVector %float 4
//          %25 = OpConstantComposite %v4float %float_0 %float_0 %float_0 %float_0
//          %27 = OpTypeFunction %void %_ptr_UniformConstant_11
//           %1 = OpFunction %void None %3
//           %4 = OpLabel
//          %10 = OpFunctionCall %void %9 %8
//          %15 = OpFunctionCall %void %14 %13
//                OpReturn
//                OpFunctionEnd
//           %9 = OpFunction %void None %16
//          %17 = OpFunctionParameter %_ptr_UniformConstant_6
//          %18 = OpLabel
//          %26 = OpLoad %6 %17
//                OpImageWrite %26 %22 %25
//                OpReturn
//                OpFunctionEnd
//          %14 = OpFunction %void None %27
//          %28 = OpFunctionParameter %_ptr_UniformConstant_11
//          %29 = OpLabel
//          %30 = OpLoad %11 %28
//                OpImageWrite %30 %22 %25
//                OpReturn
//                OpFunctionEnd
