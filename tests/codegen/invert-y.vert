// RUN: glslc -O -finvert-y -S -o -
#version 450
layout(location = 0) in vec4 position;
void main() { gl_Position = position; }

// EXPECT:
// ; SPIR-V
// ; Version: 1.0
// ; Generator: Khronos; 0
// ; Bound: 23
// ; Schema: 0
//                OpCapability Shader
//                OpMemoryModel Logical GLSL450
//                OpEntryPoint Vertex %1 "main" %12 %16
//                OpDecorate %_struct_10 Block
//                OpMemberDecorate %_struct_10 0 BuiltIn Position
//                OpMemberDecorate %_struct_10 1 BuiltIn PointSize
//                OpMemberDecorate %_struct_10 2 BuiltIn ClipDistance
//                OpMemberDecorate %_struct_10 3 BuiltIn CullDistance
//                OpDecorate %16 Location 0
//        %void = OpTypeVoid
//           %3 = OpTypeFunction %void
//       %float = OpTypeFloat 32
//     %v4float = OpTypeVector %float 4
//        %uint = OpTypeInt 32 0
//      %uint_1 = OpConstant %uint 1
// %_arr_float_uint_1 = OpTypeArray %float %uint_1
//  %_struct_10 = OpTypeStruct %v4float %float %_arr_float_uint_1 %_arr_float_uint_1
// %_ptr_Output__struct_10 = OpTypePointer Output %_struct_10
//          %12 = OpVariable %_ptr_Output__struct_10 Output
//         %int = OpTypeInt 32 1
//       %int_0 = OpConstant %int 0
// %_ptr_Input_v4float = OpTypePointer Input %v4float
//          %16 = OpVariable %_ptr_Input_v4float Input
// %_ptr_Output_v4float = OpTypePointer Output %v4float
//           %1 = OpFunction %void None %3
//           %4 = OpLabel
//          %17 = OpLoad %v4float %16
//          %18 = OpCompositeExtract %float %17 1
//          %19 = OpFNegate %float %18
//          %20 = OpCompositeInsert %v4float %19 %17 1
//          %22 = OpAccessChain %_ptr_Output_v4float %12 %int_0
//                OpStore %22 %20
//                OpReturn
//                OpFunctionEnd
