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

// EXPECT:
// structure.mlir:4:3: error[mlir-constant]: `spirv.SpecConstantComposite`: expected 2 constituents, found 1
// structure.mlir:5:3: error[mlir-symbol]: `spirv.GlobalVariable`: the module already has a symbol of this name
// structure.mlir:7:5: error[mlir-function]: `spirv.Return`: the number of returned values must be 1, found 0
// structure.mlir:10:10: error[mlir-constant]: `spirv.Constant`: the value must be `f32`, found `i32`
// structure.mlir:11:5: error[mlir-function]: `spirv.FunctionCall`: the number of arguments must be 1, found 0
// structure.mlir:12:5: error[mlir-structure]: `spirv.mlir.loop`: an entry, a header and a continue block must come before the merge block
// structure.mlir:15:7: error[mlir-block]: `spirv.BranchConditional`: both branch weights are 0
// structure.mlir:19:5: error[mlir-placement]: `spirv.mlir.merge`: it belongs directly in a `spirv.mlir.selection` or a `spirv.mlir.loop`
// structure.mlir:21:3: error[mlir-symbol]: `spirv.EntryPoint`: the nearest module has no symbol `@absent`
// exit 1
