// The last of the -g flags counts.
// RUN: glslang -V --quiet -g -gVS -gV -H -o %t/a.spv
#version 450
void main() {}

// EXPECT:
// ; SPIR-V
// ; Version: 1.0
// ; Generator: Khronos; 0
// ; Bound: 24
// ; Schema: 0
//                OpCapability Shader
//                OpExtension "SPV_KHR_non_semantic_info"
//           %2 = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
//                OpMemoryModel Logical GLSL450
//                OpEntryPoint GLCompute %main "main"
//                OpExecutionMode %main LocalSize 1 1 1
//                OpSource GLSL 450
//           %1 = OpString "debug-flags.comp"
//          %15 = OpString "main"
//          %18 = OpString "spirula"
//          %19 = OpString ""
//                OpName %main "main"
//        %void = OpTypeVoid
//           %4 = OpExtInst %void %2 DebugSource %1
//        %uint = OpTypeInt 32 0
//    %uint_100 = OpConstant %uint 100
//      %uint_4 = OpConstant %uint 4
//      %uint_2 = OpConstant %uint 2
//           %9 = OpExtInst %void %2 DebugCompilationUnit %uint_100 %uint_4 %4 %uint_2
//          %11 = OpTypeFunction %void
//      %uint_3 = OpConstant %uint 3
//          %14 = OpExtInst %void %2 DebugTypeFunction %uint_3 %void
//      %uint_0 = OpConstant %uint 0
//          %17 = OpExtInst %void %2 DebugFunction %15 %14 %4 %uint_4 %uint_0 %9 %15 %uint_3 %uint_4
//          %20 = OpExtInst %void %2 DebugEntryPoint %17 %9 %18 %19
//        %main = OpFunction %void None %11
//          %12 = OpLabel
//          %21 = OpExtInst %void %2 DebugScope %17
//          %22 = OpExtInst %void %2 DebugLine %4 %uint_4 %uint_4 %uint_0 %uint_0
//          %23 = OpExtInst %void %2 DebugFunctionDefinition %17 %main
//                OpReturn
//                OpFunctionEnd
