// RUN: glslc -O -S -o -
#version 450
shared float x;
void main() {
    precise float exact = fma(x, x, x * 3);
    x = exact + 1;
}

// EXPECT:
// ; SPIR-V
// ; Version: 1.0
// ; Generator: Khronos; 0
// ; Bound: 17
// ; Schema: 0
//                OpCapability Shader
//          %13 = OpExtInstImport "GLSL.std.450"
//                OpMemoryModel Logical GLSL450
//                OpEntryPoint GLCompute %1 "main"
//                OpExecutionMode %1 LocalSize 1 1 1
//                OpDecorate %12 NoContraction
//                OpDecorate %14 NoContraction
//                OpDecorate %16 NoContraction
//        %void = OpTypeVoid
//           %3 = OpTypeFunction %void
//       %float = OpTypeFloat 32
// %_ptr_Workgroup_float = OpTypePointer Workgroup %float
//           %7 = OpVariable %_ptr_Workgroup_float Workgroup
//     %float_3 = OpConstant %float 3
//     %float_1 = OpConstant %float 1
//           %1 = OpFunction %void None %3
//           %4 = OpLabel
//           %8 = OpLoad %float %7
//           %9 = OpLoad %float %7
//          %10 = OpLoad %float %7
//          %12 = OpFMul %float %10 %float_3
//          %14 = OpExtInst %float %13 Fma %8 %9 %12
//          %16 = OpFAdd %float %14 %float_1
//                OpStore %7 %16
//                OpReturn
//                OpFunctionEnd
