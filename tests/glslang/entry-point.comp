// RUN: glslang -V --quiet -g -g0 -H -o /dev/null -e renamed --sep other
// RUN: glslang -V --quiet -g0 -H -o /dev/null -e renamed --nsf --rsb comp t0 1 2 s0 1 3
#version 450
void other() { barrier(); }
void main() {}

// EXPECT:
// ; SPIR-V
// ; Version: 1.0
// ; Generator: Khronos; 0
// ; Bound: 8
// ; Schema: 0
//                OpCapability Shader
//                OpMemoryModel Logical GLSL450
//                OpEntryPoint GLCompute %1 "renamed"
//                OpExecutionMode %1 LocalSize 1 1 1
//        %void = OpTypeVoid
//           %3 = OpTypeFunction %void
//        %uint = OpTypeInt 32 0
//      %uint_2 = OpConstant %uint 2
//    %uint_264 = OpConstant %uint 264
//           %1 = OpFunction %void None %3
//           %4 = OpLabel
//                OpControlBarrier %uint_2 %uint_2 %uint_264
//                OpReturn
//                OpFunctionEnd
// ERROR: in GLSL, the source entry point should be `main`
// ; SPIR-V
// ; Version: 1.0
// ; Generator: Khronos; 0
// ; Bound: 5
// ; Schema: 0
//                OpCapability Shader
//                OpMemoryModel Logical GLSL450
//                OpEntryPoint GLCompute %1 "main"
//                OpExecutionMode %1 LocalSize 1 1 1
//        %void = OpTypeVoid
//           %3 = OpTypeFunction %void
//           %1 = OpFunction %void None %3
//           %4 = OpLabel
//                OpReturn
//                OpFunctionEnd
