// RUN: check --format short
!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
func.func @f(%p: !spirv.ptr<!spirv.struct<(i32)>, Uniform>, %i: i32, %image: !image) {
  %0 = spirv.AccessChain %p[%i] : !spirv.ptr<!spirv.struct<(i32)>, Uniform>, i32 -> !spirv.ptr<i32, Uniform>
  %1 = spirv.Load "Uniform" %0 ["Aligned"] : i32
  %2 = spirv.AtomicIAdd <Device> <Acquire|Release> %0, %i : !spirv.ptr<i32, Uniform>
  %3 = spirv.Variable : !spirv.ptr<i32, Private>
  %4 = spirv.Variable init(%i) : !spirv.ptr<i32, Function>
  %5 = spirv.ImageRead %image, %i : !image, i32 -> vector<4xf32>
  return
}
