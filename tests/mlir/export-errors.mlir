// RUN: mlir export --format short %s -o %t/out.spv
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.GlobalVariable @a {flatt} : !spirv.ptr<f32, Input>
  spirv.GlobalVariable @b built_in("Postion") : !spirv.ptr<f32, Input>
  spirv.func @f(%a: index) "None" {
    spirv.Return
  }
}

// EXPECT:
// export-errors.mlir:3:3: error[mlir-export]: the attribute `flatt` is no decoration; give it a dialect prefix to have it ignored
// export-errors.mlir:4:3: error[mlir-export]: SPIR-V has no built-in `Postion`
// export-errors.mlir:5:3: error[mlir-export]: SPIR-V has no type `index`
// exit 1
