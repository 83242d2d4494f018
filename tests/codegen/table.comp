// RUN: compile -O -o - --emit assembly
// One variable holds the table for both reads, and -O drops `dead` and the names.
#version 450
const uint SQUARES[4] = uint[](0u, 1u, 4u, 9u);
layout(binding = 0) buffer Numbers { uint first, second; };
void main() {
    uint dead = first * 3u;
    dead += 1u;
    first = SQUARES[first] + SQUARES[second];
}

// EXPECT:
// ; SPIR-V
// ; Version: 1.5
// ; Generator: Khronos; 0
// ; Bound: 40
// ; Schema: 0
//                OpCapability Shader
//                OpMemoryModel Logical GLSL450
//                OpEntryPoint GLCompute %1 "main" %10 %29
//                OpExecutionMode %1 LocalSize 1 1 1
//                OpDecorate %_struct_8 Block
//                OpMemberDecorate %_struct_8 0 Offset 0
//                OpMemberDecorate %_struct_8 1 Offset 4
//                OpDecorate %10 Binding 0
//                OpDecorate %10 DescriptorSet 0
//                OpDecorate %29 NonWritable
//        %void = OpTypeVoid
//           %3 = OpTypeFunction %void
//        %uint = OpTypeInt 32 0
//   %_struct_8 = OpTypeStruct %uint %uint
// %_ptr_StorageBuffer__struct_8 = OpTypePointer StorageBuffer %_struct_8
//          %10 = OpVariable %_ptr_StorageBuffer__struct_8 StorageBuffer
//         %int = OpTypeInt 32 1
//       %int_0 = OpConstant %int 0
// %_ptr_StorageBuffer_uint = OpTypePointer StorageBuffer %uint
//      %uint_1 = OpConstant %uint 1
//      %uint_0 = OpConstant %uint 0
//      %uint_4 = OpConstant %uint 4
//      %uint_9 = OpConstant %uint 9
// %_arr_uint_uint_4 = OpTypeArray %uint %uint_4
//          %25 = OpConstantComposite %_arr_uint_uint_4 %uint_0 %uint_1 %uint_4 %uint_9
// %_ptr_Private__arr_uint_uint_4 = OpTypePointer Private %_arr_uint_uint_4
//          %29 = OpVariable %_ptr_Private__arr_uint_uint_4 Private %25
// %_ptr_Private_uint = OpTypePointer Private %uint
//       %int_1 = OpConstant %int 1
//           %1 = OpFunction %void None %3
//           %4 = OpLabel
//          %26 = OpAccessChain %_ptr_StorageBuffer_uint %10 %int_0
//          %27 = OpLoad %uint %26
//          %31 = OpAccessChain %_ptr_Private_uint %29 %27
//          %32 = OpLoad %uint %31
//          %34 = OpAccessChain %_ptr_StorageBuffer_uint %10 %int_1
//          %35 = OpLoad %uint %34
//          %36 = OpAccessChain %_ptr_Private_uint %29 %35
//          %37 = OpLoad %uint %36
//          %38 = OpIAdd %uint %32 %37
//          %39 = OpAccessChain %_ptr_StorageBuffer_uint %10 %int_0
//                OpStore %39 %38
//                OpReturn
//                OpFunctionEnd
