// A shader that only reads the depth does not replace it. A decoration is given once.
// RUN: glslc -w -O -S -o -
#version 450
#extension GL_EXT_spirv_intrinsics : require
layout(location = 0) spirv_decorate(0) out mediump float colour;
void main() { colour = gl_FragDepth; }

// EXPECT:
// ; SPIR-V
// ; Version: 1.0
// ; Generator: Khronos; 0
// ; Bound: 10
// ; Schema: 0
//                OpCapability Shader
//                OpMemoryModel Logical GLSL450
//                OpEntryPoint Fragment %1 "main" %7 %gl_FragDepth
//                OpExecutionMode %1 OriginUpperLeft
//                OpDecorate %7 RelaxedPrecision
//                OpDecorate %7 Location 0
//                OpDecorate %gl_FragDepth BuiltIn FragDepth
//        %void = OpTypeVoid
//           %3 = OpTypeFunction %void
//       %float = OpTypeFloat 32
// %_ptr_Output_float = OpTypePointer Output %float
//           %7 = OpVariable %_ptr_Output_float Output
// %gl_FragDepth = OpVariable %_ptr_Output_float Output
//           %9 = OpUndef %float
//           %1 = OpFunction %void None %3
//           %4 = OpLabel
//                OpStore %7 %9
//                OpReturn
//                OpFunctionEnd
