// RUN: compile -O -o - --emit c
// RUN: compile --stage comp -O -o - --emit assembly
#version 450
#pragma shader_stage(vertex)
void main() {}

// EXPECT:
// #pragma once
// #include <stdint.h>
//
// static const uint32_t stage_glsl[] = {
//     0x07230203, 0x00010500, 0x00000000, 0x00000005, 0x00000000, 0x00020011, 0x00000001, 0x0003000e,
//     0x00000000, 0x00000001, 0x0005000f, 0x00000000, 0x00000001, 0x6e69616d, 0x00000000, 0x00020013,
//     0x00000002, 0x00030021, 0x00000003, 0x00000002, 0x00050036, 0x00000002, 0x00000001, 0x00000000,
//     0x00000003, 0x000200f8, 0x00000004, 0x000100fd, 0x00010038,
// };
// ; SPIR-V
// ; Version: 1.5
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
