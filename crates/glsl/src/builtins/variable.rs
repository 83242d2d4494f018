//! The names of the built-in variables.

use super::name_table::NameTable;

/// Declares [`BuiltinVariable`].
macro_rules! variables {
    ($($name:ident)*) => {
        /// A built-in variable or block member, spelled as in GLSL but without `gl_`.
        ///
        /// Constants and the uniform state of old OpenGL are ordinary variables, and have none.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[expect(non_camel_case_types, reason = "the specifications' spelling can be searched for")]
        pub enum BuiltinVariable {
            $(#[doc = concat!("`gl_", stringify!($name), "`")] $name,)*
        }

        impl BuiltinVariable {
            /// Every built-in variable.
            pub const ALL: &[Self] = &[$(Self::$name,)*];
        }

        static NAMES: NameTable<512> = NameTable::new(concat!($("gl_", stringify!($name), " ",)*));
    };
}

variables! {
    BackColor BackSecondaryColor BaryCoordEXT BaryCoordNV BaryCoordNoPerspAMD
    BaryCoordNoPerspCentroidAMD BaryCoordNoPerspEXT BaryCoordNoPerspNV BaryCoordNoPerspSampleAMD
    BaryCoordPullModelAMD BaryCoordSmoothAMD BaryCoordSmoothCentroidAMD BaryCoordSmoothSampleAMD
    BaseInstance BaseInstanceARB BaseVertex BaseVertexARB BoundingBox BoundingBoxEXT BoundingBoxOES
    ClipDistance ClipDistancePerViewNV ClipVertex ClusterIDNV Color CoreCountARM CoreIDARM
    CoreMaxIDARM CullDistance CullDistancePerViewNV CullMaskEXT CullPrimitiveEXT CurrentRayTimeNV
    DeviceIndex DrawID DrawIDARB FogCoord FogFragCoord FragColor FragCoord FragData FragDepth
    FragDepthEXT FragFullyCoveredNV FragInvocationCountEXT FragSizeEXT FragStencilRefARB
    FragmentSizeNV FrontColor FrontFacing FrontSecondaryColor GeometryIndexEXT GlobalInvocationID
    HelperInvocation HitIsLSSNV HitIsSphereNV HitKindBackFacingMicroTriangleNV HitKindEXT
    HitKindFrontFacingMicroTriangleNV HitKindNV HitLSSPositionsNV HitLSSRadiiNV
    HitMicroTriangleVertexBarycentricsNV HitMicroTriangleVertexPositionsNV HitSpherePositionNV
    HitSphereRadiusNV HitTriangleVertexPositionsEXT IncomingRayFlagsEXT IncomingRayFlagsNV
    InstanceCustomIndexEXT InstanceCustomIndexNV InstanceID InstanceIndex InvocationID
    InvocationsPerPixelNV LaunchIDEXT LaunchIDNV LaunchSizeEXT LaunchSizeNV Layer LayerPerViewNV
    LocalInvocationID LocalInvocationIndex MeshViewCountNV MeshViewIndicesNV MultiTexCoord0
    MultiTexCoord1 MultiTexCoord2 MultiTexCoord3 MultiTexCoord4 MultiTexCoord5 MultiTexCoord6
    MultiTexCoord7 Normal NumSubgroups NumWorkGroups ObjectRayDirectionEXT
    ObjectRayDirectionNV ObjectRayOriginEXT ObjectRayOriginNV ObjectToWorld3x4EXT ObjectToWorldEXT
    ObjectToWorldNV PatchVerticesIn PointCoord PointSize Position PositionPerViewNV PrimitiveCountNV
    PrimitiveID PrimitiveIDIn PrimitiveIndicesNV PrimitiveLineIndicesEXT PrimitivePointIndicesEXT
    PrimitiveShadingRateEXT PrimitiveTriangleIndicesEXT RayTmaxEXT RayTmaxNV RayTminEXT RayTminNV
    SIMDGroupSizeAMD SMCountNV SMIDNV SampleID SampleMask SampleMaskIn SamplePosition SecondaryColor
    SecondaryFragColorEXT SecondaryFragDataEXT SecondaryPositionNV SecondaryViewportMaskNV
    ShadingRateEXT SubGroupEqMaskARB SubGroupGeMaskARB SubGroupGtMaskARB SubGroupInvocationARB
    SubGroupLeMaskARB SubGroupLtMaskARB SubGroupSizeARB SubgroupEqMask SubgroupGeMask SubgroupGtMask
    SubgroupID SubgroupInvocationID SubgroupLeMask SubgroupLtMask SubgroupSize TaskCountNV TessCoord
    TessLevelInner TessLevelOuter TexCoord TileApronSizeQCOM TileDimensionQCOM TileOffsetQCOM Vertex
    VertexID VertexIndex ViewID_OVR ViewIndex ViewportIndex ViewportMask ViewportMaskPerViewNV
    WarpIDARM WarpIDNV WarpMaxIDARM WarpsPerSMNV WorkGroupID WorkGroupSize WorldRayDirectionEXT
    WorldRayDirectionNV WorldRayOriginEXT WorldRayOriginNV WorldToObject3x4EXT WorldToObjectEXT
    WorldToObjectNV
}

impl BuiltinVariable {
    /// The variable of this name, `gl_` included, in whichever version or extension.
    pub fn from_name(name: &str) -> Option<Self> {
        NAMES.find(name).map(|position| Self::ALL[position])
    }

    /// The name in GLSL.
    pub fn name(self) -> &'static str {
        NAMES.name(self as usize)
    }

    /// The name without `gl_`.
    pub(super) fn stem(self) -> &'static str {
        &self.name()["gl_".len()..]
    }
}
