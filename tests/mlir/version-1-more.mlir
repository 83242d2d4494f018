// RUN: mlir export --format short %s -o - | dis --no-header --no-indent -
// The rest of version 1 of our own spelling. Later releases must read this file as it is.
!reference = !spirula.OpTypePointer<[#spirula.StorageClass<PhysicalStorageBuffer>, f32], {array_stride = 4 : i32}>
!image = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
spirv.module PhysicalStorageBuffer64 GLSL450 requires #spirv.vce<v1.6, [Shader, ShaderNonUniform, Int64, PhysicalStorageBufferAddresses, MinLod, Linkage], []> attributes {spirula.version = 1 : i32} {
  "spirula.OpConstant"() {operands = [1, 2], sym_name = "wide", type = i64} : () -> ()
  %two = "spirv.Constant"() <{value = 2.0 : f32}> {relaxed_precision} : () -> f32
  "spirula.OpDecorateString"() {operands = [i64, #spirula.Decoration<UserSemantic>, "wide"]} : () -> ()
  spirv.GlobalVariable @named {spirula.decorations = [{user_semantic = ["second"]}], user_semantic = ["first"]} : !spirv.ptr<!spirv.struct<(f32 [UserSemantic=["member"]])>, Private>
  spirv.GlobalVariable @no_block : !spirv.ptr<!spirv.struct<(f32 [0])>, StorageBuffer>
  spirv.func @sample(%image: !image, %at: vector<2xf32>, %lod: f32, %pointer: !reference {spirula.decorations = [{non_writable}], spirv.decoration = #spirv.decoration<Restrict>}) "None" {
    %0 = "spirula.OpImageSampleImplicitLod"(%image, %at, %lod, %lod) {operands = [unit, unit, #spirula.ImageOperands<Bias|MinLod>, unit, unit]} : (!image, vector<2xf32>, f32, f32) -> vector<4xf32>
    %1 = "spirula.OpLoad"(%pointer) {operands = [unit, #spirula.MemoryAccess<Aligned>, 4]} : (!reference) -> f32
    "spirula.OpTerminateInvocation"() : () -> ()
  }
  spirv.func @main() "None" {
    %wide = spirv.mlir.referenceof @wide : i64
    %note = "spirula.OpExtInst"() {instruction = 8, set = "NonSemantic.Notes"} : () -> none
    "spirula.OpExtInst"(%note) {instruction = 9, set = "NonSemantic.Notes"} : (none) -> ()
    %false = spirv.Constant false
    spirv.Branch ^loop(%wide : i64)
  ^loop(%count: i64):
    "spirula.OpLabel"() {label = 1 : i32} : () -> ()
    "spirula.OpDecorate"(%count) {operands = [unit, #spirula.Decoration<NonUniform>]} : (i64) -> ()
    "spirula.OpLoopMerge"() {operands = [#spirula.label<2>, #spirula.label<1>, #spirula.LoopControl<MaxIterations>, 8]} : () -> ()
    spirv.BranchConditional %false, ^loop(%count : i64), ^after
  ^after:
    "spirula.OpLabel"() {label = 2 : i32} : () -> ()
    spirv.Return
  }
  "spirula.OpExtInst"() {instruction = 7, operands = [none, @wide, @main], set = "NonSemantic.Notes", sym_name = "note", type = none} : () -> ()
  spirv.EntryPoint "GLCompute" @main
  "spirula.OpExecutionModeId"() {operands = [@main, #spirula.ExecutionMode<LocalSizeId>, #spirula.constant<8 : i32>, #spirula.constant<1 : i32>, #spirula.constant<1 : i32>]} : () -> ()
}

// EXPECT:
// OpCapability Shader
// OpCapability ShaderNonUniform
// OpCapability Int64
// OpCapability PhysicalStorageBufferAddresses
// OpCapability MinLod
// OpCapability Linkage
// %33 = OpExtInstImport "NonSemantic.Notes"
// OpMemoryModel PhysicalStorageBuffer64 GLSL450
// OpEntryPoint GLCompute %main "main"
// OpExecutionModeId %main LocalSizeId %uint_8 %uint_1 %uint_1
// OpName %wide "wide"
// OpName %named "named"
// OpName %no_block "no_block"
// OpName %sample "sample"
// OpName %main "main"
// OpName %note "note"
// OpDecorate %float_2 RelaxedPrecision
// OpDecorateString %ulong UserSemantic "wide"
// OpMemberDecorateString %_struct_10 0 UserSemantic "member"
// OpDecorateString %named UserSemantic "second"
// OpDecorateString %named UserSemantic "first"
// OpMemberDecorate %_struct_12 0 Offset 0
// OpDecorate %_ptr_PhysicalStorageBuffer_float ArrayStride 4
// OpDecorate %26 NonWritable
// OpDecorate %26 Restrict
// OpDecorate %39 NonUniform
// %ulong = OpTypeInt 64 0
// %wide = OpConstant %ulong 8589934593
// %float = OpTypeFloat 32
// %float_2 = OpConstant %float 2
// %_struct_10 = OpTypeStruct %float
// %_ptr_Private__struct_10 = OpTypePointer Private %_struct_10
// %named = OpVariable %_ptr_Private__struct_10 Private
// %_struct_12 = OpTypeStruct %float
// %_ptr_StorageBuffer__struct_12 = OpTypePointer StorageBuffer %_struct_12
// %no_block = OpVariable %_ptr_StorageBuffer__struct_12 StorageBuffer
// %uint = OpTypeInt 32 0
// %uint_8 = OpConstant %uint 8
// %uint_1 = OpConstant %uint 1
// %void = OpTypeVoid
// %18 = OpTypeImage %float 2D 0 0 0 1 Unknown
// %19 = OpTypeSampledImage %18
// %v2float = OpTypeVector %float 2
// %_ptr_PhysicalStorageBuffer_float = OpTypePointer PhysicalStorageBuffer %float
// %22 = OpTypeFunction %void %19 %v2float %float %_ptr_PhysicalStorageBuffer_float
// %v4float = OpTypeVector %float 4
// %31 = OpTypeFunction %void
// %bool = OpTypeBool
// %false = OpConstantFalse %bool
// %sample = OpFunction %void None %22
// %23 = OpFunctionParameter %19
// %24 = OpFunctionParameter %v2float
// %25 = OpFunctionParameter %float
// %26 = OpFunctionParameter %_ptr_PhysicalStorageBuffer_float
// %27 = OpLabel
// %29 = OpImageSampleImplicitLod %v4float %23 %24 Bias|MinLod %25 %25
// %30 = OpLoad %float %26 Aligned 4
// OpTerminateInvocation
// OpFunctionEnd
// %main = OpFunction %void None %31
// %32 = OpLabel
// %34 = OpExtInst %void %33 8
// %35 = OpExtInst %void %33 9 %34
// OpBranch %38
// %38 = OpLabel
// %39 = OpPhi %ulong %wide %32 %39 %38
// OpLoopMerge %40 %38 MaxIterations 8
// OpBranchConditional %false %38 %40
// %40 = OpLabel
// OpReturn
// OpFunctionEnd
// %note = OpExtInst %void %33 7 %void %wide %main
// version-1-more.mlir:11:3: warning[decoration-target]: `NonWritable` is for buffers, storage images, tensors, and private and local variables, but `%26` is none
