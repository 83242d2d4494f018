//! The execution modes of an entry point, taken together.

use spirula_grammar::{Capability, ExecutionMode as Mode, ExecutionModel as Model};
use spirula_spirv::InstId;

use crate::check::{Check, Context, Meter, Models, words};
use crate::facts::{EntryPoint, MAX_MODES, ModeNeed};
use crate::rules;

/// The execution models that may have a mode.
fn models_of(mode: Mode) -> Models {
    match mode {
        Mode::Invocations | Mode::InputPoints | Mode::InputLines => Models::GEOMETRY,
        Mode::InputLinesAdjacency | Mode::InputTrianglesAdjacency => Models::GEOMETRY,
        Mode::OutputLineStrip | Mode::OutputTriangleStrip => Models::GEOMETRY,
        Mode::PointMode | Mode::Quads | Mode::Isolines => Models::TESSELLATION,
        Mode::Triangles => Models::TESSELLATION.or(Models::GEOMETRY),
        Mode::OutputVertices => Models::TESSELLATION.or(Models::GEOMETRY).or(Models::MESH),
        Mode::OutputPoints => Models::GEOMETRY.or(Models::MESH),
        Mode::OutputLinesEXT | Mode::OutputTrianglesEXT | Mode::OutputPrimitivesEXT => Models::MESH,
        Mode::LocalSize | Mode::LocalSizeId => Models::WORKGROUPS.or(Models::KERNEL),
        Mode::LocalSizeHint | Mode::LocalSizeHintId => Models::KERNEL,
        Mode::VecTypeHint | Mode::ContractionOff => Models::KERNEL,
        Mode::QuadDerivativesKHR => Models::FRAGMENT.or(Models::COMPUTE),
        Mode::PixelCenterInteger
        | Mode::EarlyFragmentTests
        | Mode::EarlyAndLateFragmentTestsAMD
        | Mode::DepthReplacing
        | Mode::PostDepthCoverage
        | Mode::StencilRefReplacingEXT
        | Mode::NonCoherentColorAttachmentReadEXT
        | Mode::NonCoherentDepthAttachmentReadEXT
        | Mode::NonCoherentStencilAttachmentReadEXT
        | Mode::RequireFullQuadsKHR => Models::FRAGMENT,
        _ => match Choice::ALL.iter().find(|choice| choice.modes.contains(&mode)) {
            Some(choice) => choice.models,
            None => Models::ALL,
        },
    }
}

/// Modes of which an entry point of some models has at most one, or exactly one.
struct Choice {
    models: Models,
    is_required: bool,
    modes: &'static [Mode],
}

impl Choice {
    const ALL: &[Self] = &[
        Self::one(Models::FRAGMENT, &[Mode::OriginUpperLeft, Mode::OriginLowerLeft]),
        Self::optional(
            Models::FRAGMENT,
            &[Mode::DepthGreater, Mode::DepthLess, Mode::DepthUnchanged],
        ),
        Self::optional(Models::FRAGMENT, ModeNeed::Interlock.modes()),
        Self::optional(
            Models::FRAGMENT,
            &[
                Mode::StencilRefUnchangedFrontAMD,
                Mode::StencilRefLessFrontAMD,
                Mode::StencilRefGreaterFrontAMD,
            ],
        ),
        Self::optional(
            Models::FRAGMENT,
            &[
                Mode::StencilRefUnchangedBackAMD,
                Mode::StencilRefLessBackAMD,
                Mode::StencilRefGreaterBackAMD,
            ],
        ),
        Self::optional(
            Models::TESSELLATION,
            &[Mode::SpacingEqual, Mode::SpacingFractionalEven, Mode::SpacingFractionalOdd],
        ),
        Self::optional(Models::TESSELLATION, &[Mode::Triangles, Mode::Quads, Mode::Isolines]),
        Self::optional(Models::TESSELLATION, &[Mode::VertexOrderCw, Mode::VertexOrderCcw]),
        Self::one(
            Models::GEOMETRY,
            &[
                Mode::InputPoints,
                Mode::InputLines,
                Mode::InputLinesAdjacency,
                Mode::Triangles,
                Mode::InputTrianglesAdjacency,
            ],
        ),
        Self::one(
            Models::GEOMETRY,
            &[Mode::OutputPoints, Mode::OutputLineStrip, Mode::OutputTriangleStrip],
        ),
        Self::one(
            Models::MESH_EXT,
            &[Mode::OutputPoints, Mode::OutputLinesEXT, Mode::OutputTrianglesEXT],
        ),
        Self::one(Models::MESH_EXT, &[Mode::OutputVertices]),
        Self::one(Models::MESH_EXT, &[Mode::OutputPrimitivesEXT]),
    ];

    const fn one(models: Models, modes: &'static [Mode]) -> Self {
        Self { models, is_required: true, modes }
    }

    const fn optional(models: Models, modes: &'static [Mode]) -> Self {
        Self { models, is_required: false, modes }
    }

    fn check(&self, cx: &Context, entry: &EntryPoint) -> Check {
        let mut chosen = entry.modes.iter().filter(|(mode, _)| self.modes.contains(mode));
        let Some(&(first, first_inst)) = chosen.next() else {
            if !self.is_required {
                return Ok(());
            }
            let (model, modes) = (entry.model, words::alternatives(self.modes));
            let message = format!("a `{model}` entry point needs the {modes} mode");
            return cx.error(rules::EXECUTION_MODE, entry.inst, message).fail();
        };
        let Some(&(second, inst)) = chosen.find(|(mode, _)| *mode != first) else { return Ok(()) };
        report_exclusive(cx, entry, (first, first_inst), (second, inst))
    }
}

#[cold]
fn report_exclusive(
    cx: &Context,
    entry: &EntryPoint,
    (first, first_inst): (Mode, InstId),
    (second, inst): (Mode, InstId),
) -> Check {
    cx.sound(first_inst).and(cx.sound(inst))?;
    let message = format!("an entry point cannot have both `{first}` and `{second}`");
    (cx.error(rules::EXECUTION_MODE, inst, message))
        .related(first_inst, "this is the other")
        .related(entry.inst, "both are modes of this")
        .fail()
}

pub fn check(cx: &Context, entry: &EntryPoint) {
    if let Some(&(_, extra)) = entry.modes.get(MAX_MODES) {
        let message = format!("the entry point has more modes than the limit of {MAX_MODES}");
        return cx.visit(extra, || cx.error(rules::LIMIT, extra, message).fail());
    }
    for (index, &(mode, inst)) in entry.modes.iter().enumerate() {
        cx.meter.count(Meter::ENTRY + index);
        cx.visit(inst, || {
            check_model(cx, entry, mode, inst)?;
            check_repeat(cx, &entry.modes[..index], mode, inst)?;
            check_particular(cx, entry, mode, inst)
        });
    }
    let model = Models::of(entry.model);
    if cx.has(Capability::Shader) {
        for choice in Choice::ALL.iter().filter(|choice| choice.models.intersects(model)) {
            _ = choice.check(cx, entry);
        }
    }
    if cx.is_vulkan()
        && cx.has(Capability::TileShadingQCOM)
        && !Models::FRAGMENT.or(Models::COMPUTE).intersects(model)
    {
        let message = format!(
            "only compute and fragment shaders can have `TileShadingQCOM`, found `{}`",
            entry.model
        );
        let draft = cx.error(rules::ENTRY_POINT, entry.inst, message);
        draft.vuid("VUID-StandaloneSpirv-TileShadingQCOM-10686").emit();
    }
}

fn check_model(cx: &Context, entry: &EntryPoint, mode: Mode, inst: InstId) -> Check {
    let (allowed, vuid) = match mode {
        Mode::NonCoherentTileAttachmentReadQCOM if cx.is_vulkan() => {
            (Models::FRAGMENT, Some("VUID-StandaloneSpirv-Execution-10687"))
        }
        Mode::TileShadingRateQCOM if cx.is_vulkan() => {
            (Models::COMPUTE, Some("VUID-StandaloneSpirv-Execution-10688"))
        }
        _ => (models_of(mode), None),
    };
    if allowed.contains(entry.model) {
        return Ok(());
    }
    let message = format!("`{mode}` is a mode of {allowed} entry points, found `{}`", entry.model);
    (cx.error(rules::EXECUTION_MODE, inst, message).at_arg(1).vuid(vuid))
        .related(entry.inst, "this is the entry point")
        .fail()
}

fn check_repeat(cx: &Context, earlier: &[(Mode, InstId)], mode: Mode, inst: InstId) -> Check {
    let is_per_type = matches!(
        mode,
        Mode::DenormPreserve
            | Mode::DenormFlushToZero
            | Mode::SignedZeroInfNanPreserve
            | Mode::RoundingModeRTE
            | Mode::RoundingModeRTZ
            | Mode::RoundingModeRTPINTEL
            | Mode::RoundingModeRTNINTEL
            | Mode::FloatingPointModeALTINTEL
            | Mode::FloatingPointModeIEEEINTEL
            | Mode::FPFastMathDefault
    );
    let key = |inst| if is_per_type { cx.module.inst(inst).arg::<u32>(2) } else { 0 };
    let Some(&(_, first)) = earlier.iter().find(|it| it.0 == mode && key(it.1) == key(inst)) else {
        return Ok(());
    };
    let scope = if is_per_type { " for the same type" } else { "" };
    let message = format!("the entry point has `{mode}` twice{scope}");
    cx.error(rules::EXECUTION_MODE, inst, message).related(first, "this is the first").fail()
}

fn check_particular(cx: &Context, entry: &EntryPoint, mode: Mode, inst: InstId) -> Check {
    let vuid = match mode {
        Mode::SignedZeroInfNanPreserve | Mode::ContractionOff => {
            let Some(default) = entry.mode(Mode::FPFastMathDefault) else { return Ok(()) };
            return report_exclusive(cx, entry, (Mode::FPFastMathDefault, default), (mode, inst));
        }
        Mode::TileShadingRateQCOM if cx.is_vulkan() => return check_tile_rate(cx, inst),
        Mode::OutputVertices => "VUID-StandaloneSpirv-MeshEXT-07330",
        Mode::OutputPrimitivesEXT => "VUID-StandaloneSpirv-MeshEXT-07331",
        _ => return Ok(()),
    };
    if cx.is_vulkan() && entry.model == Model::MeshEXT && cx.module.inst(inst).arg::<u32>(2) == 0 {
        let message = format!("under Vulkan, a mesh shader's `{mode}` must be at least 1");
        return cx.error(rules::EXECUTION_MODE, inst, message).at_arg(2).vuid(vuid).fail();
    }
    Ok(())
}

fn check_tile_rate(cx: &Context, inst: InstId) -> Check {
    let rate = |index| cx.module.inst(inst).arg::<u32>(index);
    let Some(index) = (2..4).find(|&index| rate(index).count_ones() > 1) else { return Ok(()) };
    let message = format!("a tile's shading rate must be a power of 2, found {}", rate(index));
    cx.error(rules::EXECUTION_MODE, inst, message).at_arg(index).fail()
}
