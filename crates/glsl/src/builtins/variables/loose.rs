//! The built-in variables that are no members of blocks.

use crate::builtins::BuiltinVariable::{self, *};
use crate::language::Extension::{self, *};
use crate::language::{Dialect, Gate, Profile, Stage, Stages};

/// Where a variable exists, and its declaration.
type Row = (Gate, &'static str);

const NEVER: u16 = Gate::NEVER;

const fn desktop(version: u16, extensions: &'static [Extension]) -> Gate {
    Gate::CLOSED.or_desktop(version, extensions)
}

pub(super) fn declaration(variable: BuiltinVariable, dialect: Dialect) -> Option<Row> {
    shared(variable, dialect)
        .or_else(|| vertex(variable, dialect))
        .or_else(|| primitive(variable, dialect))
        .or_else(|| fragment(variable, dialect))
        .or_else(|| workgroup(variable, dialect))
        .or_else(|| subgroup(variable, dialect))
        .or_else(|| ray(variable, dialect))
}

fn within(stages: Stages, (gate, text): Row) -> Option<Row> {
    Some((gate.in_stages(stages), text))
}

/// The variables whose declaration depends on the stage.
fn shared(variable: BuiltinVariable, dialect: Dialect) -> Option<Row> {
    const HIT_OR_INTERSECTION: Stages = Stages::HIT.union(Stages::INTERSECTION);
    const RAY: Gate = desktop(460, &[NV_ray_tracing, EXT_ray_tracing]);
    const FROM_GEOMETRY: &[Extension] = &[EXT_geometry_shader, OES_geometry_shader];
    const FIXED: Gate = Gate::desktop(110).fixed_function();
    const EARLY_LAYER: Gate = desktop(410, &[ARB_shader_viewport_layer_array, NV_viewport_array2]);
    let stage = dialect.stage;
    Some(match (variable, stage) {
        (Color | SecondaryColor, Stage::Fragment | Stage::Vertex) => (FIXED, "in vec4"),
        (FogFragCoord, Stage::Fragment) => (FIXED, "in float"),
        (TexCoord, Stage::Fragment) => (FIXED, "in vec4[]"),
        (ClipDistance, Stage::Fragment) => (Gate::desktop(130), "in float[]"),
        (PrimitiveID, Stage::Fragment) => {
            (Gate::since(150, 320).or_es(310, FROM_GEOMETRY), "flat in es:highp int")
        }
        (PrimitiveID, Stage::Geometry) => (Gate::since(150, 310), "out es:highp int"),
        (PrimitiveID, _) if stage.is_in(HIT_OR_INTERSECTION) => (RAY, "in int"),
        (PrimitiveID, _) => {
            (Gate::since(150, 310).in_stages(Stages::TESSELLATION), "in es:highp int")
        }
        (InstanceID, _) if stage.is_in(HIT_OR_INTERSECTION) => (RAY, "in int"),
        (Layer, Stage::Fragment) => {
            (Gate::since(430, 320).or_es(310, FROM_GEOMETRY), "flat in es:highp int")
        }
        (Layer, Stage::Geometry) => (Gate::since(150, 310), "out es:highp int"),
        (ViewportIndex, Stage::Fragment) => (Gate::desktop(430), "flat in int"),
        (ViewportIndex, Stage::Geometry) => {
            (Gate::desktop(410).or_desktop(150, &[ARB_viewport_array]), "out int")
        }
        (Layer | ViewportIndex, _) => {
            (EARLY_LAYER.in_stages(Stages::VERTEX | Stages::TESSELLATION), "out int")
        }
        (DeviceIndex, _) => (Gate::extension(140, 310, &[EXT_device_group]), "flat in highp int"),
        (ViewIndex, Stage::Mesh) => (desktop(450, &[EXT_multiview]), "in int"),
        (ViewIndex, _) => (
            Gate::extension(140, 310, &[EXT_multiview])
                .in_stages(Stages::VERTEX_PROCESSING | Stages::FRAGMENT),
            "flat in highp int",
        ),
        (ViewID_OVR, _) => (
            Gate::extension(330, 300, &[OVR_multiview, OVR_multiview2])
                .in_stages(Stages::VERTEX | Stages::FRAGMENT),
            "flat in highp uint",
        ),
        (TileOffsetQCOM | TileApronSizeQCOM | TileDimensionQCOM, _) => (
            Gate::extension(460, 310, &[QCOM_tile_shading])
                .in_stages(Stages::FRAGMENT | Stages::COMPUTE),
            if variable == TileDimensionQCOM {
                "flat in highp uvec3"
            } else {
                "flat in highp uvec2"
            },
        ),
        _ => return None,
    })
}

fn vertex(variable: BuiltinVariable, dialect: Dialect) -> Option<Row> {
    const FIXED: Gate = Gate::desktop(110).fixed_function();
    const PARAMETERS: Gate = desktop(440, &[ARB_shader_draw_parameters]);
    let drawing = Stages::VERTEX | Stages::TASK | Stages::MESH;
    let row = match variable {
        DrawID => return within(drawing, (Gate::desktop(460), "in int")),
        DrawIDARB => return within(drawing, (PARAMETERS, "in int")),
        BaseVertex | BaseInstance => (Gate::desktop(460), "in int"),
        BaseVertexARB | BaseInstanceARB => (PARAMETERS, "in int"),
        VertexIndex | InstanceIndex => (Gate::since(140, 310).vulkan_only(), "in es:highp int"),
        VertexID => (Gate::since(130, 300).opengl_only(), "in es:highp int"),
        InstanceID => (
            Gate::since(140, 300)
                .or_desktop(110, &[EXT_draw_instanced, ARB_draw_instanced])
                .or_es(100, &[EXT_draw_instanced])
                .opengl_only(),
            "in es:highp int",
        ),
        Position => (Gate::ALWAYS, "out es:highp vec4"),
        PointSize if dialect.version == 100 => (Gate::ALWAYS, "out mediump float"),
        PointSize => (Gate::ALWAYS, "out es:highp float"),
        ClipDistance => (Gate::desktop(130), "out float[]"),
        Vertex | Color | SecondaryColor | MultiTexCoord0 | MultiTexCoord1 | MultiTexCoord2
        | MultiTexCoord3 | MultiTexCoord4 | MultiTexCoord5 | MultiTexCoord6 | MultiTexCoord7 => {
            (FIXED, "in vec4")
        }
        Normal => (FIXED, "in vec3"),
        FogCoord => (FIXED, "in float"),
        ClipVertex | FrontColor | BackColor | FrontSecondaryColor | BackSecondaryColor => {
            (FIXED, "out vec4")
        }
        TexCoord => (FIXED, "out vec4[]"),
        FogFragCoord => (FIXED, "out float"),
        _ => return None,
    };
    within(Stages::VERTEX, row)
}

/// The variables of the stages that shape primitives.
fn primitive(variable: BuiltinVariable, dialect: Dialect) -> Option<Row> {
    const CORE: Gate = Gate::since(150, 310);
    const STEREO: Gate = desktop(450, &[NV_stereo_view_rendering]);
    const PER_VIEW: Gate = desktop(450, &[NVX_multiview_per_view_attributes]);
    const BOX: &str = "patch out highp vec4[2]";
    let last = Stages::VERTEX_PROCESSING - Stages::TESS_CONTROL;
    let controls = dialect.stage == Stage::TessControl;
    let (stages, row) = match variable {
        PrimitiveIDIn => (Stages::GEOMETRY, (CORE, "in es:highp int")),
        InvocationID if controls => (Stages::TESS_CONTROL, (CORE, "in es:highp int")),
        InvocationID => (
            Stages::GEOMETRY,
            (
                Gate::since(400, 310).or_desktop(150, &[ARB_gpu_shader5, NV_gpu_shader5]),
                "in es:highp int",
            ),
        ),
        PatchVerticesIn => (Stages::TESSELLATION, (CORE, "in es:highp int")),
        TessCoord => (Stages::TESS_EVALUATION, (CORE, "in es:highp vec3")),
        TessLevelOuter if controls => (Stages::TESS_CONTROL, (CORE, "patch out es:highp float[4]")),
        TessLevelInner if controls => (Stages::TESS_CONTROL, (CORE, "patch out es:highp float[2]")),
        TessLevelOuter => (Stages::TESS_EVALUATION, (CORE, "patch in es:highp float[4]")),
        TessLevelInner => (Stages::TESS_EVALUATION, (CORE, "patch in es:highp float[2]")),
        BoundingBox => (Stages::TESS_CONTROL, (Gate::es(320), BOX)),
        BoundingBoxEXT => (
            Stages::TESS_CONTROL,
            (Gate::extension(NEVER, 310, &[EXT_primitive_bounding_box]), BOX),
        ),
        BoundingBoxOES => (
            Stages::TESS_CONTROL,
            (Gate::extension(NEVER, 310, &[OES_primitive_bounding_box]), BOX),
        ),
        ViewportMask => (last, (desktop(430, &[NV_viewport_array2]), "out int[]")),
        SecondaryPositionNV => (last, (STEREO, "out vec4")),
        SecondaryViewportMaskNV => (last, (STEREO, "out int[]")),
        PositionPerViewNV => (last, (PER_VIEW, "out vec4[]")),
        ViewportMaskPerViewNV => (last, (PER_VIEW, "out int[]")),
        PrimitiveShadingRateEXT => (
            Stages::VERTEX | Stages::GEOMETRY,
            (Gate::extension(450, 310, &[EXT_fragment_shading_rate]), "out highp int"),
        ),
        _ => return None,
    };
    within(stages, row)
}

fn fragment(variable: BuiltinVariable, dialect: Dialect) -> Option<Row> {
    const SAMPLES: Gate = Gate::since(400, 320)
        .or_desktop(130, &[ARB_sample_shading])
        .or_es(310, &[OES_sample_variables]);
    const BLENDING: Gate = Gate::extension(NEVER, 100, &[EXT_blend_func_extended]);
    const DENSITY: Gate = Gate::extension(450, 310, &[EXT_fragment_invocation_density]);
    const RATE_IMAGE: Gate = Gate::extension(450, 320, &[NV_shading_rate_image]);
    const EXPLICIT: Gate = desktop(450, &[AMD_shader_explicit_vertex_parameter]);
    let colors = Gate::ALWAYS
        .before(if dialect.profile == Profile::Compatibility { NEVER } else { 420 }, 300);
    let row = match variable {
        FragCoord if dialect.version == 100 => (Gate::ALWAYS, "in mediump vec4"),
        FragCoord => (Gate::ALWAYS, "in es:highp vec4"),
        FrontFacing => (Gate::ALWAYS, "in bool"),
        PointCoord => (Gate::since(120, 100), "in es:mediump vec2"),
        FragColor => (colors, "out es:mediump vec4"),
        FragData => (colors, "out es:mediump vec4[MaxDrawBuffers]"),
        FragDepth => (Gate::since(110, 300), "out es:highp float"),
        FragDepthEXT => (Gate::extension(NEVER, 100, &[EXT_frag_depth]), "out highp float"),
        FragStencilRefARB => (desktop(140, &[ARB_shader_stencil_export]), "out int"),
        SecondaryFragColorEXT => (BLENDING, "out mediump vec4"),
        SecondaryFragDataEXT => (BLENDING, "out mediump vec4[MaxDualSourceDrawBuffersEXT]"),
        CullDistance => (Gate::desktop(450), "in float[]"),
        HelperInvocation => (Gate::since(450, 310), "in bool"),
        SampleID => (SAMPLES, "flat in es:lowp int"),
        SamplePosition => (SAMPLES, "in es:mediump vec2"),
        SampleMask => (SAMPLES, "out es:highp int[]"),
        SampleMaskIn => {
            (SAMPLES.or_desktop(150, &[ARB_gpu_shader5, NV_gpu_shader5]), "flat in es:highp int[]")
        }
        FragFullyCoveredNV => (desktop(430, &[NV_conservative_raster_underestimation]), "in bool"),
        FragSizeEXT => (DENSITY, "flat in ivec2"),
        FragInvocationCountEXT => (DENSITY, "flat in int"),
        FragmentSizeNV => (RATE_IMAGE, "flat in ivec2"),
        InvocationsPerPixelNV => (RATE_IMAGE, "flat in int"),
        ShadingRateEXT => {
            (Gate::extension(450, 310, &[EXT_fragment_shading_rate]), "flat in es:highp int")
        }
        BaryCoordEXT | BaryCoordNoPerspEXT => {
            (Gate::extension(450, 320, &[EXT_fragment_shader_barycentric]), "in vec3")
        }
        BaryCoordNV | BaryCoordNoPerspNV => {
            (Gate::extension(450, 320, &[NV_fragment_shader_barycentric]), "in vec3")
        }
        BaryCoordPullModelAMD => (EXPLICIT, "in vec3"),
        BaryCoordNoPerspAMD
        | BaryCoordNoPerspCentroidAMD
        | BaryCoordNoPerspSampleAMD
        | BaryCoordSmoothAMD
        | BaryCoordSmoothCentroidAMD
        | BaryCoordSmoothSampleAMD => (EXPLICIT, "in vec2"),
        _ => return None,
    };
    within(Stages::FRAGMENT, row)
}

fn workgroup(variable: BuiltinVariable, dialect: Dialect) -> Option<Row> {
    const MESH_NV: Gate = Gate::extension(450, 320, &[NV_mesh_shader]);
    const MESH: Gate = Gate::extension(450, 320, &[EXT_mesh_shader]);
    let (core, counts) = match dialect.stage {
        Stage::Task | Stage::Mesh => {
            (Gate::extension(450, 320, &[NV_mesh_shader, EXT_mesh_shader]), MESH)
        }
        _ => [Gate::since(430, 310).or_desktop(420, &[ARB_compute_shader]); 2].into(),
    };
    let (stages, row) = match variable {
        NumWorkGroups => (Stages::WORKGROUP, (counts, "in highp uvec3")),
        WorkGroupSize => (Stages::WORKGROUP, (core, "const highp uvec3")),
        WorkGroupID | LocalInvocationID | GlobalInvocationID => {
            (Stages::WORKGROUP, (core, "in highp uvec3"))
        }
        LocalInvocationIndex => (Stages::WORKGROUP, (core, "in highp uint")),
        NumSubgroups | SubgroupID => (
            Stages::WORKGROUP,
            (Gate::extension(420, 310, &[KHR_shader_subgroup_basic]), "in highp uint"),
        ),
        TaskCountNV => (Stages::TASK, (MESH_NV, "out uint")),
        MeshViewCountNV => (Stages::TASK | Stages::MESH, (MESH_NV, "in uint")),
        MeshViewIndicesNV => (Stages::TASK | Stages::MESH, (MESH_NV, "in uint[4]")),
        PrimitiveCountNV => (Stages::MESH, (MESH_NV, "out uint")),
        PrimitiveIndicesNV => (Stages::MESH, (MESH_NV, "out uint[]")),
        PrimitivePointIndicesEXT => (Stages::MESH, (MESH, "out uint[]")),
        PrimitiveLineIndicesEXT => (Stages::MESH, (MESH, "out uvec2[]")),
        PrimitiveTriangleIndicesEXT => (Stages::MESH, (MESH, "out uvec3[]")),
        _ => return None,
    };
    within(stages, row)
}

fn subgroup(variable: BuiltinVariable, dialect: Dialect) -> Option<Row> {
    const BALLOT: Gate = desktop(450, &[ARB_shader_ballot]);
    const MULTIPROCESSORS: Gate = Gate::extension(140, 310, &[NV_shader_sm_builtins]);
    Some(match variable {
        SubgroupSize | SubgroupInvocationID => (
            Gate::extension(140, 310, &[KHR_shader_subgroup_basic]),
            "flat volatile in mediump uint",
        ),
        SubgroupEqMask | SubgroupGeMask | SubgroupGtMask | SubgroupLeMask | SubgroupLtMask => (
            Gate::extension(140, 310, &[KHR_shader_subgroup_ballot]),
            "flat volatile in highp uvec4",
        ),
        SubGroupSizeARB if !dialect.is_spirv() => (BALLOT, "uniform uint"),
        SubGroupSizeARB | SubGroupInvocationARB => (BALLOT, "flat volatile in uint"),
        SubGroupEqMaskARB | SubGroupGeMaskARB | SubGroupGtMaskARB | SubGroupLeMaskARB
        | SubGroupLtMaskARB => (BALLOT, "flat volatile in uint64_t"),
        SIMDGroupSizeAMD => (desktop(440, &[AMD_gcn_shader]), "in int"),
        WarpsPerSMNV | SMCountNV => (MULTIPROCESSORS, "flat in highp uint"),
        WarpIDNV | SMIDNV => (MULTIPROCESSORS, "flat volatile in highp uint"),
        CoreCountARM | CoreIDARM | CoreMaxIDARM | WarpIDARM | WarpMaxIDARM => {
            (Gate::extension(140, 310, &[ARM_shader_core_builtins]), "flat in highp uint")
        }
        _ => return None,
    })
}

fn ray(variable: BuiltinVariable, dialect: Dialect) -> Option<Row> {
    const OBJECT: Stages = Stages::HIT.union(Stages::INTERSECTION);
    const WORLD: Stages = OBJECT.union(Stages::MISS);
    let (stages, text) = match variable {
        LaunchIDEXT | LaunchIDNV | LaunchSizeEXT | LaunchSizeNV => {
            (Stages::RAY_TRACING, "in uvec3")
        }
        WorldRayOriginEXT | WorldRayOriginNV | WorldRayDirectionEXT | WorldRayDirectionNV
        | ObjectRayOriginNV | ObjectRayDirectionNV => (WORLD, "in vec3"),
        RayTmaxEXT if dialect.stage == Stage::Intersection => (WORLD, "volatile in float"),
        RayTminEXT | RayTminNV | RayTmaxEXT | RayTmaxNV | CurrentRayTimeNV => (WORLD, "in float"),
        IncomingRayFlagsEXT | IncomingRayFlagsNV | CullMaskEXT => (WORLD, "in uint"),
        ObjectRayOriginEXT | ObjectRayDirectionEXT => (OBJECT, "in vec3"),
        InstanceCustomIndexEXT | InstanceCustomIndexNV | GeometryIndexEXT => (OBJECT, "in int"),
        ObjectToWorldEXT | ObjectToWorldNV | WorldToObjectEXT | WorldToObjectNV => {
            (OBJECT, "in mat4x3")
        }
        ObjectToWorld3x4EXT | WorldToObject3x4EXT => (OBJECT, "in mat3x4"),
        HitKindEXT | HitKindNV => (Stages::HIT, "in uint"),
        HitTriangleVertexPositionsEXT | HitMicroTriangleVertexPositionsNV => {
            (Stages::HIT, "in vec3[3]")
        }
        HitMicroTriangleVertexBarycentricsNV => (Stages::HIT, "in vec2[3]"),
        HitKindFrontFacingMicroTriangleNV | HitKindBackFacingMicroTriangleNV => {
            return Some((Gate::desktop(460), "in uint"));
        }
        ClusterIDNV => (Stages::HIT, "in int"),
        HitIsSphereNV | HitIsLSSNV => (Stages::HIT, "in bool"),
        HitSpherePositionNV => (Stages::HIT, "in vec3"),
        HitSphereRadiusNV => (Stages::HIT, "in float"),
        HitLSSPositionsNV => (Stages::HIT, "in vec3[2]"),
        HitLSSRadiiNV => (Stages::HIT, "in float[2]"),
        _ => return None,
    };
    let extensions: &[Extension] = match variable {
        CurrentRayTimeNV => &[NV_ray_tracing_motion_blur],
        CullMaskEXT => &[EXT_ray_cull_mask],
        HitTriangleVertexPositionsEXT => &[EXT_ray_tracing_position_fetch],
        HitMicroTriangleVertexPositionsNV | HitMicroTriangleVertexBarycentricsNV => {
            &[NV_displacement_micromap]
        }
        ClusterIDNV => &[NV_cluster_acceleration_structure],
        HitSpherePositionNV | HitSphereRadiusNV | HitLSSRadiiNV => &[NV_linear_swept_spheres],
        HitIsSphereNV | HitIsLSSNV | HitLSSPositionsNV => &[],
        _ if variable.name().ends_with("NV") => &[NV_ray_tracing],
        _ => &[EXT_ray_tracing],
    };
    within(stages, (desktop(460, extensions), text))
}
