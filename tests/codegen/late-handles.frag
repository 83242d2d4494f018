// A handle is loaded in the block that uses it, though a later argument starts new blocks.
// RUN: glslc -O -S -o -
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform texture2D textures[4];
layout(binding = 1) uniform sampler state;
layout(binding = 2, r32f) uniform writeonly image2D target;
layout(location = 0) in float place;
layout(location = 1) flat in int layer;

void main() {
    // Nor is the conversion speculated, as it is undefined for a large float.
    imageStore(target, ivec2(0),
        texture(nonuniformEXT(sampler2D(textures[layer], state)), vec2(place < 9 ? int(place) : 0)));
}

// EXPECT:
// ; SPIR-V
// ; Version: 1.0
// ; Generator: Khronos; 0
// ; Bound: 49
// ; Schema: 0
//                OpCapability Shader
//                OpCapability ShaderNonUniform
//                OpExtension "SPV_EXT_descriptor_indexing"
//                OpMemoryModel Logical GLSL450
//                OpEntryPoint Fragment %1 "main" %20 %26
//                OpExecutionMode %1 OriginUpperLeft
//                OpDecorate %8 NonReadable
//                OpDecorate %8 Binding 2
//                OpDecorate %8 DescriptorSet 0
//                OpDecorate %18 Binding 0
//                OpDecorate %18 DescriptorSet 0
//                OpDecorate %20 Flat
//                OpDecorate %20 Location 1
//                OpDecorate %24 Binding 1
//                OpDecorate %24 DescriptorSet 0
//                OpDecorate %26 Location 0
//                OpDecorate %41 NonUniform
//                OpDecorate %42 NonUniform
//                OpDecorate %43 NonUniform
//                OpDecorate %45 NonUniform
//        %void = OpTypeVoid
//           %3 = OpTypeFunction %void
//       %float = OpTypeFloat 32
//           %6 = OpTypeImage %float 2D 0 0 0 2 R32f
// %_ptr_UniformConstant_6 = OpTypePointer UniformConstant %6
//           %8 = OpVariable %_ptr_UniformConstant_6 UniformConstant
//         %int = OpTypeInt 32 1
//       %int_0 = OpConstant %int 0
//       %v2int = OpTypeVector %int 2
//          %12 = OpConstantComposite %v2int %int_0 %int_0
//          %13 = OpTypeImage %float 2D 0 0 0 1 Unknown
//        %uint = OpTypeInt 32 0
//      %uint_4 = OpConstant %uint 4
// %_arr_13_uint_4 = OpTypeArray %13 %uint_4
// %_ptr_UniformConstant__arr_13_uint_4 = OpTypePointer UniformConstant %_arr_13_uint_4
//          %18 = OpVariable %_ptr_UniformConstant__arr_13_uint_4 UniformConstant
// %_ptr_Input_int = OpTypePointer Input %int
//          %20 = OpVariable %_ptr_Input_int Input
//          %22 = OpTypeSampler
// %_ptr_UniformConstant_22 = OpTypePointer UniformConstant %22
//          %24 = OpVariable %_ptr_UniformConstant_22 UniformConstant
// %_ptr_Input_float = OpTypePointer Input %float
//          %26 = OpVariable %_ptr_Input_float Input
//     %float_9 = OpConstant %float 9
//        %bool = OpTypeBool
//     %v2float = OpTypeVector %float 2
// %_ptr_UniformConstant_13 = OpTypePointer UniformConstant %13
//          %44 = OpTypeSampledImage %13
//     %v4float = OpTypeVector %float 4
//           %1 = OpFunction %void None %3
//           %4 = OpLabel
//          %21 = OpLoad %int %20
//          %27 = OpLoad %float %26
//          %30 = OpFOrdLessThan %bool %27 %float_9
//                OpSelectionMerge %33 None
//                OpBranchConditional %30 %31 %32
//          %31 = OpLabel
//          %34 = OpLoad %float %26
//          %35 = OpConvertFToS %int %34
//                OpBranch %33
//          %32 = OpLabel
//                OpBranch %33
//          %33 = OpLabel
//          %36 = OpPhi %int %35 %31 %int_0 %32
//          %37 = OpConvertSToF %float %36
//          %39 = OpCompositeConstruct %v2float %37 %37
//          %41 = OpAccessChain %_ptr_UniformConstant_13 %18 %21
//          %42 = OpLoad %13 %41
//          %43 = OpLoad %22 %24
//          %45 = OpSampledImage %44 %42 %43
//          %47 = OpImageSampleImplicitLod %v4float %45 %39
//          %48 = OpLoad %6 %8
//                OpImageWrite %48 %12 %47
//                OpReturn
//                OpFunctionEnd
