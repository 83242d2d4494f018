//! What Vulkan demands of each built-in. A number is the end of a VUID.

use spirula_grammar::{BuiltIn as B, ExecutionMode, StorageClass};

use super::row::{Form, PerPrimitive, Row};
use crate::check::{ANY, BOOL, FLOAT, INT, Models, Pattern, UINT};

const F32: Pattern = FLOAT.bits(32);
const I32: Pattern = INT.bits(32);
const FLAG: Form = Form::Plain(BOOL);
const INTEGER: Form = Form::Plain(I32);
const REAL: Form = Form::Plain(F32);

const fn integers(count: u8) -> Form {
    Form::Plain(I32.vector_of(count))
}

const fn reals(count: u8) -> Form {
    Form::Plain(F32.vector_of(count))
}

const VERTEX: Models = Models::VERTEX;
const GEOMETRY: Models = Models::GEOMETRY;
const FRAGMENT: Models = Models::FRAGMENT;
const MESH_NV: Models = Models::MESH_NV;
const MESH_EXT: Models = Models::MESH_EXT;
const TASK_OR_MESH: Models = Models::TASK.or(Models::MESH);
const WORKGROUPS: Models = Models::WORKGROUPS;
/// The stages that see several vertices at once.
const MANY_VERTICES: Models = Models::TESSELLATION.or(GEOMETRY).or(Models::MESH);
const FIRST_STAGES: Models = VERTEX.or(Models::MESH);
/// The stages that can be the last before the rasterizer.
const LAST_STAGES: Models = FIRST_STAGES.or(Models::TESS_EVALUATION).or(GEOMETRY);
const HITS: Models = Models::HITS;
const OBJECTS: Models = HITS.or(Models::INTERSECTION);
const RAYS: Models = OBJECTS.or(Models::MISS);
const TILES: Models = FRAGMENT.or(Models::COMPUTE);

/// A row whose VUIDs for model, class and type follow each other from `first`.
const fn row(models: Models, class: Option<StorageClass>, form: Form, first: u16) -> Row {
    Row {
        models: (models, first),
        class: (class, first + 1),
        form: (form, first + 2),
        output_in: (Models::NONE, 0),
        input_in: (Models::NONE, 0),
        arrayed_in: Models::NONE,
        per_primitive: None,
        mode: None,
        length: None,
        per_view: None,
        tolerated_in: Models::NONE,
        may_be_member: true,
        is_advisory: false,
    }
}

const fn input(models: Models, form: Form, first: u16) -> Row {
    row(models, Some(StorageClass::Input), form, first)
}

const fn output(models: Models, form: Form, first: u16) -> Row {
    row(models, Some(StorageClass::Output), form, first)
}

/// An input of every stage, whose VUIDs for class and type follow each other from `first`.
const fn everywhere(form: Form, first: u16) -> Row {
    Row { models: (Models::ALL, 0), ..input(Models::ALL, form, first - 1) }
}

/// A member of `gl_PerVertex` that the fragment shader does not see.
const fn per_vertex(form: Form, first: u16) -> Row {
    Row {
        class: (None, first + 2),
        form: (form, first + 3),
        output_in: (FIRST_STAGES, first + 1),
        arrayed_in: MANY_VERTICES,
        ..row(VERTEX.or(MANY_VERTICES), None, form, first)
    }
}

const fn distances(first: u16) -> Row {
    Row {
        models: (VERTEX.or(MANY_VERTICES).or(FRAGMENT), first),
        input_in: (FRAGMENT, first + 2),
        class: (None, first + 3),
        form: (Form::Array(F32), first + 4),
        ..per_vertex(Form::Array(F32), first)
    }
}

/// `Layer` and `ViewportIndex`.
const fn destination(first: u16, per_primitive: PerPrimitive) -> Row {
    Row {
        class: (None, 0),
        output_in: (LAST_STAGES, first + 2),
        input_in: (FRAGMENT, first + 3),
        form: (INTEGER, first + 4),
        arrayed_in: Models::ALL,
        per_primitive: Some(per_primitive),
        ..row(LAST_STAGES.or(FRAGMENT), None, INTEGER, first)
    }
}

const fn tessellation_levels(count: u32, first: u16) -> Row {
    Row {
        class: (None, 0),
        output_in: (Models::TESS_CONTROL, first + 1),
        input_in: (Models::TESS_EVALUATION, first + 2),
        form: (Form::ArrayOf(count, F32), first + 3),
        ..row(Models::TESSELLATION, None, REAL, first)
    }
}

const fn indices(element: Pattern, mode: ExecutionMode, first: u16) -> Row {
    Row {
        mode: Some((mode, first + 1)),
        class: (Some(StorageClass::Output), first + 2),
        form: (Form::Array(element), first + 3),
        length: Some(first + 5),
        ..output(MESH_EXT, INTEGER, first)
    }
}

const fn per_view(form: Form, first: u16) -> Row {
    Row {
        per_view: Some(first + 2),
        form: (form, first + 3),
        arrayed_in: MESH_NV,
        ..output(MESH_NV, form, first).advisory()
    }
}

const fn heap(class: u16) -> Row {
    Row {
        class: (Some(StorageClass::UniformConstant), class),
        form: (Form::Plain(ANY), 0),
        ..everywhere(FLAG, class)
    }
    .no_member()
}

const fn primitives(decoration: u16, form: u16) -> PerPrimitive {
    PerPrimitive { decoration, form, length: form + 1 }
}

impl Row {
    const fn advisory(self) -> Self {
        Self { is_advisory: true, ..self }
    }

    const fn no_member(self) -> Self {
        Self { may_be_member: false, ..self }
    }

    const fn tolerated_in(self, tolerated_in: Models) -> Self {
        Self { tolerated_in, ..self }
    }

    const fn arrayed_in(self, arrayed_in: Models) -> Self {
        Self { arrayed_in, ..self }
    }
}

/// The row of a built-in. Those without one are unconstrained.
#[rustfmt::skip]
pub fn row_of(builtin: B) -> Option<Row> {
    Some(match builtin {
        B::Position => per_vertex(reals(4), 4318),
        B::PointSize => per_vertex(REAL, 4314).tolerated_in(Models::MESH),
        B::ClipDistance => distances(4187),
        B::CullDistance => distances(4196),

        B::VertexIndex => input(VERTEX, INTEGER, 4398),
        B::InstanceIndex => input(VERTEX, INTEGER, 4263),
        B::BaseInstance => input(VERTEX, INTEGER, 4181),
        B::BaseVertex => input(VERTEX, INTEGER, 4184),
        B::DrawIndex => input(VERTEX.or(TASK_OR_MESH), INTEGER, 4207),
        B::DeviceIndex => everywhere(INTEGER, 4205),
        B::ViewIndex => input(VERTEX.or(MANY_VERTICES).or(FRAGMENT).without(MESH_NV), INTEGER, 4401)
            .tolerated_in(Models::ALL.without(Models::COMPUTE)),

        B::InvocationId => input(Models::TESS_CONTROL.or(GEOMETRY), INTEGER, 4257),
        B::PatchVertices => input(Models::TESSELLATION, INTEGER, 4308),
        B::TessCoord => input(Models::TESS_EVALUATION, reals(3), 4387),
        B::TessLevelOuter => tessellation_levels(4, 4390),
        B::TessLevelInner => tessellation_levels(2, 4394),

        B::Layer => destination(4272, primitives(7039, 10592)),
        B::ViewportIndex => destination(4404, primitives(7060, 10601)),
        B::PrimitiveId => Row {
            class: (None, 4335),
            input_in: (Models::TESSELLATION.or(FRAGMENT).or(OBJECTS), 4334),
            output_in: (Models::MESH, 4336),
            form: (INTEGER, 4337),
            per_primitive: Some(primitives(7040, 10595)),
            ..row(MANY_VERTICES.or(FRAGMENT).or(OBJECTS), None, INTEGER, 4330)
        }.arrayed_in(Models::ALL).tolerated_in(Models::MESH),
        B::PrimitiveShadingRateKHR => Row {
            per_primitive: Some(primitives(7059, 10598)),
            ..output(FIRST_STAGES.or(GEOMETRY), INTEGER, 4484)
        },
        B::CullPrimitiveEXT => Row {
            per_primitive: Some(PerPrimitive { decoration: 7038, form: 7036, length: 10589 }),
            ..output(MESH_EXT, FLAG, 7034)
        },
        B::PrimitivePointIndicesEXT => indices(I32, ExecutionMode::OutputPoints, 7041),
        B::PrimitiveLineIndicesEXT => indices(I32.vector_of(2), ExecutionMode::OutputLinesEXT, 7047),
        B::PrimitiveTriangleIndicesEXT => indices(I32.vector_of(3), ExecutionMode::OutputTrianglesEXT, 7053),

        B::FragCoord => input(FRAGMENT, reals(4), 4210),
        B::FragDepth => Row { mode: Some((ExecutionMode::DepthReplacing, 4216)), ..output(FRAGMENT, REAL, 4213) },
        B::FragInvocationCountEXT => input(FRAGMENT, INTEGER, 4217),
        B::FragSizeEXT => input(FRAGMENT, integers(2), 4220),
        B::FragStencilRefEXT => output(FRAGMENT, Form::Plain(INT), 4223),
        B::FrontFacing => input(FRAGMENT, FLAG, 4229),
        B::FullyCoveredEXT => input(FRAGMENT, FLAG, 4232),
        B::HelperInvocation => input(FRAGMENT, FLAG, 4239),
        B::PointCoord => input(FRAGMENT, reals(2), 4311),
        B::SampleId => input(FRAGMENT, INTEGER, 4354),
        B::SampleMask => row(FRAGMENT, None, Form::Array(I32), 4357),
        B::SamplePosition => input(FRAGMENT, reals(2), 4360),
        B::ShadingRateKHR => input(FRAGMENT, INTEGER, 4490),
        B::BaryCoordKHR => input(FRAGMENT, reals(3), 4154),
        B::BaryCoordNoPerspKHR => input(FRAGMENT, reals(3), 4160),

        B::GlobalInvocationId => input(WORKGROUPS, integers(3), 4236),
        B::LocalInvocationId => input(WORKGROUPS, integers(3), 4281),
        B::LocalInvocationIndex => input(WORKGROUPS, INTEGER, 4284),
        B::NumWorkgroups => input(WORKGROUPS.without(Models::TASK_NV.or(MESH_NV)), integers(3), 4296)
            .tolerated_in(WORKGROUPS),
        B::WorkgroupId => input(WORKGROUPS, integers(3), 4422),
        // It is a constant, which is what the VUID of its class demands.
        B::WorkgroupSize => input(WORKGROUPS, integers(3), 4425),
        B::NumSubgroups => input(WORKGROUPS, INTEGER, 4293).no_member(),
        B::SubgroupId => input(WORKGROUPS, INTEGER, 4367).no_member(),
        B::SubgroupEqMask => everywhere(integers(4), 4370).no_member(),
        B::SubgroupGeMask => everywhere(integers(4), 4372).no_member(),
        B::SubgroupGtMask => everywhere(integers(4), 4374).no_member(),
        B::SubgroupLeMask => everywhere(integers(4), 4376).no_member(),
        B::SubgroupLtMask => everywhere(integers(4), 4378).no_member(),
        B::SubgroupLocalInvocationId => everywhere(INTEGER, 4380).no_member(),
        B::SubgroupSize => everywhere(INTEGER, 4382).no_member(),

        B::LaunchIdKHR => input(Models::RAY_TRACING, integers(3), 4266),
        B::LaunchSizeKHR => input(Models::RAY_TRACING, integers(3), 4269),
        B::CullMaskKHR => input(RAYS, INTEGER, 6735),
        B::IncomingRayFlagsKHR => input(RAYS, INTEGER, 4248),
        B::RayTmaxKHR => input(RAYS, REAL, 4348),
        B::RayTminKHR => input(RAYS, REAL, 4351),
        B::WorldRayDirectionKHR => input(RAYS, reals(3), 4428),
        B::WorldRayOriginKHR => input(RAYS, reals(3), 4431),
        B::InstanceCustomIndexKHR => input(OBJECTS, INTEGER, 4251),
        B::InstanceId => input(OBJECTS, INTEGER, 4254),
        B::ObjectRayDirectionKHR => input(OBJECTS, reals(3), 4299),
        B::ObjectRayOriginKHR => input(OBJECTS, reals(3), 4302),
        B::ObjectToWorldKHR => input(OBJECTS, Form::Transform, 4305),
        B::WorldToObjectKHR => input(OBJECTS, Form::Transform, 4434),
        B::RayGeometryIndexKHR => input(OBJECTS, INTEGER, 4345),
        B::HitKindKHR => input(HITS, INTEGER, 4242),
        B::HitTNV => input(HITS, REAL, 4245),
        B::HitTriangleVertexPositionsKHR => input(HITS, Form::ArrayOf(3, F32.vector_of(3)), 8747),

        B::SamplerHeapEXT => heap(11239),
        B::ResourceHeapEXT => heap(11241),

        B::SMCountNV => everywhere(INTEGER, 4363),
        B::SMIDNV => everywhere(INTEGER, 4365),
        B::WarpsPerSMNV => everywhere(INTEGER, 4418),
        B::WarpIDNV => everywhere(INTEGER, 4420),
        B::CoreCountARM => everywhere(INTEGER, 7595),
        B::CoreMaxIDARM => everywhere(INTEGER, 7597),
        B::CoreIDARM => everywhere(INTEGER, 7599),
        B::WarpMaxIDARM => everywhere(INTEGER, 7601),
        B::WarpIDARM => everywhere(INTEGER, 7603),
        B::TileOffsetQCOM => input(TILES, Form::Plain(UINT.bits(32).vector_of(2)), 10626),
        B::TileDimensionQCOM => input(TILES, Form::Plain(UINT.bits(32).vector_of(3)), 10629),
        B::TileApronSizeQCOM => input(TILES, Form::Plain(UINT.bits(32).vector_of(2)), 10632),

        B::BaryCoordNoPerspAMD => input(FRAGMENT, reals(2), 4157).advisory(),
        // The specification asks for three components; its extension and all compilers have two.
        B::BaryCoordNoPerspCentroidAMD => input(FRAGMENT, Form::Plain(F32.vector()), 4163).advisory(),
        B::BaryCoordNoPerspSampleAMD => input(FRAGMENT, reals(2), 4166).advisory(),
        B::BaryCoordPullModelAMD => input(FRAGMENT, reals(3), 4169).advisory(),
        B::BaryCoordSmoothAMD => input(FRAGMENT, reals(2), 4172).advisory(),
        B::BaryCoordSmoothCentroidAMD => input(FRAGMENT, reals(2), 4175).advisory(),
        B::BaryCoordSmoothSampleAMD => input(FRAGMENT, reals(2), 4178).advisory(),
        B::ShaderIndexAMDX => everywhere(INTEGER, 9175).advisory(),

        B::TaskCountNV => output(Models::TASK_NV, INTEGER, 4384).advisory(),
        B::PrimitiveCountNV => output(MESH_NV, INTEGER, 4327).advisory(),
        B::PrimitiveIndicesNV => output(MESH_NV, Form::Array(I32), 4338).advisory(),
        B::MeshViewCountNV => input(MESH_NV.or(Models::TASK_NV), INTEGER, 4287).advisory(),
        B::MeshViewIndicesNV => input(MESH_NV.or(Models::TASK_NV), Form::Array(I32), 4290).advisory(),
        B::ClipDistancePerViewNV => per_view(Form::ArrayOfArrays(F32), 4192),
        B::CullDistancePerViewNV => per_view(Form::ArrayOfArrays(F32), 4201),
        B::LayerPerViewNV => per_view(Form::Array(I32), 4277),
        B::PositionPerViewNV => per_vertex(Form::Array(F32.vector_of(4)), 4322).advisory(),
        B::ViewportMaskNV => output(LAST_STAGES.without(MESH_EXT), Form::Array(I32), 4409)
            .arrayed_in(MESH_NV).advisory(),
        B::ViewportMaskPerViewNV => output(VERTEX.or(MANY_VERTICES).without(MESH_EXT), Form::Array(I32), 4412)
            .arrayed_in(MANY_VERTICES).advisory(),

        B::CurrentRayTimeNV => input(RAYS, REAL, 4942).advisory(),
        B::HitIsSphereNV => input(HITS, FLAG, 10513).advisory(),
        B::HitIsLSSNV => input(HITS, FLAG, 10516).advisory(),
        B::HitSpherePositionNV => input(HITS, reals(3), 10519).advisory(),
        B::HitSphereRadiusNV => input(HITS, REAL, 10522).advisory(),
        B::HitLSSPositionsNV => input(HITS, Form::ArrayOf(2, F32.vector_of(3)), 10525).advisory(),
        B::HitLSSRadiiNV => input(HITS, Form::ArrayOf(2, F32), 10528).advisory(),
        B::ClusterIDNV => input(HITS, INTEGER, 10531).advisory(),
        _ => return None,
    })
}
