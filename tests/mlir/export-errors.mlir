// RUN: mlir export --format short %s -o %t/out.spv
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.GlobalVariable @a {flatt} : !spirv.ptr<f32, Input>
  spirv.GlobalVariable @b built_in("Postion") : !spirv.ptr<f32, Input>
  spirv.func @f(%a: index) "None" {
    spirv.Return
  }
}
