// RUN: mlir fmt --split-input-file --format short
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
