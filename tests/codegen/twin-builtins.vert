// RUN: compile -O -o - --emit assembly
// Two names for one built-in share its variable, though their types differ.
#version 450
#extension GL_EXT_multiview : require
#extension GL_OVR_multiview : require
layout(location = 0) out int view;
void main() { view = int(gl_ViewID_OVR) + gl_ViewIndex; }

// EXPECT:
// ; SPIR-V
// ; Version: 1.5
// ; Generator: Khronos; 0
// ; Bound: 16
// ; Schema: 0
//                OpCapability Shader
//                OpCapability MultiView
//                OpMemoryModel Logical GLSL450
//                OpEntryPoint Vertex %1 "main" %7 %10
//                OpDecorate %7 Location 0
//                OpDecorate %10 BuiltIn ViewIndex
//        %void = OpTypeVoid
//           %3 = OpTypeFunction %void
//         %int = OpTypeInt 32 1
// %_ptr_Output_int = OpTypePointer Output %int
//           %7 = OpVariable %_ptr_Output_int Output
//        %uint = OpTypeInt 32 0
// %_ptr_Input_uint = OpTypePointer Input %uint
//          %10 = OpVariable %_ptr_Input_uint Input
//           %1 = OpFunction %void None %3
//           %4 = OpLabel
//          %11 = OpLoad %uint %10
//          %12 = OpBitcast %int %11
//          %13 = OpLoad %uint %10
//          %14 = OpBitcast %int %13
//          %15 = OpIAdd %int %12 %14
//                OpStore %7 %15
//                OpReturn
//                OpFunctionEnd
