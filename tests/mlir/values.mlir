// RUN: check --format short
func.func @names(%a: i32) {
  %0 = spirv.IAdd %a, %missing : i32
  %0 = spirv.FNegate %a : f32
  spirv.Branch ^nowhere
}
func.func @dominance(%c: i1) {
  spirv.BranchConditional %c, ^then, ^end
^then:
  %x = spirv.Constant 1 : i32
  spirv.Branch ^end
^end:
  %y = spirv.IAdd %x, %x : i32
  return
}
%outside = spirv.Constant 1 : i32
func.func @isolation() -> i32 {
  return %outside : i32
}

// EXPECT:
// values.mlir:3:23: error[mlir-definition]: no value `%missing` is defined here
// values.mlir:4:3: error[mlir-definition]: `%0` is defined twice
// values.mlir:4:22: error[mlir-operand-type]: `%a` has the type `i32`, but is used as `f32`
// values.mlir:5:16: error[mlir-definition]: this region has no block `^nowhere`
// values.mlir:13:8: error[mlir-dominance]: `spirv.IAdd`: operand #0 is not defined on every path to here
// values.mlir:18:3: error[mlir-dominance]: `func.return`: operand #0 is defined outside the enclosing function or module
// exit 1
