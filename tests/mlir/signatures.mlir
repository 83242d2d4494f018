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
