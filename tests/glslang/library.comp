// RUN: glslang -V --quiet --no-link -H -o /dev/null
#version 450
float theirs(float x);
float ours(float x) { return theirs(x); }

// EXPECT:
// ; SPIR-V
// ; Version: 1.0
// ; Generator: Khronos; 0
// ; Bound: 9
// ; Schema: 0
//                OpCapability Shader
//                OpCapability Linkage
//                OpMemoryModel Logical GLSL450
//                OpSource GLSL 450
//                OpName %ours "ours"
//                OpName %x "x"
//                OpName %theirs "theirs"
//                OpDecorate %ours LinkageAttributes "ours" Export
//                OpDecorate %theirs LinkageAttributes "theirs" Import
//       %float = OpTypeFloat 32
//           %3 = OpTypeFunction %float %float
//      %theirs = OpFunction %float None %3
//           %8 = OpFunctionParameter %float
//                OpFunctionEnd
//        %ours = OpFunction %float None %3
//           %x = OpFunctionParameter %float
//           %5 = OpLabel
//           %7 = OpFunctionCall %float %theirs %x
//                OpReturnValue %7
//                OpFunctionEnd
