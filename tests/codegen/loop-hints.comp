// RUN: compile -O -o - --emit assembly
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(constant_id = 0) const int TIMES = 2;
void main() {
    [[unroll]] for (int i = 0; i < TIMES * 2; ++i) {}
}

// EXPECT:
// ; SPIR-V
// ; Version: 1.5
// ; Generator: Khronos; 0
// ; Bound: 24
// ; Schema: 0
//                OpCapability Shader
//                OpMemoryModel Logical GLSL450
//                OpEntryPoint GLCompute %1 "main"
//                OpExecutionMode %1 LocalSize 1 1 1
//                OpDecorate %6 SpecId 0
//        %void = OpTypeVoid
//           %3 = OpTypeFunction %void
//         %int = OpTypeInt 32 1
//           %6 = OpSpecConstant %int 2
// %_ptr_Function_int = OpTypePointer Function %int
//       %int_0 = OpConstant %int 0
//       %int_2 = OpConstant %int 2
//          %17 = OpSpecConstantOp %int IMul %6 %int_2
//        %bool = OpTypeBool
//       %int_1 = OpConstant %int 1
//           %1 = OpFunction %void None %3
//           %4 = OpLabel
//           %8 = OpVariable %_ptr_Function_int Function
//                OpStore %8 %int_0
//                OpBranch %10
//          %10 = OpLabel
//                OpLoopMerge %13 %12 Unroll
//                OpBranch %11
//          %11 = OpLabel
//          %14 = OpLoad %int %8
//          %19 = OpSLessThan %bool %14 %17
//                OpBranchConditional %19 %20 %13
//          %20 = OpLabel
//                OpBranch %12
//          %12 = OpLabel
//          %22 = OpLoad %int %8
//          %23 = OpIAdd %int %22 %int_1
//                OpStore %8 %23
//                OpBranch %10
//          %13 = OpLabel
//                OpReturn
//                OpFunctionEnd
