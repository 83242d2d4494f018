// RUN: mlir fmt --split-input-file --format short %s -o %t/out.mlir
func.func @f(%a: i32) {
  %0 = spirv.IAdd %a, %a
  return
}
// -----
func.func @f(%a: i32) {
  %0 = spirv.IAd %a, %a : i32
}
// -----
func.func private @f(!spirv.ptr<f32, Unifrom>)
// -----
spv.module Logical GLSL450 {
  spv.func @f() "None" { spv.Return }
}
// -----
func.func private @f(!spirv.struct<(f32 [0], i32)>)
// -----
func.func private @f(!spirv.struct<S, (f32)>, !spirv.struct<S, (i32)>)
// -----
%0 = spirv.Constant 256 : i8
// -----
%0 = spirv.Constant dense<[1, 2]> : vector<3xi32>

// EXPECT:
// syntax.mlir:3:25: error[mlir-syntax]: expected `:`, found `return`
// syntax.mlir:8:8: error[mlir-unknown-name]: unknown operation `spirv.IAd`; did you mean `spirv.IAdd`?
// syntax.mlir:11:38: error[mlir-unknown-name]: unknown storage class `Unifrom`; did you mean `Uniform`?
// syntax.mlir:13:1: error[mlir-former-prefix]: the prefix `spv.` was renamed to `spirv.`; replace it everywhere
// syntax.mlir:17:36: error[mlir-type]: either all members of a struct have an offset, or none has
// syntax.mlir:19:61: error[mlir-type]: a different struct already has this name
// syntax.mlir:21:21: error[mlir-literal]: this is no value of `i8`: it is out of range
// syntax.mlir:23:27: error[mlir-literal]: the elements do not have the shape of `vector<3xi32>`
// exit 1
