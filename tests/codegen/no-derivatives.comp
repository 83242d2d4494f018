// Without a derivative group, derivatives are zero. A microscaling float becomes an integer by way
// of `float`.
// RUN: glslc -O -S -o -
#version 450
#extension GL_NV_compute_shader_derivatives : require
#extension GL_EXT_float_ue8m0 : require
layout(binding = 0) uniform sampler2D image;
shared float x;

void main() {
    floatue8m0_t scale;
    x = dFdx(x) + textureQueryLod(image, vec2(x++)).x + int(scale);
}

// EXPECT:
// ; SPIR-V
// ; Version: 1.0
// ; Generator: Khronos; 0
// ; Bound: 31
// ; Schema: 0
//                OpCapability Shader
//                OpCapability Float8UnsignedE8M0EXT
//                OpExtension "SPV_EXT_ocp_microscaling_types"
//                OpMemoryModel Logical GLSL450
//                OpEntryPoint GLCompute %1 "main"
//                OpExecutionMode %1 LocalSize 1 1 1
//                OpDecorate %13 Binding 0
//                OpDecorate %13 DescriptorSet 0
//        %void = OpTypeVoid
//           %3 = OpTypeFunction %void
//       %float = OpTypeFloat 32
// %_ptr_Workgroup_float = OpTypePointer Workgroup %float
//           %7 = OpVariable %_ptr_Workgroup_float Workgroup
//     %float_0 = OpConstant %float 0
//          %10 = OpTypeImage %float 2D 0 0 0 1 Unknown
//          %11 = OpTypeSampledImage %10
// %_ptr_UniformConstant_11 = OpTypePointer UniformConstant %11
//          %13 = OpVariable %_ptr_UniformConstant_11 UniformConstant
//     %float_1 = OpConstant %float 1
//     %v2float = OpTypeVector %float 2
//          %19 = OpConstantNull %v2float
//     %fp8e8m0 = OpTypeFloat 8 Float8UnsignedE8M0EXT
// %_ptr_Function_fp8e8m0 = OpTypePointer Function %fp8e8m0
//         %int = OpTypeInt 32 1
//           %1 = OpFunction %void None %3
//           %4 = OpLabel
//          %24 = OpVariable %_ptr_Function_fp8e8m0 Function
//          %15 = OpLoad %float %7
//          %16 = OpFAdd %float %15 %float_1
//                OpStore %7 %16
//          %20 = OpCompositeExtract %float %19 0
//          %21 = OpFAdd %float %float_0 %20
//          %25 = OpLoad %fp8e8m0 %24
//          %26 = OpFConvert %float %25
//          %28 = OpConvertFToS %int %26
//          %29 = OpConvertSToF %float %28
//          %30 = OpFAdd %float %21 %29
//                OpStore %7 %30
//                OpReturn
//                OpFunctionEnd
