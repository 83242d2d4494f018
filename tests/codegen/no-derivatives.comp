// Without a derivative group, the level of detail is zero. A microscaling float becomes an integer
// by way of `float`.
// RUN: glslc -O -S -o -
#version 450
#extension GL_NV_compute_shader_derivatives : require
#extension GL_EXT_float_ue8m0 : require
layout(binding = 0) uniform sampler2D image;
shared float x;

void main() {
    floatue8m0_t scale;
    x = textureQueryLod(image, vec2(x++)).x + int(scale);
}

// EXPECT:
// ; SPIR-V
// ; Version: 1.0
// ; Generator: Khronos; 0
// ; Bound: 28
// ; Schema: 0
//                OpCapability Shader
//                OpCapability Float8UnsignedE8M0EXT
//                OpExtension "SPV_EXT_ocp_microscaling_types"
//                OpMemoryModel Logical GLSL450
//                OpEntryPoint GLCompute %1 "main"
//                OpExecutionMode %1 LocalSize 1 1 1
//                OpDecorate %11 Binding 0
//                OpDecorate %11 DescriptorSet 0
//        %void = OpTypeVoid
//           %3 = OpTypeFunction %void
//       %float = OpTypeFloat 32
// %_ptr_Workgroup_float = OpTypePointer Workgroup %float
//           %7 = OpVariable %_ptr_Workgroup_float Workgroup
//           %8 = OpTypeImage %float 2D 0 0 0 1 Unknown
//           %9 = OpTypeSampledImage %8
// %_ptr_UniformConstant_9 = OpTypePointer UniformConstant %9
//          %11 = OpVariable %_ptr_UniformConstant_9 UniformConstant
//     %float_1 = OpConstant %float 1
//     %v2float = OpTypeVector %float 2
//          %17 = OpConstantNull %v2float
//     %fp8e8m0 = OpTypeFloat 8 Float8UnsignedE8M0EXT
// %_ptr_Function_fp8e8m0 = OpTypePointer Function %fp8e8m0
//         %int = OpTypeInt 32 1
//           %1 = OpFunction %void None %3
//           %4 = OpLabel
//          %21 = OpVariable %_ptr_Function_fp8e8m0 Function
//          %13 = OpLoad %float %7
//          %14 = OpFAdd %float %13 %float_1
//                OpStore %7 %14
//          %18 = OpCompositeExtract %float %17 0
//          %22 = OpLoad %fp8e8m0 %21
//          %23 = OpFConvert %float %22
//          %25 = OpConvertFToS %int %23
//          %26 = OpConvertSToF %float %25
//          %27 = OpFAdd %float %18 %26
//                OpStore %7 %27
//                OpReturn
//                OpFunctionEnd
