// RUN: check --format short
spirv.module Logical GLSL450 {
  spirv.SpecConstant @size = 4 : i32
  spirv.SpecConstantComposite @pair (@size) : vector<2xi32>
  spirv.GlobalVariable @size : !spirv.ptr<f32, Input>
  spirv.func @callee(%a: i32) -> i32 "None" {
    spirv.Return
  }
  spirv.func @main(%c: i1) "None" {
    %0 = spirv.Constant [1 : i32] : !spirv.array<1 x f32>
    spirv.FunctionCall @callee() : () -> ()
    spirv.mlir.loop {
      spirv.Branch ^header
    ^header:
      spirv.BranchConditional %c [0, 0], ^header, ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.mlir.merge
  }
  spirv.EntryPoint "GLCompute" @absent
}
