// RUN: check --format short
func.func @f(%i: i32, %f: f32, %v: vector<4xf32>, %m: !spirv.matrix<2 x vector<3xf32>>) {
  %0 = "spirv.IAdd"(%i) : (i32) -> i32
  %1 = spirv.FAdd %i, %i : i32
  %2 = "spirv.FAdd"(%f, %f) : (f32, f32) -> f16
  %3 = spirv.CompositeExtract %v[0] : vector<4xf32>
  %4 = spirv.Bitcast %i : i32 to i64
  %5 = spirv.FConvert %f : f32 to f32
  %6 = spirv.CompositeConstruct %f, %v : (f32, vector<4xf32>) -> vector<4xf32>
  %7 = spirv.VectorShuffle [0 : i32, 8 : i32] %v, %v : vector<4xf32>, vector<4xf32> -> vector<2xf32>
  %8 = spirv.MatrixTimesVector %m, %v : !spirv.matrix<2 x vector<3xf32>>, vector<4xf32> -> vector<3xf32>
  %9 = spirv.GroupNonUniformIAdd <Device> <Reduce> %i : i32 -> i32
  %three = spirv.Constant 3 : i32
  %10 = spirv.GroupNonUniformIAdd <Subgroup> <ClusteredReduce> %i cluster_size(%three) : i32, i32 -> i32
  return
}

// EXPECT:
// signatures.mlir:3:8: error[mlir-arity]: `spirv.IAdd`: the number of operands must be 2, found 1
// signatures.mlir:4:8: error[mlir-operand-type]: `spirv.FAdd`: operand #0 must be a scalar, a vector (2, 3, 4, 8 or 16 long) or a cooperative matrix of `f16`, `f32` or `f64`, found `i32`
// signatures.mlir:5:8: error[mlir-operand-type]: `spirv.FAdd`: the result must be `f32`, as an earlier operand is; found `f16`
// signatures.mlir:6:8: error[mlir-attribute]: `spirv.CompositeExtract`: `indices` must be an array of `i32`, such as `[0 : i32]`, found `[0]`
// signatures.mlir:7:8: error[mlir-cast]: `spirv.Bitcast`: the operand has 32 bits, but the result 64
// signatures.mlir:8:8: error[mlir-cast]: `spirv.FConvert`: the conversion must change the width of a component
// signatures.mlir:9:8: error[mlir-composite]: `spirv.CompositeConstruct`: expected 4 components, found 5
// signatures.mlir:10:8: error[mlir-composite]: `spirv.VectorShuffle`: a component must be below 8, or -1; found 8
// signatures.mlir:11:8: error[mlir-matrix]: `spirv.MatrixTimesVector`: the left operand has 2 columns, but the right one 4 rows
// signatures.mlir:12:8: error[mlir-group]: `spirv.GroupNonUniformIAdd`: the scope must be `Workgroup` or `Subgroup`, found `Device`
// signatures.mlir:14:9: error[mlir-group]: `spirv.GroupNonUniformIAdd`: the cluster size must be a power of two, found 3
// exit 1
