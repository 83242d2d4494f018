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

// EXPECT:
// memory.mlir:4:8: error[mlir-composite]: `spirv.AccessChain`: the index into a struct must be a `spirv.Constant`
// memory.mlir:5:8: error[mlir-memory]: `spirv.Load`: an `Aligned` access needs an alignment
// memory.mlir:6:8: error[mlir-memory]: `spirv.AtomicIAdd`: memory semantics can have one order only, found `Acquire|Release`
// memory.mlir:7:8: error[mlir-variable]: `spirv.Variable`: its storage class and its type's must be `Function`; others need `spirv.GlobalVariable`
// memory.mlir:8:8: error[mlir-variable]: `spirv.Variable`: the initializer must be a constant or the address of a global variable
// memory.mlir:9:8: error[mlir-image]: `spirv.ImageRead`: the image must be `NoSampler` or `SamplerUnknown`
// exit 1
