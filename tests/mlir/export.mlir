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
