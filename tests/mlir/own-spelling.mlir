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
