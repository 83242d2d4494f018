//! The names of the built-in functions.

use super::name_table::NameTable;

/// Declares [`BuiltinFunction`] and [`Family`].
macro_rules! functions {
    ($($(#[$doc:meta])* $family:ident { $($name:ident)* })*) => {
        /// A built-in function, with all of its overloads. It is spelled as in GLSL.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[expect(non_camel_case_types, reason = "the specifications' spelling can be searched for")]
        pub enum BuiltinFunction {
            $($(#[doc = stringify!($name)] $name,)*)*
        }

        /// A group of built-in functions that are declared, checked and lowered alike.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Family {
            $($(#[$doc])* $family,)*
        }

        impl BuiltinFunction {
            /// Every built-in function.
            pub const ALL: &[Self] = &[$($(Self::$name,)*)*];

            /// The group that the function belongs to.
            pub fn family(self) -> Family {
                match self {
                    $($(Self::$name)|* => Family::$family,)*
                }
            }
        }

        static NAMES: NameTable<2048> = NameTable::new(concat!($($(stringify!($name), " ",)*)*));
    };
}

functions! {
    /// Trigonometric, exponential, common, geometric, matrix and relational functions.
    Math {
        abs acos acosh all any asin asinh atan atanh ceil clamp cos cosh cross cubeFaceCoordAMD
        cubeFaceIndexAMD degrees determinant distance dot equal exp exp2 faceforward floor fma fract
        frexp greaterThan greaterThanEqual inverse inversesqrt isinf isnan ldexp length lessThan
        lessThanEqual log log2 matrixCompMult max max3 mid3 min min3 mix r#mod modf noise1 noise2
        noise3 noise4 normalize not notEqual outerProduct pow radians reflect refract round
        roundEven sign sin sinh smoothstep sqrt step tan tanh transpose trunc
    }
    /// Integer functions, packing and reinterpretation.
    Bits {
        absoluteDifference addSaturate average averageRounded bfloat16BitsToIntEXT
        bfloat16BitsToUintEXT bitCount bitcastExtractfe2m1EXT bitcastExtractfe2m3EXT
        bitcastExtractfe3m2EXT bitfieldExtract bitfieldInsert bitfieldReverse countLeadingZeros
        countTrailingZeros dotAccSatEXT dotEXT dotPacked4x8AccSatEXT dotPacked4x8EXT
        doubleBitsToInt64 doubleBitsToUint64 findLSB findMSB float16BitsToInt16 float16BitsToUint16
        floatBitsToInt floatBitsToUint floate4m3BitsToIntEXT floate4m3BitsToUintEXT
        floate5m2BitsToIntEXT floate5m2BitsToUintEXT floatmxint8BitsToIntEXT
        floatmxint8BitsToUintEXT floatue8m0BitsToIntEXT floatue8m0BitsToUintEXT halfBitsToInt16
        halfBitsToUint16 imulExtended int16BitsToFloat16 int16BitsToHalf int64BitsToDouble
        intBitsToBFloat16EXT intBitsToFloat intBitsToFloate4m3EXT intBitsToFloate5m2EXT
        intBitsToFloatmxint8EXT intBitsToFloatue8m0EXT multiply32x16 pack16 pack32 pack64
        packDouble2x32 packFloat16xfe2m1EXT packFloat16xfe2m3EXT packFloat16xfe3m2EXT packFloat2x16
        packFloat2xfe2m1EXT packFloat4xfe2m1EXT packFloat4xfe2m3EXT packFloat4xfe3m2EXT
        packFloat8xfe2m1EXT packFloat8xfe2m3EXT packFloat8xfe3m2EXT packHalf2x16 packInt2x16
        packInt2x32 packInt4x16 packSnorm2x16 packSnorm4x8 packUint2x16 packUint2x32 packUint4x16
        packUnorm2x16 packUnorm4x8 saturatedConvertEXT subtractSaturate uaddCarry
        uint16BitsToFloat16 uint16BitsToHalf uint64BitsToDouble uintBitsToBFloat16EXT
        uintBitsToFloat uintBitsToFloate4m3EXT uintBitsToFloate5m2EXT uintBitsToFloatmxint8EXT
        uintBitsToFloatue8m0EXT umulExtended unpack16 unpack32 unpack8 unpackDouble2x32
        unpackFloat16xfe2m1EXT unpackFloat16xfe2m3EXT unpackFloat16xfe3m2EXT unpackFloat2x16
        unpackFloat2xfe2m1EXT unpackFloat4xfe2m1EXT unpackFloat4xfe2m3EXT unpackFloat4xfe3m2EXT
        unpackFloat8xfe2m1EXT unpackFloat8xfe2m3EXT unpackFloat8xfe3m2EXT unpackHalf2x16
        unpackInt2x16 unpackInt2x32 unpackInt4x16 unpackSnorm2x16 unpackSnorm4x8 unpackUint2x16
        unpackUint2x32 unpackUint4x16 unpackUnorm2x16 unpackUnorm4x8 usubBorrow
    }
    /// Functions that belong to one stage, and those that talk to tools.
    Stage {
        EmitMeshTasksEXT EmitStreamVertex EmitVertex EndPrimitive EndStreamPrimitive
        SetMeshOutputsEXT abortEXT assumeEXT beginInvocationInterlockARB clock2x32ARB clockARB
        clockRealtime2x32EXT clockRealtimeEXT dFdx dFdxCoarse dFdxFine dFdy dFdyCoarse dFdyFine
        debugPrintfEXT endInvocationInterlockARB expectEXT ftransform fwidth fwidthCoarse fwidthFine
        helperInvocationEXT interpolateAtCentroid interpolateAtOffset interpolateAtSample
        interpolateAtVertexAMD timeAMD writePackedPrimitiveIndices4x8NV
    }
    /// Cooperative matrices and vectors, and tensors.
    Cooperative {
        bitcastQCOM coopMatLoad coopMatLoadNV coopMatLoadTensorNV coopMatMulAdd coopMatMulAddNV
        coopMatPerElementNV coopMatReduceNV coopMatStore coopMatStoreNV coopMatStoreTensorNV
        coopMatTransposeNV coopVecLoadNV coopVecMatMulAddNV coopVecMatMulNV
        coopVecOuterProductAccumulateNV coopVecReduceSumAccumulateNV coopVecStoreNV
        coopmatToVectorQCOM createTensorLayoutNV createTensorViewNV extractSubArrayQCOM
        setTensorLayoutBlockSizeNV setTensorLayoutClampValueNV setTensorLayoutDimensionNV
        setTensorLayoutStrideNV setTensorViewClipNV setTensorViewDimensionsNV setTensorViewStrideNV
        sliceTensorLayoutNV tensorReadARM tensorSizeARM tensorWriteARM vectorToCoopmatQCOM
    }
    /// Ray tracing pipelines, ray queries and hit objects.
    Ray {
        executeCallableEXT executeCallableNV fetchMicroTriangleVertexBarycentricNV
        fetchMicroTriangleVertexPositionNV hitObjectExecuteShaderEXT hitObjectExecuteShaderNV
        hitObjectGetAttributesEXT hitObjectGetAttributesNV hitObjectGetClusterIdNV
        hitObjectGetCurrentTimeEXT hitObjectGetCurrentTimeNV hitObjectGetGeometryIndexEXT
        hitObjectGetGeometryIndexNV hitObjectGetHitKindEXT hitObjectGetHitKindNV
        hitObjectGetInstanceCustomIndexEXT hitObjectGetInstanceCustomIndexNV
        hitObjectGetInstanceIdEXT hitObjectGetInstanceIdNV
        hitObjectGetIntersectionTriangleVertexPositionsEXT hitObjectGetLSSPositionsNV
        hitObjectGetLSSRadiiNV hitObjectGetObjectRayDirectionEXT hitObjectGetObjectRayDirectionNV
        hitObjectGetObjectRayOriginEXT hitObjectGetObjectRayOriginNV hitObjectGetObjectToWorldEXT
        hitObjectGetObjectToWorldNV hitObjectGetPrimitiveIndexEXT hitObjectGetPrimitiveIndexNV
        hitObjectGetRayFlagsEXT hitObjectGetRayTMaxEXT hitObjectGetRayTMaxNV hitObjectGetRayTMinEXT
        hitObjectGetRayTMinNV hitObjectGetShaderBindingTableRecordIndexEXT
        hitObjectGetShaderBindingTableRecordIndexNV hitObjectGetShaderRecordBufferHandleEXT
        hitObjectGetShaderRecordBufferHandleNV hitObjectGetSpherePositionNV
        hitObjectGetSphereRadiusNV hitObjectGetWorldRayDirectionEXT hitObjectGetWorldRayDirectionNV
        hitObjectGetWorldRayOriginEXT hitObjectGetWorldRayOriginNV hitObjectGetWorldToObjectEXT
        hitObjectGetWorldToObjectNV hitObjectIsEmptyEXT hitObjectIsEmptyNV hitObjectIsHitEXT
        hitObjectIsHitNV hitObjectIsLSSHitNV hitObjectIsMissEXT hitObjectIsMissNV
        hitObjectIsSphereHitNV hitObjectRecordEmptyEXT hitObjectRecordEmptyNV
        hitObjectRecordFromQueryEXT hitObjectRecordHitMotionNV hitObjectRecordHitNV
        hitObjectRecordHitWithIndexMotionNV hitObjectRecordHitWithIndexNV hitObjectRecordMissEXT
        hitObjectRecordMissMotionEXT hitObjectRecordMissMotionNV hitObjectRecordMissNV
        hitObjectReorderExecuteEXT hitObjectSetShaderBindingTableRecordIndexEXT
        hitObjectTraceMotionReorderExecuteEXT hitObjectTraceRayEXT hitObjectTraceRayMotionEXT
        hitObjectTraceRayMotionNV hitObjectTraceRayNV hitObjectTraceReorderExecuteEXT
        ignoreIntersectionNV rayQueryConfirmIntersectionEXT rayQueryGenerateIntersectionEXT
        rayQueryGetIntersectionBarycentricsEXT rayQueryGetIntersectionCandidateAABBOpaqueEXT
        rayQueryGetIntersectionClusterIdNV rayQueryGetIntersectionFrontFaceEXT
        rayQueryGetIntersectionGeometryIndexEXT rayQueryGetIntersectionInstanceCustomIndexEXT
        rayQueryGetIntersectionInstanceIdEXT
        rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT
        rayQueryGetIntersectionLSSHitValueNV rayQueryGetIntersectionLSSPositionsNV
        rayQueryGetIntersectionLSSRadiiNV rayQueryGetIntersectionObjectRayDirectionEXT
        rayQueryGetIntersectionObjectRayOriginEXT rayQueryGetIntersectionObjectToWorldEXT
        rayQueryGetIntersectionPrimitiveIndexEXT rayQueryGetIntersectionSpherePositionNV
        rayQueryGetIntersectionSphereRadiusNV rayQueryGetIntersectionTEXT
        rayQueryGetIntersectionTriangleVertexPositionsEXT rayQueryGetIntersectionTypeEXT
        rayQueryGetIntersectionWorldToObjectEXT rayQueryGetRayFlagsEXT rayQueryGetRayTMinEXT
        rayQueryGetWorldRayDirectionEXT rayQueryGetWorldRayOriginEXT rayQueryInitializeEXT
        rayQueryIsLSSHitNV rayQueryIsSphereHitNV rayQueryProceedEXT rayQueryTerminateEXT
        reorderThreadEXT
        reorderThreadNV reportIntersectionEXT reportIntersectionNV terminateRayNV traceNV
        traceRayEXT traceRayMotionNV
    }
    /// Operations across a subgroup.
    Subgroup {
        addInvocationsAMD addInvocationsExclusiveScanAMD addInvocationsExclusiveScanNonUniformAMD
        addInvocationsInclusiveScanAMD addInvocationsInclusiveScanNonUniformAMD
        addInvocationsNonUniformAMD allInvocations allInvocationsARB allInvocationsEqual
        allInvocationsEqualARB allThreadsEqualNV allThreadsNV anyInvocation anyInvocationARB
        anyThreadNV ballotARB maxInvocationsAMD maxInvocationsExclusiveScanAMD
        maxInvocationsExclusiveScanNonUniformAMD maxInvocationsInclusiveScanAMD
        maxInvocationsInclusiveScanNonUniformAMD maxInvocationsNonUniformAMD mbcntAMD
        minInvocationsAMD minInvocationsExclusiveScanAMD minInvocationsExclusiveScanNonUniformAMD
        minInvocationsInclusiveScanAMD minInvocationsInclusiveScanNonUniformAMD
        minInvocationsNonUniformAMD readFirstInvocationARB readInvocationARB
        subgroupAdd subgroupAll subgroupAllEqual subgroupAnd subgroupAny subgroupBallot
        subgroupBallotBitCount subgroupBallotBitExtract subgroupBallotExclusiveBitCount
        subgroupBallotFindLSB subgroupBallotFindMSB subgroupBallotInclusiveBitCount
        subgroupBroadcast subgroupBroadcastFirst subgroupClusteredAdd subgroupClusteredAnd
        subgroupClusteredMax subgroupClusteredMin subgroupClusteredMul subgroupClusteredOr
        subgroupClusteredRotate subgroupClusteredXor subgroupElect subgroupExclusiveAdd
        subgroupExclusiveAnd subgroupExclusiveMax subgroupExclusiveMin subgroupExclusiveMul
        subgroupExclusiveOr subgroupExclusiveXor subgroupInclusiveAdd subgroupInclusiveAnd
        subgroupInclusiveMax subgroupInclusiveMin subgroupInclusiveMul subgroupInclusiveOr
        subgroupInclusiveXor subgroupInverseBallot subgroupMax subgroupMin subgroupMul subgroupOr
        subgroupPartitionNV subgroupPartitionedAddNV subgroupPartitionedAndNV
        subgroupPartitionedExclusiveAddNV subgroupPartitionedExclusiveAndNV
        subgroupPartitionedExclusiveMaxNV subgroupPartitionedExclusiveMinNV
        subgroupPartitionedExclusiveMulNV subgroupPartitionedExclusiveOrNV
        subgroupPartitionedExclusiveXorNV subgroupPartitionedInclusiveAddNV
        subgroupPartitionedInclusiveAndNV subgroupPartitionedInclusiveMaxNV
        subgroupPartitionedInclusiveMinNV subgroupPartitionedInclusiveMulNV
        subgroupPartitionedInclusiveOrNV subgroupPartitionedInclusiveXorNV subgroupPartitionedMaxNV
        subgroupPartitionedMinNV subgroupPartitionedMulNV subgroupPartitionedOrNV
        subgroupPartitionedXorNV subgroupQuadAll subgroupQuadAny subgroupQuadBroadcast
        subgroupQuadSwapDiagonal subgroupQuadSwapHorizontal subgroupQuadSwapVertical subgroupRotate
        subgroupShuffle subgroupShuffleDown subgroupShuffleUp subgroupShuffleXor subgroupXor
        swizzleInvocationsAMD swizzleInvocationsMaskedAMD writeInvocationAMD
    }
    /// Control and memory barriers.
    Barrier {
        barrier controlBarrier controlBarrierArrive controlBarrierWait groupMemoryBarrier
        memoryBarrier memoryBarrierAtomicCounter memoryBarrierBuffer memoryBarrierImage
        memoryBarrierShared subgroupBarrier subgroupMemoryBarrier subgroupMemoryBarrierBuffer
        subgroupMemoryBarrierImage subgroupMemoryBarrierShared
    }
    /// Storage images, subpass inputs and tile images.
    Image {
        colorAttachmentReadEXT depthAttachmentReadEXT imageLoad imageLoadLodAMD imageSamples
        imageSize imageStore imageStoreLodAMD sparseImageLoadARB sparseImageLoadLodAMD
        stencilAttachmentReadEXT subpassLoad
    }
    /// Atomic operations on memory, images and counters.
    Atomic {
        atomicAdd atomicAnd atomicCompSwap atomicCounter atomicCounterAdd atomicCounterAddARB
        atomicCounterAnd atomicCounterAndARB atomicCounterCompSwap atomicCounterCompSwapARB
        atomicCounterDecrement atomicCounterExchange atomicCounterExchangeARB atomicCounterIncrement
        atomicCounterMax atomicCounterMaxARB atomicCounterMin atomicCounterMinARB atomicCounterOr
        atomicCounterOrARB atomicCounterSubtract atomicCounterSubtractARB atomicCounterXor
        atomicCounterXorARB atomicExchange atomicLoad atomicMax atomicMin atomicOr atomicStore
        atomicXor imageAtomicAdd imageAtomicAnd imageAtomicCompSwap imageAtomicExchange
        imageAtomicLoad imageAtomicMax imageAtomicMin imageAtomicOr imageAtomicStore imageAtomicXor
    }
    /// Sampling, fetching and gathering. See [`TextureForm`](super::TextureForm).
    Texture {
        sparseTexelFetchARB sparseTexelFetchOffsetARB sparseTextureARB sparseTextureClampARB
        sparseTextureGatherARB sparseTextureGatherLodAMD sparseTextureGatherLodOffsetAMD
        sparseTextureGatherLodOffsetsAMD sparseTextureGatherOffsetARB sparseTextureGatherOffsetsARB
        sparseTextureGradARB sparseTextureGradClampARB sparseTextureGradOffsetARB
        sparseTextureGradOffsetClampARB sparseTextureLodARB sparseTextureLodOffsetARB
        sparseTextureOffsetARB sparseTextureOffsetClampARB texelFetch texelFetchOffset texture
        textureClampARB textureGather textureGather4x1OffsetQCOM textureGather4x1QCOM
        textureGatherDOffsetQCOM textureGatherDQCOM textureGatherH2OffsetQCOM textureGatherH2QCOM
        textureGatherLodAMD textureGatherLodOffsetAMD textureGatherLodOffsetsAMD textureGatherOffset
        textureGatherOffsets textureGatherV2OffsetQCOM textureGatherV2QCOM textureGrad
        textureGradClampARB textureGradOffset textureGradOffsetClampARB textureLod textureLodOffset
        textureOffset textureOffsetClampARB textureProj textureProjGrad textureProjGradOffset
        textureProjLod textureProjLodOffset textureProjOffset
    }
    /// Texture functions with parameter lists of their own.
    VendorTexture {
        fragmentFetchAMD fragmentMaskFetchAMD sparseTexelsResidentARB textureBlockMatchGatherSADQCOM
        textureBlockMatchGatherSSDQCOM textureBlockMatchSADQCOM textureBlockMatchSSDQCOM
        textureBlockMatchWindowSADQCOM textureBlockMatchWindowSSDQCOM textureBoxFilterQCOM
        textureFootprintClampNV textureFootprintGradClampNV textureFootprintGradNV
        textureFootprintLodNV textureFootprintNV textureWeightedQCOM
    }
    /// Questions about a texture.
    TextureQuery {
        textureQueryLOD textureQueryLevels textureQueryLod textureSamples textureSize
    }
    /// The texture functions of GLSL 1.10 and ESSL 1.00, whose names include the sampler type.
    LegacyTexture {
        shadow1D shadow1DArray shadow1DArrayLod shadow1DGradARB shadow1DLod shadow1DProj
        shadow1DProjGradARB shadow1DProjLod shadow2D shadow2DArray shadow2DEXT shadow2DGradARB
        shadow2DLod shadow2DProj shadow2DProjEXT shadow2DProjGradARB shadow2DProjLod shadow2DRect
        shadow2DRectGradARB shadow2DRectProj shadow2DRectProjGradARB texture1D texture1DArray
        texture1DArrayLod texture1DGradARB texture1DLod texture1DProj texture1DProjGradARB
        texture1DProjLod texture2D texture2DArray texture2DArrayLod texture2DGradARB
        texture2DGradEXT texture2DLod texture2DLodEXT texture2DProj texture2DProjGradARB
        texture2DProjGradEXT texture2DProjLod texture2DProjLodEXT texture2DRect texture2DRectGradARB
        texture2DRectProj texture2DRectProjGradARB texture3D texture3DGradARB texture3DLod
        texture3DProj texture3DProjGradARB texture3DProjLod textureCube textureCubeGradARB
        textureCubeGradEXT textureCubeLod textureCubeLodEXT
    }
}

impl BuiltinFunction {
    /// The function of this name, in whichever version or extension.
    pub fn from_name(name: &str) -> Option<Self> {
        NAMES.find(name).map(|position| Self::ALL[position])
    }

    /// The name in GLSL.
    pub fn name(self) -> &'static str {
        NAMES.name(self as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::BuiltinFunction;

    #[test]
    fn every_function_is_found_by_its_name() {
        for &function in BuiltinFunction::ALL {
            assert_eq!(BuiltinFunction::from_name(function.name()), Some(function));
        }
        assert_eq!(BuiltinFunction::from_name("texture4D"), None);
    }
}
