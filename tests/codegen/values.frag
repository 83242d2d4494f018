// RUN: compile -o - --emit assembly
// Locals that are written once need no memory, and `unused` leaves nothing behind.
#version 450
layout(location = 0) in vec2 place;
layout(location = 1) in float declared;
layout(location = 0) out vec4 colour;
double unused(double x) { return x; }
void halve(inout float x) { x *= 0.5; }
void main() {
    float square = place.x * place.x;
    float shade = square;
    halve(shade);
    colour = vec4(place, shade, square > 0.5 ? 1.0 : 0.0);
}

// EXPECT:
// ; SPIR-V
// ; Version: 1.5
// ; Generator: Khronos; 0
// ; Bound: 39
// ; Schema: 0
//                OpCapability Shader
//                OpMemoryModel Logical GLSL450
//                OpEntryPoint Fragment %main "main" %place %colour %declared
//                OpExecutionMode %main OriginUpperLeft
//                OpSource GLSL 450
//                OpName %main "main"
//                OpName %place "place"
//                OpName %square "square"
//                OpName %shade "shade"
//                OpName %colour "colour"
//                OpName %halve "halve"
//                OpName %x "x"
//                OpName %declared "declared"
//                OpDecorate %place Location 0
//                OpDecorate %colour Location 0
//                OpDecorate %declared Location 1
//        %void = OpTypeVoid
//           %3 = OpTypeFunction %void
//       %float = OpTypeFloat 32
//     %v2float = OpTypeVector %float 2
// %_ptr_Input_v2float = OpTypePointer Input %v2float
//       %place = OpVariable %_ptr_Input_v2float Input
//         %int = OpTypeInt 32 1
//       %int_0 = OpConstant %int 0
// %_ptr_Input_float = OpTypePointer Input %float
// %_ptr_Function_float = OpTypePointer Function %float
//     %v4float = OpTypeVector %float 4
// %_ptr_Output_v4float = OpTypePointer Output %v4float
//      %colour = OpVariable %_ptr_Output_v4float Output
//   %float_0_5 = OpConstant %float 0.5
//        %bool = OpTypeBool
//     %float_1 = OpConstant %float 1
//     %float_0 = OpConstant %float 0
//          %33 = OpTypeFunction %void %_ptr_Function_float
//    %declared = OpVariable %_ptr_Input_float Input
//        %main = OpFunction %void None %3
//           %4 = OpLabel
//       %shade = OpVariable %_ptr_Function_float Function
//          %12 = OpAccessChain %_ptr_Input_float %place %int_0
//          %13 = OpLoad %float %12
//          %14 = OpAccessChain %_ptr_Input_float %place %int_0
//          %15 = OpLoad %float %14
//      %square = OpFMul %float %13 %15
//                OpStore %shade %square
//          %20 = OpFunctionCall %void %halve %shade
//          %24 = OpLoad %v2float %place
//          %25 = OpLoad %float %shade
//          %28 = OpFOrdGreaterThan %bool %square %float_0_5
//          %31 = OpSelect %float %28 %float_1 %float_0
//          %32 = OpCompositeConstruct %v4float %24 %25 %31
//                OpStore %colour %32
//                OpReturn
//                OpFunctionEnd
//       %halve = OpFunction %void None %33
//           %x = OpFunctionParameter %_ptr_Function_float
//          %35 = OpLabel
//          %36 = OpLoad %float %x
//          %37 = OpFMul %float %36 %float_0_5
//                OpStore %x %37
//                OpReturn
//                OpFunctionEnd
