// RUN: glslang -V --quiet -gV --spirv-dis -o /dev/null
// A reference is a pointer, but for the one that closes a circle. An array has its specialized size.
#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { Node next; };
layout(constant_id = 0) const uint COUNT = 2;
Node heads[COUNT];
void main() {}

// EXPECT:
// ; SPIR-V
// ; Version: 1.0
// ; Generator: Khronos; 0
// ; Bound: 51
// ; Schema: 0
//                OpCapability Shader
//                OpCapability PhysicalStorageBufferAddresses
//                OpExtension "SPV_KHR_physical_storage_buffer"
//                OpExtension "SPV_KHR_non_semantic_info"
//           %2 = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
//                OpMemoryModel PhysicalStorageBuffer64 GLSL450
//                OpEntryPoint GLCompute %main "main"
//                OpExecutionMode %main LocalSize 1 1 1
//                OpSource GLSL 450
//           %1 = OpString "debug-types.comp"
//          %15 = OpString "main"
//          %19 = OpString "spirula"
//          %20 = OpString ""
//          %26 = OpString "COUNT"
//          %27 = OpString "uint"
//          %39 = OpString "heads"
//          %40 = OpString "next"
//          %41 = OpString "Node"
//                OpName %main "main"
//                OpName %COUNT "COUNT"
//                OpName %Node "Node"
//                OpMemberName %Node 0 "next"
//                OpName %heads "heads"
//                OpDecorate %COUNT SpecId 0
//                OpDecorate %Node Block
//                OpMemberDecorate %Node 0 Offset 0
//                OpDecorate %heads AliasedPointer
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
//      %uint_9 = OpConstant %uint 9
//      %uint_0 = OpConstant %uint 0
//          %18 = OpExtInst %void %2 DebugFunction %15 %14 %4 %uint_9 %uint_0 %9 %15 %uint_3 %uint_9
//          %21 = OpExtInst %void %2 DebugEntryPoint %18 %9 %19 %20
//       %COUNT = OpSpecConstant %uint 2
//     %uint_32 = OpConstant %uint 32
//      %uint_6 = OpConstant %uint 6
//          %30 = OpExtInst %void %2 DebugTypeBasic %27 %uint_32 %uint_6 %uint_0
//      %uint_7 = OpConstant %uint 7
//      %uint_8 = OpConstant %uint 8
//          %33 = OpExtInst %void %2 DebugGlobalVariable %26 %30 %4 %uint_7 %uint_0 %9 %26 %COUNT %uint_8
//                OpTypeForwardPointer %_ptr_PhysicalStorageBuffer_Node PhysicalStorageBuffer
// %_arr_34_COUNT = OpTypeArray %_ptr_PhysicalStorageBuffer_Node %COUNT
//        %Node = OpTypeStruct %_ptr_PhysicalStorageBuffer_Node
// %_ptr_PhysicalStorageBuffer_Node = OpTypePointer PhysicalStorageBuffer %Node
// %_ptr_Private__arr_34_COUNT = OpTypePointer Private %_arr_34_COUNT
//       %heads = OpVariable %_ptr_Private__arr_34_COUNT Private
//     %uint_64 = OpConstant %uint 64
//          %43 = OpExtInst %void %2 DebugTypeBasic %41 %uint_64 %uint_6 %uint_0
//          %44 = OpExtInst %void %2 DebugTypeMember %40 %43 %4 %uint_6 %uint_0 %uint_0 %uint_0 %uint_3
//      %uint_1 = OpConstant %uint 1
//          %46 = OpExtInst %void %2 DebugTypeComposite %41 %uint_1 %4 %uint_6 %uint_0 %9 %41 %uint_0 %uint_3 %44
//   %uint_5349 = OpConstant %uint 5349
//          %48 = OpExtInst %void %2 DebugTypePointer %46 %uint_5349 %uint_0
//          %49 = OpExtInst %void %2 DebugTypeArray %48 %COUNT
//          %50 = OpExtInst %void %2 DebugGlobalVariable %39 %49 %4 %uint_8 %uint_0 %9 %39 %heads %uint_8
//        %main = OpFunction %void None %11
//          %12 = OpLabel
//          %22 = OpExtInst %void %2 DebugScope %18
//          %23 = OpExtInst %void %2 DebugLine %4 %uint_9 %uint_9 %uint_0 %uint_0
//          %24 = OpExtInst %void %2 DebugFunctionDefinition %18 %main
//                OpReturn
//                OpFunctionEnd
