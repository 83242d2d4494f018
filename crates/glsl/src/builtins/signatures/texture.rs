//! Texture functions. Their parameters follow from the name and the type of the sampler.

use super::{Table, vector};
use crate::builtins::BuiltinFunction::{self, *};
use crate::builtins::{Role, TextureForm as Form};
use crate::language::Extension::*;
use crate::language::{Dialect, Gate, Profile, Stage, Stages};
use crate::types::Scalar::{self, *};
use crate::types::{Dimension, Sampler, SamplerKind};

const TEXTURES: Gate = Gate::since(130, 300);
pub(super) const SPARSE: Gate = Gate::CLOSED.or_desktop(450, &[ARB_sparse_texture2]);
pub(super) const SAMPLE_COUNT: Gate =
    Gate::desktop(450).or_desktop(430, &[ARB_shader_texture_image_samples]);
const GATHER_LOD: Gate = Gate::CLOSED.or_desktop(450, &[AMD_texture_gather_bias_lod]);
const SHADOW_LOD: Gate = Gate::extension(130, 300, &[EXT_texture_shadow_lod]);
/// The stages that can have derivatives.
const IMPLICIT_LOD: Stages = Stages::FRAGMENT.union(Stages::WORKGROUP);

/// One way to call a texture function.
#[derive(Clone, Copy)]
struct Call {
    form: Form,
    sampler: Sampler,
    /// The type of the coordinates, and of what is measured like them.
    scalar: Scalar,
}

pub(super) fn declare(table: &mut Table, function: BuiltinFunction, sampler: Sampler) {
    let Some(form) = function.texture_form().filter(|&form| suits(form, sampler)) else { return };
    let is_qcom = function.name().ends_with("QCOM");
    if is_qcom && (sampler.shadow || sampler.dimension != Dimension::D2) {
        return;
    }
    let gate = if is_qcom {
        Gate::extension(130, 310, &[QCOM_image_processing3])
    } else {
        gate_of(form, sampler)
    };
    let texel = if sampler.shadow && !form.contains(Form::GATHER) { 1 } else { 4 };
    let scalars: &[Scalar] = match sampler.scalar {
        _ if form.contains(Form::FETCH) => &[Int],
        Float16 => &[Float, Float16],
        _ => &[Float],
    };
    for &scalar in scalars {
        let call = Call { form, sampler, scalar };
        let bias_gate = if is_qcom { Gate::CLOSED } else { call.bias_gate(gate) };
        call.declare(table, &vector(sampler.scalar, texel), gate, bias_gate);
    }
}

/// Whether a function of this form takes `sampler` at all.
fn suits(form: Form, sampler: Sampler) -> bool {
    use Dimension::*;
    let Sampler { dimension, arrayed, shadow, multisampled, .. } = sampler;
    let kind_suits = match sampler.kind {
        SamplerKind::Combined => true,
        SamplerKind::Texture => form.contains(Form::FETCH),
        SamplerKind::External | SamplerKind::ExternalYuv => {
            (Form::FETCH | Form::PROJECTIVE).contains(form)
        }
        _ => false,
    };
    let refusals = [
        (Form::FETCH, shadow || dimension == Cube),
        (Form::GATHER, matches!(dimension, D1 | D3)),
        (Form::PROJECTIVE, arrayed || dimension == Cube),
        (Form::LOD, !sampler.has_levels() || (shadow && form.contains(Form::GATHER))),
        (Form::OFFSET, multisampled || matches!(dimension, Cube | Buffer)),
        (
            Form::SPARSE,
            matches!(dimension, D1 | Buffer)
                || (form.contains(Form::LOD) && has_full_shadow(sampler)),
        ),
    ];
    let can_be_filtered = !multisampled && dimension != Buffer;
    kind_suits
        && (can_be_filtered || form.contains(Form::FETCH))
        && !refusals.into_iter().any(|(part, refused)| refused && form.contains(part))
}

/// Whether the depth reference is the fourth coordinate, or later.
fn has_full_shadow(sampler: Sampler) -> bool {
    sampler.shadow && sampler.coordinates() >= 3
}

fn gate_of(form: Form, sampler: Sampler) -> Gate {
    if form.contains(Form::GATHER | Form::LOD) {
        GATHER_LOD
    } else if form.contains(Form::CLAMP) {
        let stages = if form.contains(Form::GRADIENT) { Stages::all() } else { IMPLICIT_LOD };
        Gate::CLOSED.or_desktop(450, &[ARB_sparse_texture_clamp]).in_stages(stages)
    } else if form.contains(Form::SPARSE) {
        SPARSE
    } else if form.contains(Form::OFFSETS) {
        Gate::since(400, 320)
            .or_desktop(130, &[ARB_gpu_shader5, NV_gpu_shader5])
            .or_es(310, &[EXT_gpu_shader5, OES_gpu_shader5])
    } else if form.contains(Form::GATHER) {
        // The checker knows which calls need more than `GL_ARB_texture_gather`.
        Gate::since(400, 310)
            .or_desktop(130, &[ARB_texture_gather, ARB_gpu_shader5, NV_gpu_shader5])
    } else if form.contains(Form::LOD) && has_full_shadow(sampler) {
        SHADOW_LOD
    } else {
        TEXTURES
    }
}

impl Call {
    fn bias_gate(self, gate: Gate) -> Gate {
        let gate = if self.form.contains(Form::GATHER) {
            GATHER_LOD
        } else if !(has_full_shadow(self.sampler) && self.sampler.arrayed) {
            gate
        } else if Form::OFFSET.contains(self.form) {
            return SHADOW_LOD;
        } else {
            Gate::CLOSED
        };
        gate.in_stages(IMPLICIT_LOD)
    }

    /// Adds the overloads without a bias behind `gate`, and those with one behind `bias_gate`.
    fn declare(self, table: &mut Table, texel: &str, gate: Gate, bias_gate: Gate) {
        let roles = self.form.roles(self.sampler, self.scalar == Float16);
        let result = if self.form.contains(Form::SPARSE) { "int" } else { texel };
        let projective = self.form.contains(Form::PROJECTIVE);
        let mut count = self.sampler.coordinates() + u8::from(projective);
        if self.sampler.shadow {
            // One-dimensional coordinates skip their second component.
            count =
                count.max(2 + u8::from(projective)) + u8::from(!roles.contains(&Role::Reference));
        }
        // Projective coordinates may always be four.
        for count in [count].into_iter().chain((projective && count < 4).then_some(4)) {
            let mut text = format!("{result} ({}", self.sampler);
            for &role in roles.iter().filter(|&&role| role != Role::Bias) {
                text += ", ";
                text += &self.spell(role, count, texel);
            }
            table.add(gate, format!("{text})"));
            if roles.contains(&Role::Bias) {
                table.add(
                    bias_gate,
                    format!("{}, {})", text.trim_end_matches('?'), self.scalar.name()),
                );
            }
        }
    }

    fn spell(self, role: Role, coordinates: u8, texel: &str) -> String {
        match role {
            Role::Coordinates => vector(self.scalar, coordinates),
            Role::Reference => "float".to_owned(),
            Role::Lod | Role::Clamp | Role::Bias => vector(self.scalar, 1),
            Role::Sample => "int".to_owned(),
            Role::Gradient => vector(self.scalar, self.sampler.axes()),
            Role::Offset => vector(Int, self.sampler.axes()),
            Role::Offsets => "ivec2[4]".to_owned(),
            Role::Texel => format!("out {texel}"),
            Role::Component => "known int?".to_owned(),
        }
    }
}

pub(super) fn declare_legacy(table: &mut Table, function: BuiltinFunction, given: Sampler) {
    let Some(form) = function.texture_form() else { return };
    let name = function.name();
    let shapes = [
        ("Rect", Dimension::Rect),
        ("1D", Dimension::D1),
        ("3D", Dimension::D3),
        ("Cube", Dimension::Cube),
    ];
    let dimension = shapes
        .into_iter()
        .find(|(part, _)| name.contains(part))
        .map_or(Dimension::D2, |(_, it)| it);
    let is_external =
        given.kind == SamplerKind::External && matches!(function, texture2D | texture2DProj);
    let sampler = Sampler {
        arrayed: name.contains("Array"),
        shadow: name.starts_with("shadow"),
        ..Sampler::new(
            if is_external { given.kind } else { SamplerKind::Combined },
            Float,
            dimension,
        )
    };
    let (gate, bias_gate) = legacy_gates(name, form, sampler, table.dialect);
    let texel = if sampler.shadow && name.ends_with("EXT") { "float" } else { "vec4" };
    Call { form, sampler, scalar: Float }.declare(
        table,
        texel,
        gate.without_spirv(),
        bias_gate.without_spirv(),
    );
}

/// The gates of an old function without a bias, and with one.
fn legacy_gates(name: &str, form: Form, sampler: Sampler, dialect: Dialect) -> (Gate, Gate) {
    let removed = if dialect.profile == Profile::Compatibility { Gate::NEVER } else { 420 };
    let in_es = !sampler.shadow && !matches!(sampler.dimension, Dimension::D1 | Dimension::Rect);
    let es = if in_es { 100 } else { Gate::NEVER };
    if name.ends_with("EXT") {
        let stages = if form.contains(Form::LOD) { Stages::FRAGMENT } else { Stages::all() };
        let gate = Gate::CLOSED.or_es(
            100,
            if sampler.shadow { &[EXT_shadow_samplers] } else { &[EXT_shader_texture_lod] },
        );
        return (gate.in_stages(stages), Gate::CLOSED);
    }
    if sampler.arrayed {
        let gate = Gate::CLOSED.or_desktop(110, &[EXT_texture_array]).before(removed, 0);
        return (gate, if has_full_shadow(sampler) { Gate::CLOSED } else { gate });
    }
    let gate = if form.contains(Form::GRADIENT) {
        Gate::CLOSED.or_desktop(110, &[ARB_shader_texture_lod])
    } else if form.contains(Form::LOD) && dialect.stage != Stage::Vertex {
        Gate::desktop(130).or_desktop(110, &[ARB_shader_texture_lod])
    } else {
        Gate::since(110, es)
    };
    let bias_gate = if sampler.kind == SamplerKind::External { Gate::CLOSED } else { gate };
    (gate.before(removed, 300), bias_gate.before(Gate::NEVER, 300).in_stages(Stages::FRAGMENT))
}

pub(super) fn declare_query(table: &mut Table, function: BuiltinFunction, sampler: Sampler) {
    if !sampler.is_combined() && sampler.kind != SamplerKind::Texture {
        return;
    }
    match function {
        textureSize => {
            let size = vector(Int, sampler.size_components());
            let level = if sampler.has_levels() { ", int" } else { "" };
            table.add(TEXTURES, format!("es:highp {size} ({sampler}{level})"));
        }
        textureSamples if sampler.multisampled => {
            table.add(SAMPLE_COUNT, format!("int ({sampler})"))
        }
        textureQueryLevels if sampler.has_levels() => {
            table.add(Gate::desktop(430), format!("int ({sampler})"))
        }
        textureQueryLod | textureQueryLOD if sampler.has_levels() && sampler.is_combined() => {
            let gate = match function {
                textureQueryLod => Gate::desktop(150),
                _ => Gate::desktop(400).or_desktop(150, &[ARB_texture_query_lod]),
            };
            for scalar in [Float].into_iter().chain((sampler.scalar == Float16).then_some(Float16))
            {
                table.add(
                    gate.in_stages(IMPLICIT_LOD),
                    format!("vec2 ({sampler}, {})", vector(scalar, sampler.axes())),
                );
            }
        }
        _ => {}
    }
}

pub(super) fn declare_vendor(table: &mut Table, function: BuiltinFunction, sampler: Sampler) {
    const PROCESSING: Gate = Gate::extension(140, 310, &[QCOM_image_processing]);
    const BLOCK_MATCH: &str = "vec4 (sampler2D, uvec2, sampler2D, uvec2, uvec2)";
    match function {
        sparseTexelsResidentARB => table.add(Gate::desktop(450), "bool (int)"),
        fragmentFetchAMD | fragmentMaskFetchAMD => declare_fragment_mask(table, function, sampler),
        textureWeightedQCOM => {
            table.add(PROCESSING, "vec4 (sampler2D, vec2, sampler2DArray)");
            table.add(PROCESSING, "vec4 (sampler2D, vec2, sampler1DArray)");
        }
        textureBoxFilterQCOM => table.add(PROCESSING, "vec4 (sampler2D, vec2, vec2)"),
        textureBlockMatchSADQCOM | textureBlockMatchSSDQCOM => table.add(PROCESSING, BLOCK_MATCH),
        textureBlockMatchGatherSADQCOM
        | textureBlockMatchGatherSSDQCOM
        | textureBlockMatchWindowSADQCOM
        | textureBlockMatchWindowSSDQCOM => {
            table.add(Gate::extension(140, 310, &[QCOM_image_processing2]), BLOCK_MATCH);
        }
        _ => declare_footprint(table, function),
    }
}

fn declare_fragment_mask(table: &mut Table, function: BuiltinFunction, sampler: Sampler) {
    let place = match sampler.kind {
        SamplerKind::Combined if sampler.multisampled => {
            format!("{sampler}, {}", vector(Int, sampler.coordinates()))
        }
        SamplerKind::Subpass if sampler.multisampled => sampler.to_string(),
        _ => return,
    };
    let text = match function {
        fragmentMaskFetchAMD => format!("uint ({place})"),
        _ => format!("{} ({place}, uint)", vector(sampler.scalar, 4)),
    };
    table.add(Gate::CLOSED.or_desktop(450, &[AMD_shader_fragment_mask]), text);
}

fn declare_footprint(table: &mut Table, function: BuiltinFunction) {
    let (detail, bias, most_axes) = match function {
        textureFootprintNV => ("", ", float?", 3),
        textureFootprintClampNV => (", float", ", float?", 3),
        textureFootprintLodNV => (", float", "", 3),
        textureFootprintGradNV => (", vec2, vec2", "", 2),
        _ => (", vec2, vec2, float", "", 2),
    };
    for axes in 2..=most_axes {
        table.add(
            Gate::extension(450, 320, &[NV_shader_texture_footprint]),
            format!("bool (sampler{axes}D, vec{axes}{detail}, int, bool, out gl_TextureFootprint{axes}DNV{bias})"),
        );
    }
}
