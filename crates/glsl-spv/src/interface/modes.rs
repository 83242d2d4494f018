//! Execution modes, and the size of a workgroup.

use spirula_glsl::builtins::BuiltinVariable;
use spirula_glsl::language::{Extension, Stage};
use spirula_glsl::tree::{
    DepthLayout, Interlock, ModeFlags, Primitive, Spacing, StencilLayout, Value, VariableId,
    VertexOrder,
};
use spirula_glsl::types::{Qualifiers, Scalar, TypeId};
use spirula_grammar::{BuiltIn, Capability, Decoration, ExecutionMode as Mode, Op, Version};
use spirula_spirv::Id;
use spirula_spirv::builder::{Operands, Section};

use crate::generator::{Generator, Traits};

const FLAG_MODES: [(ModeFlags, Mode); 17] = [
    (ModeFlags::PIXEL_CENTER_INTEGER, Mode::PixelCenterInteger),
    (ModeFlags::POINT_MODE, Mode::PointMode),
    (ModeFlags::EARLY_FRAGMENT_TESTS, Mode::EarlyFragmentTests),
    (ModeFlags::EARLY_AND_LATE_FRAGMENT_TESTS, Mode::EarlyAndLateFragmentTestsAMD),
    (ModeFlags::POST_DEPTH_COVERAGE, Mode::PostDepthCoverage),
    (ModeFlags::NON_COHERENT_COLOR_READ, Mode::NonCoherentColorAttachmentReadEXT),
    (ModeFlags::NON_COHERENT_DEPTH_READ, Mode::NonCoherentDepthAttachmentReadEXT),
    (ModeFlags::NON_COHERENT_STENCIL_READ, Mode::NonCoherentStencilAttachmentReadEXT),
    (ModeFlags::NON_COHERENT_TILE_READ, Mode::NonCoherentTileAttachmentReadQCOM),
    (ModeFlags::DERIVATIVE_GROUP_QUADS, Mode::DerivativeGroupQuadsKHR),
    (ModeFlags::DERIVATIVE_GROUP_LINEAR, Mode::DerivativeGroupLinearKHR),
    (ModeFlags::QUAD_DERIVATIVES, Mode::QuadDerivativesKHR),
    (ModeFlags::FULL_QUADS, Mode::RequireFullQuadsKHR),
    (ModeFlags::SUBGROUP_UNIFORM_CONTROL_FLOW, Mode::SubgroupUniformControlFlowKHR),
    (ModeFlags::MAXIMALLY_RECONVERGES, Mode::MaximallyReconvergesKHR),
    (ModeFlags::TRANSFORM_FEEDBACK, Mode::Xfb),
    (ModeFlags::INDEXING_64BIT, Mode::Shader64BitIndexingEXT),
];

/// What the execution modes depend on beside the unit's settings.
#[derive(Default)]
pub(crate) struct Modes {
    /// The modes that the shader's code has asked for.
    implied: Vec<Mode>,
    workgroup_size: Option<Id>,
}

impl Generator<'_> {
    /// Adds an execution mode without operands, once.
    fn require_mode(&mut self, mode: Mode) {
        if !self.modes.implied.contains(&mode) {
            self.modes.implied.push(mode);
        }
    }

    fn mode(&mut self, entry: Id, mode: Mode, operands: impl Operands) {
        self.module
            .section(Section::ExecutionModes)
            .push(Op::ExecutionMode, (entry, mode, operands));
    }

    /// What follows from the use of a built-in variable.
    pub(super) fn require_modes_of_builtin(
        &mut self,
        id: VariableId,
        builtin: BuiltinVariable,
        pointer: Id,
    ) {
        let flags = self.unit.modes.flags;
        match builtin {
            BuiltinVariable::FragDepth if self.usage.writes_depth => {
                self.require_mode(Mode::DepthReplacing);
            }
            BuiltinVariable::FragStencilRefARB if self.usage.variable(id).writes > 0 => {
                self.require_mode(Mode::StencilRefReplacingEXT);
            }
            BuiltinVariable::SampleMask if flags.contains(ModeFlags::OVERRIDE_COVERAGE) => {
                self.module.decorate(pointer, Decoration::OverrideCoverageNV, ());
            }
            _ => {}
        }
    }

    pub(super) fn declare_execution_modes(&mut self, entry: Id) {
        let (modes, stage) = (&self.unit.modes, self.unit.dialect.stage);
        if modes.flags.contains(ModeFlags::PRIMITIVE_CULLING) {
            self.module.capability(Capability::RayTraversalPrimitiveCullingKHR);
        }
        let groups = ModeFlags::DERIVATIVE_GROUP_QUADS | ModeFlags::DERIVATIVE_GROUP_LINEAR;
        if modes.flags.intersects(groups)
            && !self.has_requested(Extension::KHR_compute_shader_derivatives)
        {
            self.module.extension(spirula_grammar::Extension::SPV_NV_compute_shader_derivatives);
        }
        if stage == Stage::Fragment {
            let is_upper =
                self.unit.dialect.is_vulkan() || modes.flags.contains(ModeFlags::ORIGIN_UPPER_LEFT);
            self.require_mode(if is_upper { Mode::OriginUpperLeft } else { Mode::OriginLowerLeft });
        }
        let flagged = FLAG_MODES.into_iter().filter(|&(flag, _)| modes.flags.contains(flag));
        let chosen = [
            modes.input_primitive.and_then(|primitive| input_mode(primitive, stage)),
            modes.output_primitive.map(output_mode),
            modes.spacing.map(spacing_mode),
            modes.order.map(order_mode),
            modes.depth.and_then(depth_mode),
            modes.stencil.map(stencil_mode),
            modes.interlock.map(interlock_mode),
        ];
        for mode in flagged.map(|(_, mode)| mode).chain(chosen.into_iter().flatten()) {
            self.require_mode(mode);
        }
        for mode in std::mem::take(&mut self.modes.implied) {
            self.mode(entry, mode, ());
        }

        let invocations = (stage == Stage::Geometry).then(|| modes.invocations.unwrap_or(1));
        let counts = [
            (Mode::Invocations, invocations),
            (Mode::OutputVertices, modes.vertices),
            (Mode::OutputPrimitivesEXT, modes.primitives),
        ];
        for (mode, count) in counts.into_iter().filter(|(_, count)| count.is_some()) {
            self.mode(entry, mode, count);
        }
        if self.has_requested(Extension::EXT_opacity_micromap_ray_query_mode) {
            self.declare_micromap_mode(entry);
        }
        self.apply_spirv_modes(entry);
    }

    /// Says whether ray queries may meet opacity micromaps.
    fn declare_micromap_mode(&mut self, entry: Id) {
        let name = self.tree.names.find("gl_EnableOpacityMicromapEXT");
        let enabled = match self.tree.variables.enumerate().find(|(_, it)| Some(it.name) == name) {
            Some((variable, _)) => self.read_variable(variable),
            None => self.bool(false),
        };
        let operands = (entry, Mode::OpacityMicromapIdKHR, enabled);
        self.module.section(Section::ExecutionModes).push(Op::ExecutionModeId, operands);
    }

    /// This comes before all types, as a cooperative matrix of a workgroup depends on the size.
    pub(super) fn declare_local_size(&mut self, entry: Id) {
        let modes = &self.unit.modes;
        if modes.tile_shading_rate.iter().any(Option::is_some) {
            let rate = modes.tile_shading_rate.map(|it| it.unwrap_or(1));
            return self.mode(entry, Mode::TileShadingRateQCOM, rate);
        }
        let is_specialized = modes.local_size_id.iter().any(Option::is_some);
        if is_specialized && self.version >= Version::V1_6 {
            let operands = (entry, Mode::LocalSizeId, self.local_size());
            return self
                .module
                .section(Section::ExecutionModes)
                .push(Op::ExecutionModeId, operands);
        }
        self.mode(entry, Mode::LocalSize, modes.local_size.map(|size| size.unwrap_or(1)));
        if is_specialized || modes.local_size.iter().any(Option::is_some) {
            let size = self.workgroup_size();
            self.roots.push(size);
        }
    }

    fn local_size(&mut self) -> [Id; 3] {
        let modes = &self.unit.modes;
        [0, 1, 2].map(|axis| {
            let size = modes.local_size[axis].unwrap_or(1);
            match modes.local_size_id[axis] {
                Some(constant_id) => self.specialization_constant(Value::uint(size), constant_id),
                None => self.uint(size),
            }
        })
    }

    pub fn is_workgroup_size(&self, qualifiers: Qualifiers) -> bool {
        qualifiers.builtin == Some(BuiltinVariable::WorkGroupSize)
    }

    /// The value of `gl_WorkGroupSize`. Before SPIR-V 1.6 it is what sets a specialized size.
    pub fn workgroup_size(&mut self) -> Id {
        if let Some(known) = self.modes.workgroup_size {
            return known;
        }
        let (sizes, ty) = (self.local_size(), self.ty(TypeId::vector(Scalar::Uint, 3)));
        let (op, traits) = match sizes.iter().all(|&size| self.is_fixed(size)) {
            true => (Op::ConstantComposite, Traits::CONSTANT),
            false => (Op::SpecConstantComposite, Traits::CONSTANT | Traits::SPECIALIZED),
        };
        let id = self.module.global(op, Some(ty), sizes);
        self.mark(id, traits);
        if self.version < Version::V1_6 {
            self.module.decorate(id, Decoration::BuiltIn, BuiltIn::WorkgroupSize);
        }
        *self.modes.workgroup_size.insert(id)
    }
}

fn input_mode(primitive: Primitive, stage: Stage) -> Option<Mode> {
    Some(match primitive {
        _ if stage == Stage::Mesh => return None,
        Primitive::Points => Mode::InputPoints,
        Primitive::Lines | Primitive::LineStrip => Mode::InputLines,
        Primitive::LinesAdjacency => Mode::InputLinesAdjacency,
        Primitive::Triangles | Primitive::TriangleStrip => Mode::Triangles,
        Primitive::TrianglesAdjacency => Mode::InputTrianglesAdjacency,
        Primitive::Quads => Mode::Quads,
        Primitive::Isolines => Mode::Isolines,
    })
}

fn output_mode(primitive: Primitive) -> Mode {
    match primitive {
        Primitive::Lines => Mode::OutputLinesEXT,
        Primitive::LineStrip => Mode::OutputLineStrip,
        Primitive::Triangles => Mode::OutputTrianglesEXT,
        Primitive::TriangleStrip => Mode::OutputTriangleStrip,
        _ => Mode::OutputPoints,
    }
}

fn spacing_mode(spacing: Spacing) -> Mode {
    match spacing {
        Spacing::Equal => Mode::SpacingEqual,
        Spacing::FractionalEven => Mode::SpacingFractionalEven,
        Spacing::FractionalOdd => Mode::SpacingFractionalOdd,
    }
}

fn order_mode(order: VertexOrder) -> Mode {
    match order {
        VertexOrder::Clockwise => Mode::VertexOrderCw,
        VertexOrder::CounterClockwise => Mode::VertexOrderCcw,
    }
}

fn depth_mode(layout: DepthLayout) -> Option<Mode> {
    match layout {
        DepthLayout::Any => None,
        DepthLayout::Greater => Some(Mode::DepthGreater),
        DepthLayout::Less => Some(Mode::DepthLess),
        DepthLayout::Unchanged => Some(Mode::DepthUnchanged),
    }
}

fn stencil_mode(layout: StencilLayout) -> Mode {
    match layout {
        StencilLayout::UnchangedFront => Mode::StencilRefUnchangedFrontAMD,
        StencilLayout::GreaterFront => Mode::StencilRefGreaterFrontAMD,
        StencilLayout::LessFront => Mode::StencilRefLessFrontAMD,
        StencilLayout::UnchangedBack => Mode::StencilRefUnchangedBackAMD,
        StencilLayout::GreaterBack => Mode::StencilRefGreaterBackAMD,
        StencilLayout::LessBack => Mode::StencilRefLessBackAMD,
    }
}

fn interlock_mode(interlock: Interlock) -> Mode {
    match interlock {
        Interlock::PixelOrdered => Mode::PixelInterlockOrderedEXT,
        Interlock::PixelUnordered => Mode::PixelInterlockUnorderedEXT,
        Interlock::SampleOrdered => Mode::SampleInterlockOrderedEXT,
        Interlock::SampleUnordered => Mode::SampleInterlockUnorderedEXT,
        Interlock::ShadingRateOrdered => Mode::ShadingRateInterlockOrderedEXT,
        Interlock::ShadingRateUnordered => Mode::ShadingRateInterlockUnorderedEXT,
    }
}
