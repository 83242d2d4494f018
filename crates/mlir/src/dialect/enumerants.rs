//! The names that MLIR 22 knows. They are listed, so that a newer grammar changes no spelling.
//!
//! A name has the value that the grammar gives it, unless `=` gives one.

pub const ADDRESSING_MODELS: &str = "\
    Logical Physical32 Physical64 PhysicalStorageBuffer64";

pub const SCOPES: &str = "\
    CrossDevice Device Workgroup Subgroup Invocation QueueFamily ShaderCallKHR";

pub const MEMORY_ACCESSES: &str = "\
    None Volatile Aligned Nontemporal MakePointerAvailable MakePointerVisible NonPrivatePointer \
    AliasScopeINTELMask NoAliasINTELMask";

pub const IMAGE_OPERANDS: &str = "\
    None Bias Lod Grad ConstOffset Offset ConstOffsets Sample MinLod MakeTexelAvailable \
    MakeTexelVisible NonPrivateTexel VolatileTexel SignExtend ZeroExtend Nontemporal Offsets";

pub const IMAGE_FORMATS: &str = "\
    Unknown Rgba32f Rgba16f R32f Rgba8 Rgba8Snorm Rg32f Rg16f R11fG11fB10f R16f Rgba16 Rgb10A2 \
    Rg16 Rg8 R16 R8 Rgba16Snorm Rg16Snorm Rg8Snorm R16Snorm R8Snorm Rgba32i Rgba16i Rgba8i R32i \
    Rg32i Rg16i Rg8i R16i R8i Rgba32ui Rgba16ui Rgba8ui R32ui Rgb10a2ui Rg32ui Rg16ui Rg8ui R16ui \
    R8ui R64ui R64i";

pub const BUILT_INS: &str = "\
    Position PointSize ClipDistance CullDistance VertexId InstanceId PrimitiveId InvocationId \
    Layer ViewportIndex TessLevelOuter TessLevelInner TessCoord PatchVertices FragCoord \
    PointCoord FrontFacing SampleId SamplePosition SampleMask FragDepth HelperInvocation \
    NumWorkgroups WorkgroupSize WorkgroupId LocalInvocationId GlobalInvocationId \
    LocalInvocationIndex WorkDim GlobalSize EnqueuedWorkgroupSize GlobalOffset GlobalLinearId \
    SubgroupSize SubgroupMaxSize NumSubgroups NumEnqueuedSubgroups SubgroupId \
    SubgroupLocalInvocationId VertexIndex InstanceIndex SubgroupEqMask SubgroupGeMask \
    SubgroupGtMask SubgroupLeMask SubgroupLtMask BaseVertex BaseInstance DrawIndex \
    PrimitiveShadingRateKHR DeviceIndex ViewIndex ShadingRateKHR BaryCoordNoPerspAMD \
    BaryCoordNoPerspCentroidAMD BaryCoordNoPerspSampleAMD BaryCoordSmoothAMD \
    BaryCoordSmoothCentroidAMD BaryCoordSmoothSampleAMD BaryCoordPullModelAMD FragStencilRefEXT \
    ViewportMaskNV SecondaryPositionNV SecondaryViewportMaskNV PositionPerViewNV \
    ViewportMaskPerViewNV FullyCoveredEXT BaryCoordKHR BaryCoordNoPerspKHR FragSizeEXT \
    FragInvocationCountEXT PrimitivePointIndicesEXT PrimitiveLineIndicesEXT \
    PrimitiveTriangleIndicesEXT CullPrimitiveEXT LaunchIdKHR LaunchSizeKHR WorldRayOriginKHR \
    WorldRayDirectionKHR ObjectRayOriginKHR ObjectRayDirectionKHR RayTminKHR RayTmaxKHR \
    InstanceCustomIndexKHR ObjectToWorldKHR WorldToObjectKHR HitTNV HitKindKHR CurrentRayTimeNV \
    IncomingRayFlagsKHR RayGeometryIndexKHR WarpsPerSMNV SMCountNV WarpIDNV SMIDNV CullMaskKHR";

pub const CAPABILITIES: &str = "\
    Matrix Addresses Linkage Kernel Float16 Float64 Int64 Groups Int16 Int8 Sampled1D \
    SampledBuffer GroupNonUniform ShaderLayer ShaderViewportIndex UniformDecoration \
    SubgroupBallotKHR SubgroupVoteKHR StorageBuffer16BitAccess StoragePushConstant16 \
    StorageInputOutput16 DeviceGroup AtomicStorageOps SampleMaskPostDepthCoverage \
    StorageBuffer8BitAccess StoragePushConstant8 DenormPreserve DenormFlushToZero \
    SignedZeroInfNanPreserve RoundingModeRTE RoundingModeRTZ ImageFootprintNV \
    FragmentBarycentricKHR MeshShadingEXT ComputeDerivativeGroupQuadsNV \
    GroupNonUniformPartitionedNV VulkanMemoryModel VulkanMemoryModelDeviceScope \
    ComputeDerivativeGroupLinearNV BindlessTextureNV SubgroupShuffleINTEL \
    SubgroupBufferBlockIOINTEL SubgroupImageBlockIOINTEL SubgroupImageMediaBlockIOINTEL \
    RoundToInfinityINTEL FloatingPointModeINTEL FunctionPointersINTEL IndirectReferencesINTEL \
    AsmINTEL AtomicFloat32MinMaxEXT AtomicFloat64MinMaxEXT AtomicFloat16MinMaxEXT VectorAnyINTEL \
    ExpectAssumeKHR SubgroupAvcMotionEstimationINTEL SubgroupAvcMotionEstimationIntraINTEL \
    SubgroupAvcMotionEstimationChromaINTEL VariableLengthArrayINTEL FunctionFloatControlINTEL \
    FPGAMemoryAttributesINTEL ArbitraryPrecisionIntegersINTEL \
    ArbitraryPrecisionFloatingPointINTEL UnstructuredLoopControlsINTEL FPGALoopControlsINTEL \
    KernelAttributesINTEL FPGAKernelAttributesINTEL FPGAMemoryAccessesINTEL \
    FPGAClusterAttributesINTEL LoopFuseINTEL MemoryAccessAliasingINTEL FPGABufferLocationINTEL \
    ArbitraryPrecisionFixedPointINTEL USMStorageClassesINTEL IOPipesINTEL BlockingPipesALTERA \
    FPGARegINTEL DotProductInputAll DotProductInput4x8BitPacked DotProduct RayCullMaskKHR \
    CooperativeMatrixKHR ReplicatedCompositesEXT BitInstructions AtomicFloat32AddEXT \
    AtomicFloat64AddEXT LongConstantCompositeINTEL=6089 OptNoneINTEL AtomicFloat16AddEXT \
    DebugInfoModuleINTEL SplitBarrierINTEL GroupUniformArithmeticKHR Shader Vector16 \
    Float16Buffer Int64Atomics ImageBasic Pipes DeviceEnqueue LiteralSampler GenericPointer \
    Image1D ImageBuffer NamedBarrier GroupNonUniformVote GroupNonUniformArithmetic \
    GroupNonUniformBallot GroupNonUniformShuffle GroupNonUniformShuffleRelative \
    GroupNonUniformClustered GroupNonUniformQuad StorageUniform16 \
    UniformAndStorageBuffer8BitAccess UniformTexelBufferArrayDynamicIndexing VectorComputeINTEL \
    FPFastMathModeINTEL DotProductInput4x8Bit GroupNonUniformRotateKHR Geometry Tessellation \
    ImageReadWrite ImageMipmap AtomicStorage ImageGatherExtended StorageImageMultisample \
    UniformBufferArrayDynamicIndexing SampledImageArrayDynamicIndexing \
    StorageBufferArrayDynamicIndexing StorageImageArrayDynamicIndexing ClipDistance CullDistance \
    SampleRateShading SampledRect InputAttachment SparseResidency MinLod SampledCubeArray \
    ImageMSArray StorageImageExtendedFormats ImageQuery DerivativeControl InterpolationFunction \
    TransformFeedback StorageImageReadWithoutFormat StorageImageWriteWithoutFormat \
    SubgroupDispatch PipeStorage FragmentShadingRateKHR DrawParameters \
    WorkgroupMemoryExplicitLayoutKHR WorkgroupMemoryExplicitLayout16BitAccessKHR MultiView \
    VariablePointersStorageBuffer RayQueryProvisionalKHR RayQueryKHR RayTracingKHR \
    Float16ImageAMD ImageGatherBiasLodAMD FragmentMaskAMD StencilExportEXT ImageReadWriteLodAMD \
    Int64ImageEXT ShaderClockKHR FragmentFullyCoveredEXT FragmentDensityEXT ShaderNonUniform \
    RuntimeDescriptorArray StorageTexelBufferArrayDynamicIndexing RayTracingNV \
    RayTracingMotionBlurNV PhysicalStorageBufferAddresses RayTracingProvisionalKHR \
    FragmentShaderSampleInterlockEXT FragmentShaderShadingRateInterlockEXT ShaderSMBuiltinsNV \
    FragmentShaderPixelInterlockEXT DemoteToHelperInvocation IntegerFunctions2INTEL \
    TessellationPointSize GeometryPointSize ImageCubeArray ImageRect GeometryStreams \
    MultiViewport TensorsARM StorageTensorArrayDynamicIndexingEXT=4175 \
    StorageTensorArrayNonUniformIndexingEXT=4176 GraphARM \
    WorkgroupMemoryExplicitLayout8BitAccessKHR VariablePointers RayTraversalPrimitiveCullingKHR \
    SampleMaskOverrideCoverageNV GeometryShaderPassthroughNV PerViewAttributesNV \
    InputAttachmentArrayDynamicIndexing UniformBufferArrayNonUniformIndexing \
    SampledImageArrayNonUniformIndexing StorageBufferArrayNonUniformIndexing \
    StorageImageArrayNonUniformIndexing InputAttachmentArrayNonUniformIndexing \
    UniformTexelBufferArrayNonUniformIndexing StorageTexelBufferArrayNonUniformIndexing \
    ShaderViewportIndexLayerEXT ShaderViewportMaskNV ShaderStereoViewNV \
    Bfloat16ConversionINTEL=6115 CacheControlsINTEL BFloat16TypeKHR BFloat16DotProductKHR \
    BFloat16CooperativeMatrixKHR TensorFloat32RoundingINTEL";

pub const DECORATIONS: &str = "\
    RelaxedPrecision SpecId Block BufferBlock RowMajor ColMajor ArrayStride MatrixStride \
    GLSLShared GLSLPacked CPacked BuiltIn NoPerspective Flat Patch Centroid Sample Invariant \
    Restrict Aliased Volatile Constant Coherent NonWritable NonReadable Uniform UniformId \
    SaturatedConversion Stream Location Component Index Binding DescriptorSet Offset XfbBuffer \
    XfbStride FuncParamAttr FPRoundingMode FPFastMathMode LinkageAttributes NoContraction \
    InputAttachmentIndex Alignment MaxByteOffset AlignmentId MaxByteOffsetId NoSignedWrap \
    NoUnsignedWrap ExplicitInterpAMD OverrideCoverageNV PassthroughNV ViewportRelativeNV \
    SecondaryViewportRelativeNV PerPrimitiveEXT PerVertexKHR NonUniform RestrictPointer \
    AliasedPointer BindlessSamplerNV BindlessImageNV BoundSamplerNV BoundImageNV SIMTCallINTEL \
    ReferencedIndirectlyINTEL ClobberINTEL SideEffectsINTEL VectorComputeVariableINTEL \
    FuncParamIOKindINTEL VectorComputeFunctionINTEL StackCallINTEL GlobalVariableOffsetINTEL \
    CounterBuffer UserSemantic UserTypeGOOGLE FunctionRoundingModeINTEL FunctionDenormModeINTEL \
    RegisterINTEL MemoryINTEL NumbanksINTEL BankwidthINTEL MaxPrivateCopiesINTEL SinglepumpINTEL \
    DoublepumpINTEL MaxReplicatesINTEL SimpleDualPortINTEL MergeINTEL BankBitsINTEL \
    ForcePow2DepthINTEL BurstCoalesceINTEL CacheSizeINTEL DontStaticallyCoalesceINTEL \
    PrefetchINTEL StallEnableINTEL FuseLoopsInFunctionINTEL AliasScopeINTEL NoAliasINTEL \
    BufferLocationINTEL IOPipeStorageINTEL FunctionFloatingPointModeINTEL \
    SingleElementVectorINTEL VectorComputeCallableFunctionINTEL MediaBlockIOINTEL \
    CacheControlLoadINTEL CacheControlStoreINTEL";

pub const EXECUTION_MODES: &str = "\
    Invocations SpacingEqual SpacingFractionalEven SpacingFractionalOdd VertexOrderCw \
    VertexOrderCcw PixelCenterInteger OriginUpperLeft OriginLowerLeft EarlyFragmentTests \
    PointMode Xfb DepthReplacing DepthGreater DepthLess DepthUnchanged LocalSize LocalSizeHint \
    InputPoints InputLines InputLinesAdjacency Triangles InputTrianglesAdjacency Quads Isolines \
    OutputVertices OutputPoints OutputLineStrip OutputTriangleStrip VecTypeHint ContractionOff \
    Initializer Finalizer SubgroupSize SubgroupsPerWorkgroup SubgroupsPerWorkgroupId LocalSizeId \
    LocalSizeHintId SubgroupUniformControlFlowKHR PostDepthCoverage DenormPreserve \
    DenormFlushToZero SignedZeroInfNanPreserve RoundingModeRTE RoundingModeRTZ \
    EarlyAndLateFragmentTestsAMD StencilRefReplacingEXT StencilRefUnchangedFrontAMD \
    StencilRefGreaterFrontAMD StencilRefLessFrontAMD StencilRefUnchangedBackAMD \
    StencilRefGreaterBackAMD StencilRefLessBackAMD OutputLinesEXT OutputPrimitivesEXT \
    DerivativeGroupQuadsNV DerivativeGroupLinearNV OutputTrianglesEXT PixelInterlockOrderedEXT \
    PixelInterlockUnorderedEXT SampleInterlockOrderedEXT SampleInterlockUnorderedEXT \
    ShadingRateInterlockOrderedEXT ShadingRateInterlockUnorderedEXT SharedLocalMemorySizeINTEL \
    RoundingModeRTPINTEL RoundingModeRTNINTEL FloatingPointModeALTINTEL \
    FloatingPointModeIEEEINTEL MaxWorkgroupSizeINTEL MaxWorkDimINTEL NoGlobalOffsetINTEL \
    NumSIMDWorkitemsINTEL SchedulerTargetFmaxMhzINTEL StreamingInterfaceINTEL \
    NamedBarrierCountINTEL";

pub const EXECUTION_MODELS: &str = "\
    Vertex TessellationControl TessellationEvaluation Geometry Fragment GLCompute Kernel \
    RayGenerationKHR IntersectionKHR AnyHitKHR ClosestHitKHR MissKHR CallableKHR TaskEXT MeshEXT";

pub const FUNCTION_CONTROLS: &str = "\
    None Inline DontInline Pure Const OptNoneINTEL";

pub const GROUP_OPERATIONS: &str = "\
    Reduce InclusiveScan ExclusiveScan ClusteredReduce PartitionedReduceNV \
    PartitionedInclusiveScanNV PartitionedExclusiveScanNV";

pub const LOOP_CONTROLS: &str = "\
    None Unroll DontUnroll DependencyInfinite DependencyLength MinIterations MaxIterations \
    IterationMultiple PeelCount PartialCount InitiationIntervalINTEL LoopCoalesceINTEL \
    MaxConcurrencyINTEL MaxInterleavingINTEL DependencyArrayINTEL SpeculatedIterationsINTEL \
    PipelineEnableINTEL NoFusionINTEL";

pub const MEMORY_SEMANTICS: &str = "\
    None Acquire Release AcquireRelease SequentiallyConsistent UniformMemory SubgroupMemory \
    WorkgroupMemory CrossWorkgroupMemory AtomicCounterMemory ImageMemory OutputMemory \
    MakeAvailable MakeVisible Volatile";

pub const STORAGE_CLASSES: &str = "\
    UniformConstant Input Uniform Output Workgroup CrossWorkgroup Private Function Generic \
    PushConstant AtomicCounter Image StorageBuffer CallableDataKHR IncomingCallableDataKHR \
    RayPayloadKHR HitAttributeKHR IncomingRayPayloadKHR ShaderRecordBufferKHR \
    PhysicalStorageBuffer TaskPayloadWorkgroupEXT CodeSectionINTEL DeviceOnlyINTEL HostOnlyINTEL";

pub const FAST_MATH_MODES: &str = "\
    None NotNaN NotInf NSZ AllowRecip Fast AllowContractFastINTEL AllowReassocINTEL";

pub const EXTENSIONS: &str = "\
    SPV_KHR_16bit_storage SPV_KHR_8bit_storage SPV_KHR_device_group SPV_KHR_float_controls \
    SPV_KHR_physical_storage_buffer SPV_KHR_multiview SPV_KHR_no_integer_wrap_decoration \
    SPV_KHR_post_depth_coverage SPV_KHR_shader_atomic_counter_ops SPV_KHR_shader_ballot \
    SPV_KHR_shader_clock SPV_KHR_shader_draw_parameters SPV_KHR_storage_buffer_storage_class \
    SPV_KHR_subgroup_vote SPV_KHR_variable_pointers SPV_KHR_vulkan_memory_model \
    SPV_KHR_expect_assume SPV_KHR_integer_dot_product SPV_KHR_bit_instructions \
    SPV_KHR_fragment_shading_rate SPV_KHR_workgroup_memory_explicit_layout SPV_KHR_ray_query \
    SPV_KHR_ray_tracing SPV_KHR_subgroup_uniform_control_flow SPV_KHR_linkonce_odr \
    SPV_KHR_fragment_shader_barycentric SPV_KHR_ray_cull_mask SPV_KHR_uniform_group_instructions \
    SPV_KHR_subgroup_rotate SPV_KHR_non_semantic_info SPV_KHR_terminate_invocation \
    SPV_KHR_cooperative_matrix SPV_KHR_bfloat16 SPV_EXT_demote_to_helper_invocation \
    SPV_EXT_descriptor_indexing SPV_EXT_fragment_fully_covered \
    SPV_EXT_fragment_invocation_density SPV_EXT_fragment_shader_interlock \
    SPV_EXT_physical_storage_buffer SPV_EXT_shader_stencil_export \
    SPV_EXT_shader_viewport_index_layer SPV_EXT_shader_atomic_float_add \
    SPV_EXT_shader_atomic_float_min_max SPV_EXT_shader_image_int64 \
    SPV_EXT_shader_atomic_float16_add SPV_EXT_mesh_shader SPV_EXT_replicated_composites \
    SPV_ARM_tensors SPV_ARM_graph SPV_AMD_gpu_shader_half_float_fetch SPV_AMD_shader_ballot \
    SPV_AMD_shader_explicit_vertex_parameter SPV_AMD_shader_fragment_mask \
    SPV_AMD_shader_image_load_store_lod SPV_AMD_texture_gather_bias_lod \
    SPV_AMD_shader_early_and_late_fragment_tests SPV_GOOGLE_decorate_string \
    SPV_GOOGLE_hlsl_functionality1 SPV_GOOGLE_user_type \
    SPV_INTEL_device_side_avc_motion_estimation SPV_INTEL_media_block_io \
    SPV_INTEL_shader_integer_functions2 SPV_INTEL_subgroups SPV_INTEL_vector_compute \
    SPV_INTEL_float_controls2 SPV_INTEL_function_pointers SPV_INTEL_inline_assembly \
    SPV_INTEL_variable_length_array SPV_INTEL_fpga_memory_attributes \
    SPV_INTEL_unstructured_loop_controls SPV_INTEL_fpga_loop_controls \
    SPV_INTEL_arbitrary_precision_integers SPV_INTEL_arbitrary_precision_floating_point \
    SPV_INTEL_kernel_attributes SPV_INTEL_fpga_memory_accesses SPV_INTEL_fpga_cluster_attributes \
    SPV_INTEL_loop_fuse SPV_INTEL_fpga_buffer_location SPV_INTEL_arbitrary_precision_fixed_point \
    SPV_INTEL_usm_storage_classes SPV_INTEL_io_pipes SPV_ALTERA_blocking_pipes \
    SPV_INTEL_fpga_reg SPV_INTEL_long_constant_composite SPV_INTEL_optnone \
    SPV_INTEL_debug_module SPV_INTEL_fp_fast_math_mode SPV_INTEL_memory_access_aliasing \
    SPV_INTEL_split_barrier SPV_INTEL_bfloat16_conversion SPV_INTEL_cache_controls \
    SPV_INTEL_tensor_float32_conversion SPV_NV_compute_shader_derivatives \
    SPV_NV_cooperative_matrix SPV_NV_fragment_shader_barycentric \
    SPV_NV_geometry_shader_passthrough SPV_NV_ray_tracing SPV_NV_sample_mask_override_coverage \
    SPV_NV_shader_image_footprint SPV_NV_shader_sm_builtins SPV_NV_shader_subgroup_partitioned \
    SPV_NV_shading_rate SPV_NV_stereo_view_rendering SPV_NV_viewport_array2 \
    SPV_NV_bindless_texture SPV_NV_ray_tracing_motion_blur SPV_NVX_multiview_per_view_attributes";
