//! How the tree dump words built-in functions and variables.

use std::borrow::Cow;

use super::{BuiltinFunction, BuiltinVariable, Family, TextureForm};
use crate::language::{Dialect, Stage, Stages};
use crate::types::Storage;

impl BuiltinFunction {
    /// Whether the tree dump shows a call as it shows those of a shader's own functions. It does
    /// for the old texture functions, in the versions that deprecate them.
    pub fn is_dumped_as_call(self, dialect: Dialect) -> bool {
        let is_current =
            if dialect.is_es() { dialect.version == 100 } else { dialect.has_fixed_function() };
        self.family() == Family::LegacyTexture && !is_current
    }

    /// The wording of a call in the tree dump.
    pub fn tree_label(self) -> Cow<'static, str> {
        use BuiltinFunction::*;
        let name = self.name();
        let stem = name.trim_end_matches("ARB").trim_end_matches("AMD");
        if let Some(label) = self.irregular_label() {
            return label.into();
        }
        if let (Family::LegacyTexture, Some(form)) = (self.family(), self.texture_form()) {
            let part = |part, text| if form.contains(part) { text } else { "" };
            let (lod, gradient) =
                (part(TextureForm::LOD, "Lod"), part(TextureForm::GRADIENT, "Grad"));
            return format!("texture{}{lod}{gradient}", part(TextureForm::PROJECTIVE, "Proj"))
                .into();
        }
        let is_capitalized =
            ["atomic", "hitObject", "memoryBarrier"].iter().any(|start| name.starts_with(start))
                || matches!(
                    self,
                    barrier
                        | equal
                        | floor
                        | groupMemoryBarrier
                        | notEqual
                        | packDouble2x32
                        | packSnorm4x8
                        | packUnorm4x8
                        | sign
                        | unpackDouble2x32
                        | unpackSnorm4x8
                        | unpackUnorm4x8
                );
        if is_capitalized {
            format!("{}{}", stem[..1].to_uppercase(), &stem[1..]).into()
        } else {
            stem.into()
        }
    }

    fn irregular_label(self) -> Option<&'static str> {
        use BuiltinFunction::*;
        Some(match self {
            abs => "Absolute value",
            acos => "arc cosine",
            acosh => "arc hyp. cosine",
            allThreadsEqualNV => "allInvocationsEqual",
            allThreadsNV => "allInvocations",
            anyThreadNV => "anyInvocation",
            asin => "arc sine",
            asinh => "arc hyp. sine",
            atan => "arc tangent",
            atanh => "arc hyp. tangent",
            bfloat16BitsToIntEXT
            | floate4m3BitsToIntEXT
            | floate5m2BitsToIntEXT
            | floatmxint8BitsToIntEXT
            | floatue8m0BitsToIntEXT => "floatBitsToInt",
            bfloat16BitsToUintEXT
            | floate4m3BitsToUintEXT
            | floate5m2BitsToUintEXT
            | floatmxint8BitsToUintEXT
            | floatue8m0BitsToUintEXT => "floatBitsToUint",
            bitfieldReverse => "bitFieldReverse",
            ceil => "Ceiling",
            controlBarrier => "Barrier",
            coopMatLoad => "Load cooperative matrix KHR",
            coopMatLoadNV => "Load cooperative matrix NV",
            coopMatLoadTensorNV => "Load cooperative matrix tensor NV",
            coopMatMulAdd => "MulAdd cooperative matrices KHR",
            coopMatMulAddNV => "MulAdd cooperative matrices NV",
            coopMatStore => "Store cooperative matrix KHR",
            coopMatStoreNV => "Store cooperative matrix NV",
            coopMatStoreTensorNV => "Store cooperative matrix tensor NV",
            coopMatTransposeNV => "Transpose cooperative matrix",
            coopVecOuterProductAccumulateNV => "Cooperative vector outer product accumulate NV",
            coopVecReduceSumAccumulateNV => "Cooperative vector reduce sum accumulate NV",
            coopVecStoreNV => "Store cooperative vector NV",
            cos => "cosine",
            cosh => "hyp. cosine",
            cross => "cross-product",
            dFdx => "dPdx",
            dFdxCoarse => "dPdxCoarse",
            dFdxFine => "dPdxFine",
            dFdy => "dPdy",
            dFdyCoarse => "dPdyCoarse",
            dFdyFine => "dPdyFine",
            debugPrintfEXT => "Debug printf",
            dot | dotEXT => "dot-product",
            dotAccSatEXT => "dot-product-accumulate-saturate",
            dotPacked4x8AccSatEXT => "dot-product-packed-accumulate-saturate",
            dotPacked4x8EXT => "dot-product-packed",
            executeCallableEXT => "executeCallableKHR",
            faceforward => "face-forward",
            fetchMicroTriangleVertexBarycentricNV => "MicroTriangleVertexBarycentricNV",
            fetchMicroTriangleVertexPositionNV => "MicroTriangleVertexPositionNV",
            fract => "Fraction",
            fragmentMaskFetchAMD => "fragmentMaskFetchAMD",
            greaterThan => "Compare Greater Than",
            greaterThanEqual => "Compare Greater Than or Equal",
            halfBitsToInt16 => "float16BitsToInt16",
            halfBitsToUint16 => "float16BitsToUint16",
            helperInvocationEXT => "IsHelperInvocation",
            imageSamples => "imageQuerySamples",
            imageSize => "imageQuerySize",
            imulExtended => "iMulExtended",
            int16BitsToHalf => "int16BitsToFloat16",
            intBitsToBFloat16EXT
            | intBitsToFloate4m3EXT
            | intBitsToFloate5m2EXT
            | intBitsToFloatmxint8EXT
            | intBitsToFloatue8m0EXT => "intBitsToFloat",
            inversesqrt => "inverse sqrt",
            lessThan => "Compare Less Than",
            lessThanEqual => "Compare Less Than or Equal",
            matrixCompMult => "component-wise multiply",
            noise1 | noise2 | noise3 | noise4 => "noise",
            not => "Negate conditional",
            outerProduct => "outer product",
            reportIntersectionEXT => "reportIntersectionNV",
            setTensorLayoutBlockSizeNV => "setBlockSize",
            setTensorLayoutClampValueNV => "setClampValue",
            setTensorLayoutDimensionNV => "setDimension",
            setTensorLayoutStrideNV => "setStride",
            setTensorViewClipNV => "clipTensorView",
            setTensorViewDimensionsNV => "setTensorViewDimensions",
            setTensorViewStrideNV => "setTensorViewStride",
            sin => "sine",
            sinh => "hyp. sine",
            sliceTensorLayoutNV => "slice",
            sparseTextureGradOffsetClampARB => "sparseTextureGradOffsetClam",
            tan => "tangent",
            tanh => "hyp. tangent",
            tensorReadARM => "Read from tensor",
            tensorSizeARM => "Get tensor size",
            tensorWriteARM => "Write to tensor",
            texelFetch => "textureFetch",
            texelFetchOffset => "textureFetchOffset",
            textureQueryLOD => "textureQueryLod",
            traceRayEXT => "traceRayKHR",
            uaddCarry => "addCarry",
            uint16BitsToHalf => "uint16BitsToFloat16",
            uintBitsToBFloat16EXT
            | uintBitsToFloate4m3EXT
            | uintBitsToFloate5m2EXT
            | uintBitsToFloatmxint8EXT
            | uintBitsToFloatue8m0EXT => "uintBitsToFloat",
            umulExtended => "uMulExtended",
            usubBorrow => "subBorrow",
            _ => return None,
        })
    }
}

impl BuiltinVariable {
    /// The word after the type in the tree dump.
    pub fn tree_label(self) -> &'static str {
        use BuiltinVariable::*;
        match self {
            BaryCoordEXT | BaryCoordNV => "BaryCoordKHR",
            BaryCoordNoPerspAMD => "BaryCoordNoPersp",
            BaryCoordNoPerspCentroidAMD => "BaryCoordNoPerspCentroid",
            BaryCoordNoPerspEXT | BaryCoordNoPerspNV => "BaryCoordNoPerspKHR",
            BaryCoordNoPerspSampleAMD => "BaryCoordNoPerspSample",
            BaryCoordPullModelAMD => "BaryCoordPullModel",
            BaryCoordSmoothAMD => "BaryCoordSmooth",
            BaryCoordSmoothCentroidAMD => "BaryCoordSmoothCentroid",
            BaryCoordSmoothSampleAMD => "BaryCoordSmoothSample",
            BaseInstanceARB => "BaseInstance",
            BaseVertexARB => "BaseVertex",
            BoundingBoxEXT | BoundingBoxOES => "BoundingBox",
            CoreCountARM
            | CoreIDARM
            | CoreMaxIDARM
            | CullMaskEXT
            | HitMicroTriangleVertexBarycentricsNV
            | HitMicroTriangleVertexPositionsNV
            | HitTriangleVertexPositionsEXT
            | ObjectToWorld3x4EXT
            | TileApronSizeQCOM
            | TileDimensionQCOM
            | TileOffsetQCOM
            | WarpIDARM
            | WarpMaxIDARM
            | WorldToObject3x4EXT => "unknown built-in variable",
            DrawID | DrawIDARB => "DrawId",
            FogCoord => "FogFragCoord",
            FragDepthEXT => "FragDepth",
            FragStencilRefARB => "FragStencilRef",
            FrontFacing => "Face",
            HitKindEXT => "HitKindNV",
            HitLSSPositionsNV => "HitSpherePositionsNV",
            IncomingRayFlagsEXT => "IncomingRayFlagsNV",
            InstanceCustomIndexEXT => "InstanceCustomIndexNV",
            InstanceID => "InstanceId",
            LaunchIDEXT | LaunchIDNV => "LaunchIdNV",
            LaunchSizeEXT => "LaunchSizeNV",
            SampleMask => "SampleMaskIn",
            ObjectRayDirectionEXT => "ObjectRayDirectionNV",
            ObjectRayOriginEXT => "ObjectRayOriginNV",
            ObjectToWorldEXT => "ObjectToWorldNV",
            PatchVerticesIn => "PatchVertices",
            PrimitiveIDIn => "PrimitiveID",
            PrimitiveShadingRateEXT => "PrimitiveShadingRateKHR",
            RayTmaxEXT | RayTmaxNV => "ObjectRayTmaxNV",
            RayTminEXT | RayTminNV => "ObjectRayTminNV",
            SIMDGroupSizeAMD | SubGroupSizeARB => "SubGroupSize",
            SampleID => "SampleId",
            ShadingRateEXT => "ShadingRateKHR",
            SubGroupEqMaskARB => "SubGroupEqMask",
            SubGroupGeMaskARB => "SubGroupGeMask",
            SubGroupGtMaskARB => "SubGroupGtMask",
            SubGroupInvocationARB => "SubGroupInvocation",
            SubGroupLeMaskARB => "SubGroupLeMask",
            SubGroupLtMaskARB => "SubGroupLtMask",
            VertexID => "VertexId",
            ViewID_OVR => "ViewIndex",
            ViewportMask => "ViewportMaskNV",
            WorldRayDirectionEXT => "WorldRayDirectionNV",
            WorldRayOriginEXT => "WorldRayOriginNV",
            WorldToObjectEXT => "WorldToObjectNV",
            _ => self.stem(),
        }
    }

    /// The word that the tree dump has in place of this variable's `storage`, if any.
    pub fn tree_storage(self, storage: Storage, stage: Stage) -> Option<&'static str> {
        use BuiltinVariable::*;
        if !matches!(storage, Storage::Input | Storage::Output) {
            return None;
        }
        let is_vertex_output =
            storage == Storage::Output && !stage.is_in(Stages::TESS_CONTROL | Stages::MESH);
        Some(match self {
            Position if is_vertex_output => "gl_Position",
            PointSize if is_vertex_output => "gl_PointSize",
            ClipVertex if is_vertex_output => "gl_ClipVertex",
            VertexID => "gl_VertexId",
            InstanceID if stage == Stage::Vertex => "gl_InstanceId",
            FragCoord => "gl_FragCoord",
            FrontFacing => "gl_FrontFacing",
            PointCoord => "gl_PointCoord",
            FragColor | FragData => "fragColor",
            FragDepth | FragDepthEXT => "gl_FragDepth",
            FragStencilRefARB => "gl_FragStencilRefARB",
            _ => return None,
        })
    }
}
