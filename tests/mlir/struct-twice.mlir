// RUN: mlir fmt --format short
// Two structs with one name are one mistake, however often they are written.
func.func private @first(!spirv.struct<Light, (f32)>)
func.func private @second(!spirv.struct<Light, (i32)>)
func.func private @third(!spirv.struct<Light, (i32)>)

// EXPECT:
// struct-twice.mlir:4:41: error[mlir-type]: a different struct already has this name
// exit 1
