// RUN: check --format short
// Each mistake gets one error. What depends on a skipped operation stays silent.
!matrix = !spirv.matrix<5 x vector<4xf32>>
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @lost : !spirv.ptr<f32, Inptu>
  spirv.GlobalVariable @also_lost : !spirv.ptr<!matrix, Input>
  spirv.func @operations(%a: i32) "None" {
    %0 = spirv.IAdd %a %a : i32
    %1 = spirv.IMul %0, %0 {no_signed_wrap : i32
    %2 = spirv.ISub %1,
    %3 = spirv.mlir.addressof @lost : !spirv.ptr<f32, Input>
    %4 = spirv.FNegate %a : i32
    spirv.Retrun
  }
  spirv.func @head(%a i32) "None" {
    spirv.mlir.selection {
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.func @blocks(%c: i1) "None" {
    spirv.mlir.selection {
      spirv.BranchConditional %c, ^then(%c : i1), ^merge
    ^then(%b: bool):
      %0 = spirv.LogicalNot %b : i1
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge }
    spirv.FunctionCall @head() : () -> ()
    spirv.ReturnValue %missing : i1
  }
  spirv.func @one_line() "None" { spirv.Nothing }
  spirv.func @whole(%a: i32) -> f32 "None" {
    spirv.ReturnValue %a : i32
  }
}

// EXPECT:
// recovery.mlir:3:25: error[mlir-type]: a matrix has 2, 3 or 4 columns
// recovery.mlir:5:48: error[mlir-unknown-name]: unknown storage class `Inptu`; did you mean `Input`?
// recovery.mlir:8:24: error[mlir-syntax]: expected `,`, found `%a`
// recovery.mlir:9:44: error[mlir-syntax]: expected `,` or `}`, found `:`
// recovery.mlir:11:8: error[mlir-syntax]: expected `:`, found `=`
// recovery.mlir:12:10: error[mlir-operand-type]: `spirv.FNegate`: operand #0 must be a scalar, a vector (2, 3, 4, 8 or 16 long) or a cooperative matrix of `f16`, `f32` or `f64`, found `i32`
// recovery.mlir:13:5: error[mlir-unknown-name]: unknown operation `spirv.Retrun`; did you mean `spirv.Return`?
// recovery.mlir:15:23: error[mlir-syntax]: expected `:`, found `i32`
// recovery.mlir:26:15: error[mlir-syntax]: expected a type, found `bool`
// recovery.mlir:32:23: error[mlir-definition]: no value `%missing` is defined here
// recovery.mlir:34:35: error[mlir-unknown-name]: unknown operation `spirv.Nothing`; did you mean `spirv.Not`?
// recovery.mlir:36:5: error[mlir-function]: `spirv.ReturnValue`: returned value #0 must be `f32`, found `i32`
// exit 1
