// RUN: mlir fmt --split-input-file --format short
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @sampler : !spirv.ptr<!spirula.OpTypeSampler, UniformConstant>
}
// -----
spirv.module Logical GLSL450 attributes {spirula.version = 2 : i32} {
}
// -----
spirv.module Logical GLSL450 attributes {spirula.version = 1 : i32} {
  spirv.func @f(%a: f32) "None" {
    %0 = "spirula.OpDPdx"(%a) {operands = [unit, unit]} : (f32) -> f32
    spirv.Return
  }
}

// EXPECT:
// own-spelling.mlir:3:46: error[mlir-own-spelling]: MLIR 22 has no such spelling; spirula's own needs the module attribute `spirula.version = 1 : i32`
// own-spelling.mlir:6:1: error[mlir-own-spelling]: this release of spirula reads `spirula.version` 1 only
// own-spelling.mlir:11:10: error[mlir-own-spelling]: `spirula.OpDPdx`: `operands` has 2 times `unit`, but there are 1 values
// exit 1
