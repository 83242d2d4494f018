// RUN: mlir export --format short %s -o %t/out.spv
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  %0 = spirv.Constant dense<0> : tensor<60000x60000xi8> : !spirv.array<60000 x !spirv.array<60000 x i8>>
}

// EXPECT:
// limit.mlir:3:8: error[mlir-limit]: a constant can have 16777216 scalars at most
// exit 1
