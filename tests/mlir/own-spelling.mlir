// RUN: mlir fmt --split-input-file --format short %s -o %t/out.mlir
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
    %1 = "spirula.OpPhi"(%a) : (f32) -> f32
    %2 = "spirula.OpExtInst"(%a) {instruction = "Sine", set = "GLSL.std.450"} : (f32) -> f32
    %3 = "spirula.OpDPdx"(%a) {label = 1 : i32} : (f32) -> f32
    %4 = "spirula.OpDPdx"() {operands = [1.5]} : () -> f32
    %5 = spirv.FNegate %a {spirula.later} : f32
    %6 = spirv.Undef : !spirula.OpIAdd
    spirv.Return
  }
}

// EXPECT:
// own-spelling.mlir:3:46: error[mlir-own-spelling]: MLIR 22 has no such spelling; spirula's own needs the module attribute `spirula.version = 1 : i32`
// own-spelling.mlir:6:1: error[mlir-own-spelling]: this release of spirula reads `spirula.version` 1 only
// own-spelling.mlir:11:10: error[mlir-own-spelling]: `spirula.OpDPdx`: `operands` has 2 times `unit`, but there are 1 values
// own-spelling.mlir:12:10: error[mlir-own-spelling]: `spirula.OpPhi`: `OpPhi` is never written as an operation
// own-spelling.mlir:13:10: error[mlir-own-spelling]: `spirula.OpExtInst`: it needs a known name or a number as `instruction`
// own-spelling.mlir:14:10: error[mlir-own-spelling]: `spirula.OpDPdx`: `OpDPdx` takes no `label`
// own-spelling.mlir:15:10: error[mlir-own-spelling]: `spirula.OpDPdx`: `1.500000e+00 : f64` is no operand of an instruction
// own-spelling.mlir:16:10: error[mlir-own-spelling]: `spirv.FNegate`: there is no attribute `spirula.later`
// own-spelling.mlir:17:24: error[mlir-unknown-name]: unknown type `!spirula.OpIAdd`
// exit 1
