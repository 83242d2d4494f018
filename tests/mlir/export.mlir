// RUN: mlir export --format short %s -o - | dis --no-header --no-indent -
// Block arguments become phis, `ui32` and `i32` one type, and the buffer's struct a `Block`.
!buffer = !spirv.ptr<!spirv.struct<(ui32 [0])>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @total bind(0, 0) : !buffer
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : ui32
    %one = spirv.Constant 1 : ui32
    %sum = spirv.mlir.loop -> ui32 {
      spirv.Branch ^header(%zero : ui32)
    ^header(%i: ui32):
      %more = spirv.ULessThan %i, %one : ui32
      spirv.BranchConditional %more, ^continue, ^merge
    ^continue:
      %next = spirv.IAdd %i, %one : ui32
      spirv.Branch ^header(%next : ui32)
    ^merge:
      spirv.mlir.merge %i : ui32
    }
    %true = spirv.Constant true
    %picked = spirv.mlir.selection -> ui32 {
      spirv.BranchConditional %true, ^merge(%sum : ui32), ^merge(%one : ui32)
    ^merge(%x: ui32):
      spirv.mlir.merge %x : ui32
    }
    %buffer = spirv.mlir.addressof @total : !buffer
    %first = spirv.Constant 0 : i32
    %total = spirv.AccessChain %buffer[%first] : !buffer, i32 -> !spirv.ptr<ui32, StorageBuffer>
    spirv.Store "StorageBuffer" %total, %picked : ui32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// EXPECT:
// OpCapability Shader
// OpMemoryModel Logical GLSL450
// OpEntryPoint GLCompute %main "main"
// OpExecutionMode %main LocalSize 1 1 1
// OpName %total "total"
// OpName %main "main"
// OpMemberDecorate %_struct_4 0 Offset 0
// OpDecorate %total DescriptorSet 0
// OpDecorate %total Binding 0
// OpDecorate %_struct_4 Block
// %uint = OpTypeInt 32 0
// %_struct_4 = OpTypeStruct %uint
// %_ptr_StorageBuffer__struct_4 = OpTypePointer StorageBuffer %_struct_4
// %total = OpVariable %_ptr_StorageBuffer__struct_4 StorageBuffer
// %void = OpTypeVoid
// %7 = OpTypeFunction %void
// %uint_0 = OpConstant %uint 0
// %uint_1 = OpConstant %uint 1
// %bool = OpTypeBool
// %true = OpConstantTrue %bool
// %_ptr_StorageBuffer_uint = OpTypePointer StorageBuffer %uint
// %main = OpFunction %void None %7
// %8 = OpLabel
// OpBranch %13
// %13 = OpLabel
// %14 = OpPhi %uint %uint_0 %8 %17 %12
// %16 = OpULessThan %bool %14 %uint_1
// OpLoopMerge %11 %12 None
// OpBranchConditional %16 %12 %11
// %12 = OpLabel
// %17 = OpIAdd %uint %14 %uint_1
// OpBranch %13
// %11 = OpLabel
// OpBranch %20
// %20 = OpLabel
// OpSelectionMerge %19 None
// OpBranchConditional %true %19 %21
// %21 = OpLabel
// OpBranch %19
// %19 = OpLabel
// %22 = OpPhi %uint %14 %20 %uint_1 %21
// %24 = OpAccessChain %_ptr_StorageBuffer_uint %total %uint_0
// OpStore %24 %22
// OpReturn
// OpFunctionEnd
