// RUN: compile -O -o - --emit assembly
#version 450
precision highp int;
layout(location = 0) in mediump float depth;
struct Sample { precise float depth; };
invariant gl_Position;
void main() {
    Sample exact = Sample(depth * depth + 1.0);
    gl_Position = vec4(exact.depth);
}

// EXPECT:
// ; SPIR-V
// ; Version: 1.5
// ; Generator: Khronos; 0
// ; Bound: 28
// ; Schema: 0
//                OpCapability Shader
//                OpMemoryModel Logical GLSL450
//                OpEntryPoint Vertex %1 "main" %7 %21
//                OpDecorate %7 RelaxedPrecision
//                OpDecorate %7 Location 0
//                OpDecorate %8 RelaxedPrecision
//                OpDecorate %9 RelaxedPrecision
//                OpDecorate %10 NoContraction
//                OpDecorate %10 RelaxedPrecision
//                OpDecorate %12 NoContraction
//                OpDecorate %12 RelaxedPrecision
//                OpDecorate %_struct_19 Block
//                OpMemberDecorate %_struct_19 0 Invariant
//                OpMemberDecorate %_struct_19 0 BuiltIn Position
//                OpMemberDecorate %_struct_19 1 BuiltIn PointSize
//                OpMemberDecorate %_struct_19 2 BuiltIn ClipDistance
//                OpMemberDecorate %_struct_19 3 BuiltIn CullDistance
//        %void = OpTypeVoid
//           %3 = OpTypeFunction %void
//       %float = OpTypeFloat 32
// %_ptr_Input_float = OpTypePointer Input %float
//           %7 = OpVariable %_ptr_Input_float Input
//     %float_1 = OpConstant %float 1
//  %_struct_13 = OpTypeStruct %float
//     %v4float = OpTypeVector %float 4
//        %uint = OpTypeInt 32 0
//      %uint_1 = OpConstant %uint 1
// %_arr_float_uint_1 = OpTypeArray %float %uint_1
//  %_struct_19 = OpTypeStruct %v4float %float %_arr_float_uint_1 %_arr_float_uint_1
// %_ptr_Output__struct_19 = OpTypePointer Output %_struct_19
//          %21 = OpVariable %_ptr_Output__struct_19 Output
//         %int = OpTypeInt 32 1
//       %int_0 = OpConstant %int 0
// %_ptr_Output_v4float = OpTypePointer Output %v4float
//           %1 = OpFunction %void None %3
//           %4 = OpLabel
//           %8 = OpLoad %float %7
//           %9 = OpLoad %float %7
//          %10 = OpFMul %float %8 %9
//          %12 = OpFAdd %float %10 %float_1
//          %14 = OpCompositeConstruct %_struct_13 %12
//          %24 = OpCompositeExtract %float %14 0
//          %25 = OpCompositeConstruct %v4float %24 %24 %24 %24
//          %27 = OpAccessChain %_ptr_Output_v4float %21 %int_0
//                OpStore %27 %25
//                OpReturn
//                OpFunctionEnd
