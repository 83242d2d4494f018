// RUN: mlir fmt
// RUN: mlir fmt --generic %s | mlir fmt -
!pair = !spirv.struct<Pair, (f32 [0], !spirv.ptr<!spirv.struct<Pair>, PhysicalStorageBuffer> [8]), Block>
#needs = #spirv.vce<v1.3, [Shader], [SPV_KHR_multiview]>
spirv.module Logical GLSL450 requires #needs {
  spirv.GlobalVariable @"a pair" bind(0, 1) {non_writable} : !spirv.ptr<!pair, StorageBuffer>
  spirv.func @f(%n: si32) -> f32 "Inline|Pure" {
    %pair = spirv.mlir.addressof @"a pair" : !spirv.ptr<!pair, StorageBuffer> loc("f.py":1:2)
    %third = spirv.Constant 0.33333334 : f32
    %again = spirv.Constant 16777216.0 : f32
    %r:2 = spirv.mlir.selection control(Flatten) -> f32, si32 {
      spirv.Switch %n : si32, [default: ^merge(%third : f32), -1: ^merge(%again : f32)]
    ^merge(%x: f32):
      spirv.mlir.merge %x, %n : f32, si32
    }
    spirv.ReturnValue %r#0 : f32
  }
}

// EXPECT:
// module {
//   spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], [SPV_KHR_multiview]> {
//     spirv.GlobalVariable @"a pair" bind(0, 1) {non_writable} : !spirv.ptr<!spirv.struct<Pair, (f32 [0], !spirv.ptr<!spirv.struct<Pair>, PhysicalStorageBuffer> [8]), Block>, StorageBuffer>
//     spirv.func @f(%arg0: si32) -> f32 "Inline|Pure" {
//       %a_pair_addr = spirv.mlir.addressof @"a pair" : !spirv.ptr<!spirv.struct<Pair, (f32 [0], !spirv.ptr<!spirv.struct<Pair>, PhysicalStorageBuffer> [8]), Block>, StorageBuffer>
//       %cst_f32 = spirv.Constant 0.333333343 : f32
//       %cst_f32_0 = spirv.Constant 0x4B800000 : f32
//       %0:2 = spirv.mlir.selection control(Flatten) -> f32, si32 {
//         spirv.Switch %arg0 : si32, [
//           default: ^bb1(%cst_f32 : f32),
//           4294967295: ^bb1(%cst_f32_0 : f32)
//         ]
//       ^bb1(%1: f32):  // 2 preds: ^bb0, ^bb0
//         spirv.mlir.merge %1, %arg0 : f32, si32
//       }
//       spirv.ReturnValue %0#0 : f32
//     }
//   }
// }
//
// module {
//   spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], [SPV_KHR_multiview]> {
//     spirv.GlobalVariable @"a pair" bind(0, 1) {non_writable} : !spirv.ptr<!spirv.struct<Pair, (f32 [0], !spirv.ptr<!spirv.struct<Pair>, PhysicalStorageBuffer> [8]), Block>, StorageBuffer>
//     spirv.func @f(%arg0: si32) -> f32 "Inline|Pure" {
//       %a_pair_addr = spirv.mlir.addressof @"a pair" : !spirv.ptr<!spirv.struct<Pair, (f32 [0], !spirv.ptr<!spirv.struct<Pair>, PhysicalStorageBuffer> [8]), Block>, StorageBuffer>
//       %cst_f32 = spirv.Constant 0.333333343 : f32
//       %cst_f32_0 = spirv.Constant 0x4B800000 : f32
//       %0:2 = spirv.mlir.selection control(Flatten) -> f32, si32 {
//         spirv.Switch %arg0 : si32, [
//           default: ^bb1(%cst_f32 : f32),
//           4294967295: ^bb1(%cst_f32_0 : f32)
//         ]
//       ^bb1(%1: f32):  // 2 preds: ^bb0, ^bb0
//         spirv.mlir.merge %1, %arg0 : f32, si32
//       }
//       spirv.ReturnValue %0#0 : f32
//     }
//   }
// }
//
