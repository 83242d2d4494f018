// RUN: mlir export --format short %s -o %t/out.spv
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @f() "None" {
    %0 = spirv.Constant 1.0 : f64
    spirv.EmitVertex
    spirv.Return
  }
}
