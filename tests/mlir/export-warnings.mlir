// RUN: mlir export --format short %s -o %t/out.spv
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @f() "None" {
    %0 = spirv.Constant 1.0 : f64
    spirv.EmitVertex
    spirv.Return
  }
}

// EXPECT:
// export-warnings.mlir:4:10: warning[missing-capability]: a float of 64 bits needs the `Float64` capability
// export-warnings.mlir:5:5: warning[missing-capability]: `OpEmitVertex` needs the `Geometry` capability
