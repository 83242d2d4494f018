// RUN: mlir export --format short %s -o - | dis --no-header --no-indent -
// The main parts of version 1 of our own spelling. Later releases must read this file as it is.
!table = !spirula.OpTypeArray<[si32, @size], {array_stride = 4 : i32}>
!sampler = !spirv.ptr<!spirula.OpTypeSampler, UniformConstant>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, QuadControlKHR], ["SPV_KHR_quad_control", SPV_KHR_non_semantic_info]> attributes {spirula.version = 1 : i32} {
  spirv.SpecConstant @base spec_id(0) = 4 : i32
  "spirula.OpSpecConstantOp"() {instruction = "OpIAdd", operands = [@base, #spirula.constant<1 : i32>], sym_name = "size", type = i32} : () -> ()
  "spirula.OpConstantNull"() {sym_name = "zeros", type = !spirv.struct<(f32)>} : () -> ()
  spirv.GlobalVariable @state initializer(@zeros) : !spirv.ptr<!spirv.struct<(f32)>, Private>
  spirv.GlobalVariable @buffer bind(0, 0) : !spirv.ptr<!spirv.struct<(!table [0]), Block>, StorageBuffer>
  spirv.GlobalVariable @sampler bind(0, 1) : !sampler
  spirv.func @slope(%p: !spirv.ptr<f32, Function> {spirula.decorations = [{relaxed_precision}]}) -> f32 "None" {
    %x = spirv.Load "Function" %p : f32
    %0 = "spirula.OpDPdx"(%x) {relaxed_precision} : (f32) -> f32
    %1 = "spirula.OpExtInst"(%0) {instruction = "Trunc", set = "GLSL.std.450"} : (f32) -> f32
    "spirula.OpExtInst"(%1) {instruction = 1, operands = [#spirula.string<"%f">, unit], set = "NonSemantic.DebugPrintf"} : (f32) -> ()
    spirv.ReturnValue %1 : f32
  }
  spirv.func @fragment() "None" {
    %true = spirv.Constant true
    spirv.mlir.loop {
      spirv.Branch ^header
    ^header:
      "spirula.OpSelectionMerge"() {operands = [#spirula.label<7>, #spirula.SelectionControl<Flatten>]} : () -> ()
      spirv.BranchConditional %true, ^merge, ^go_on
    ^go_on:
      "spirula.OpLabel"() {label = 7 : i32} : () -> ()
      spirv.Branch ^continue
    ^continue:
      spirv.Branch ^header
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
  "spirv.EntryPoint"() <{execution_model = #spirv.execution_model<Fragment>, fn = @fragment, interface = []}> {spirula.name = "main"} : () -> ()
  spirv.ExecutionMode @fragment "OriginUpperLeft"
  spirv.ExecutionMode @fragment "QuadDerivativesKHR"
}

// EXPECT:
// OpCapability Shader
// OpCapability QuadControlKHR
// OpExtension "SPV_KHR_quad_control"
// OpExtension "SPV_KHR_non_semantic_info"
// %26 = OpExtInstImport "GLSL.std.450"
// %28 = OpExtInstImport "NonSemantic.DebugPrintf"
// OpMemoryModel Logical GLSL450
// OpEntryPoint Fragment %fragment "main"
// OpExecutionMode %fragment OriginUpperLeft
// OpExecutionMode %fragment QuadDerivativesKHR
// %29 = OpString "%f"
// OpName %base "base"
// OpName %size "size"
// OpName %zeros "zeros"
// OpName %state "state"
// OpName %buffer "buffer"
// OpName %sampler "sampler"
// OpName %slope "slope"
// OpName %fragment "fragment"
// OpDecorate %base SpecId 0
// OpDecorate %_arr_int_size ArrayStride 4
// OpMemberDecorate %_struct_16 0 Offset 0
// OpDecorate %_struct_16 Block
// OpDecorate %buffer DescriptorSet 0
// OpDecorate %buffer Binding 0
// OpDecorate %sampler DescriptorSet 0
// OpDecorate %sampler Binding 1
// OpDecorate %22 RelaxedPrecision
// OpDecorate %25 RelaxedPrecision
// %uint = OpTypeInt 32 0
// %base = OpSpecConstant %uint 4
// %uint_1 = OpConstant %uint 1
// %size = OpSpecConstantOp %uint IAdd %base %uint_1
// %float = OpTypeFloat 32
// %_struct_12 = OpTypeStruct %float
// %zeros = OpConstantNull %_struct_12
// %_ptr_Private__struct_12 = OpTypePointer Private %_struct_12
// %state = OpVariable %_ptr_Private__struct_12 Private %zeros
// %int = OpTypeInt 32 1
// %_arr_int_size = OpTypeArray %int %size
// %_struct_16 = OpTypeStruct %_arr_int_size
// %_ptr_StorageBuffer__struct_16 = OpTypePointer StorageBuffer %_struct_16
// %buffer = OpVariable %_ptr_StorageBuffer__struct_16 StorageBuffer
// %18 = OpTypeSampler
// %_ptr_UniformConstant_18 = OpTypePointer UniformConstant %18
// %sampler = OpVariable %_ptr_UniformConstant_18 UniformConstant
// %_ptr_Function_float = OpTypePointer Function %float
// %21 = OpTypeFunction %float %_ptr_Function_float
// %void = OpTypeVoid
// %32 = OpTypeFunction %void
// %bool = OpTypeBool
// %true = OpConstantTrue %bool
// %slope = OpFunction %float None %21
// %22 = OpFunctionParameter %_ptr_Function_float
// %23 = OpLabel
// %24 = OpLoad %float %22
// %25 = OpDPdx %float %24
// %27 = OpExtInst %float %26 Trunc %25
// %31 = OpExtInst %void %28 1 %29 %27
// OpReturnValue %27
// OpFunctionEnd
// %fragment = OpFunction %void None %32
// %33 = OpLabel
// OpBranch %38
// %38 = OpLabel
// OpLoopMerge %36 %37 None
// OpBranch %39
// %39 = OpLabel
// OpSelectionMerge %40 Flatten
// OpBranchConditional %true %36 %40
// %40 = OpLabel
// OpBranch %37
// %37 = OpLabel
// OpBranch %38
// %36 = OpLabel
// OpReturn
// OpFunctionEnd
