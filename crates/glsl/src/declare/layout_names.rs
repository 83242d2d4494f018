//! The layout qualifiers that have no value.

use super::WrittenQualifiers;
use super::defaults::Setting;
use crate::check::Checker;
use crate::language::Extension::{self, *};
use crate::language::{Client, Gate, Stages};
use crate::rules;
use crate::syntax::{Identifier, LayoutItem};
use crate::tree::{
    BLEND_EQUATIONS, DepthLayout, Interlock, ModeFlags, Primitive, Spacing, StencilLayout,
    VertexOrder,
};
use crate::types::{ImageFormat, Layout, LayoutFlags, MatrixOrder, Packing};

/// What a name in `layout(...)` does.
#[derive(Clone, Copy)]
enum Effect {
    Matrix(MatrixOrder),
    Packing(Packing),
    Format(ImageFormat),
    Flag(LayoutFlags),
    Setting(Setting),
}

/// A feature that needs one of `extensions` in every version.
pub(super) const fn with(extensions: &'static [Extension]) -> Gate {
    Gate::extension(110, 100, extensions)
}

pub(super) const fn only(stages: Stages) -> Gate {
    Gate::ALWAYS.in_stages(stages)
}

const IMAGES: Gate = Gate::since(420, 310).or_desktop(110, &[ARB_shader_image_load_store]);
const ES_FORMATS: &str = "rgba32f rgba16f r32f rgba8 rgba8_snorm rgba32i rgba16i rgba8i r32i \
    rgba32ui rgba16ui rgba8ui r32ui r64i r64ui";

/// The qualifiers of variables and blocks.
fn object_qualifier(name: &str) -> Option<(Effect, Gate)> {
    let flag = |flag, gate| (Effect::Flag(flag), gate);
    let record =
        |flag, extensions| (Effect::Flag(flag), with(extensions).in_stages(Stages::RAY_TRACING));
    Some(match name {
        "column_major" => (Effect::Matrix(MatrixOrder::ColumnMajor), Gate::ALWAYS),
        "row_major" => (Effect::Matrix(MatrixOrder::RowMajor), Gate::ALWAYS),
        "shared" => (Effect::Packing(Packing::Shared), Gate::ALWAYS.without_spirv()),
        "packed" => (Effect::Packing(Packing::Packed), Gate::ALWAYS.without_spirv()),
        "std140" => (Effect::Packing(Packing::Std140), Gate::ALWAYS),
        "std430" => (
            Effect::Packing(Packing::Std430),
            Gate::since(430, 310).or_desktop(150, &[ARB_shader_storage_buffer_object]),
        ),
        "scalar" => {
            (Effect::Packing(Packing::Scalar), with(&[EXT_scalar_block_layout]).vulkan_only())
        }
        "push_constant" => flag(LayoutFlags::PUSH_CONSTANT, Gate::ALWAYS.vulkan_only()),
        "buffer_reference" => {
            flag(LayoutFlags::BUFFER_REFERENCE, with(&[EXT_buffer_reference]).vulkan_only())
        }
        "bindless_sampler" => flag(LayoutFlags::BINDLESS_SAMPLER, with(&[ARB_bindless_texture])),
        "bindless_image" => flag(LayoutFlags::BINDLESS_IMAGE, with(&[ARB_bindless_texture])),
        "bound_sampler" | "bound_image" => {
            flag(LayoutFlags::empty(), with(&[ARB_bindless_texture]))
        }
        "descriptor_heap" => {
            flag(LayoutFlags::DESCRIPTOR_HEAP, with(&[EXT_descriptor_heap]).vulkan_only())
        }
        "buffer_type" => flag(LayoutFlags::BUFFER_TYPE, with(&[EXT_structured_descriptor_heap])),
        "tile_attachmentqcom" => flag(LayoutFlags::TILE_ATTACHMENT, with(&[QCOM_tile_shading])),
        "passthrough" => flag(
            LayoutFlags::PASSTHROUGH,
            with(&[NV_geometry_shader_passthrough]).in_stages(Stages::GEOMETRY),
        ),
        "viewport_relative" => flag(
            LayoutFlags::VIEWPORT_RELATIVE,
            with(&[NV_viewport_array2]).in_stages(Stages::VERTEX_PROCESSING),
        ),
        "shaderrecordnv" => record(LayoutFlags::SHADER_RECORD, &[NV_ray_tracing]),
        "shaderrecordext" => record(LayoutFlags::SHADER_RECORD, &[EXT_ray_tracing]),
        "hitobjectshaderrecordnv" => {
            record(LayoutFlags::HIT_OBJECT_SHADER_RECORD, &[NV_shader_invocation_reorder])
        }
        "hitobjectshaderrecordext" => {
            record(LayoutFlags::HIT_OBJECT_SHADER_RECORD, &[EXT_shader_invocation_reorder])
        }
        _ => return None,
    })
}

/// The qualifiers of the stages before rasterization, and of compute.
fn primitive_qualifier(name: &str) -> Option<(Setting, Gate)> {
    let primitive = |primitive, stages| (Setting::Primitive(primitive), only(stages));
    let tessellation = |setting| (setting, only(Stages::TESS_EVALUATION));
    let derivatives = |flag, extensions| {
        let stages = if name.ends_with("nv") { Stages::COMPUTE } else { Stages::WORKGROUP };
        (Setting::Flag(flag), with(extensions).in_stages(stages))
    };
    let emitting = Stages::GEOMETRY | Stages::MESH;
    Some(match name {
        "points" => primitive(Primitive::Points, emitting),
        "lines" => primitive(Primitive::Lines, emitting),
        "triangles" => primitive(Primitive::Triangles, emitting | Stages::TESS_EVALUATION),
        "line_strip" => primitive(Primitive::LineStrip, Stages::GEOMETRY),
        "lines_adjacency" => primitive(Primitive::LinesAdjacency, Stages::GEOMETRY),
        "triangle_strip" => primitive(Primitive::TriangleStrip, Stages::GEOMETRY),
        "triangles_adjacency" => primitive(Primitive::TrianglesAdjacency, Stages::GEOMETRY),
        "quads" => primitive(Primitive::Quads, Stages::TESS_EVALUATION),
        "isolines" => primitive(Primitive::Isolines, Stages::TESS_EVALUATION),
        "equal_spacing" => tessellation(Setting::Spacing(Spacing::Equal)),
        "fractional_even_spacing" => tessellation(Setting::Spacing(Spacing::FractionalEven)),
        "fractional_odd_spacing" => tessellation(Setting::Spacing(Spacing::FractionalOdd)),
        "cw" => tessellation(Setting::Order(VertexOrder::Clockwise)),
        "ccw" => tessellation(Setting::Order(VertexOrder::CounterClockwise)),
        "point_mode" => tessellation(Setting::Flag(ModeFlags::POINT_MODE)),
        "derivative_group_quadsnv" => {
            derivatives(ModeFlags::DERIVATIVE_GROUP_QUADS, &[NV_compute_shader_derivatives])
        }
        "derivative_group_linearnv" => {
            derivatives(ModeFlags::DERIVATIVE_GROUP_LINEAR, &[NV_compute_shader_derivatives])
        }
        "derivative_group_quadskhr" => {
            derivatives(ModeFlags::DERIVATIVE_GROUP_QUADS, &[KHR_compute_shader_derivatives])
        }
        "derivative_group_linearkhr" => {
            derivatives(ModeFlags::DERIVATIVE_GROUP_LINEAR, &[KHR_compute_shader_derivatives])
        }
        "primitive_culling" => {
            (Setting::Flag(ModeFlags::PRIMITIVE_CULLING), with(&[EXT_ray_flags_primitive_culling]))
        }
        "quad_derivatives" => {
            (Setting::Flag(ModeFlags::QUAD_DERIVATIVES), with(&[EXT_shader_quad_control]))
        }
        _ => return None,
    })
}

/// The qualifiers of the fragment stage.
fn fragment_qualifier(name: &str) -> Option<(Setting, Gate)> {
    const COORDINATES: Gate = Gate::desktop(140).or_desktop(110, &[ARB_fragment_coord_conventions]);
    const DEPTH: Gate = Gate::desktop(420)
        .or_desktop(110, &[ARB_conservative_depth])
        .or_es(300, &[EXT_conservative_depth]);
    const LATE_TESTS: Gate = with(&[AMD_shader_early_and_late_fragment_tests]);
    const TILE_IMAGE: Gate = with(&[EXT_shader_tile_image]);
    const INTERLOCK: Gate = Gate::CLOSED.or_desktop(450, &[ARB_fragment_shader_interlock]);
    let flag = |flag, gate| (Setting::Flag(flag), gate);
    let depth = |layout| (Setting::Depth(layout), DEPTH);
    let stencil = |layout| (Setting::Stencil(layout), LATE_TESTS);
    let interlock = |ordering| (Setting::Interlock(ordering), INTERLOCK);
    Some(match name {
        "origin_upper_left" => flag(ModeFlags::ORIGIN_UPPER_LEFT, COORDINATES),
        "pixel_center_integer" => flag(ModeFlags::PIXEL_CENTER_INTEGER, COORDINATES),
        "early_fragment_tests" => flag(ModeFlags::EARLY_FRAGMENT_TESTS, IMAGES),
        "early_and_late_fragment_tests_amd" => {
            flag(ModeFlags::EARLY_AND_LATE_FRAGMENT_TESTS, LATE_TESTS)
        }
        "post_depth_coverage" => flag(
            ModeFlags::POST_DEPTH_COVERAGE,
            with(&[ARB_post_depth_coverage, EXT_post_depth_coverage]),
        ),
        "non_coherent_color_attachment_readext" => {
            flag(ModeFlags::NON_COHERENT_COLOR_READ, TILE_IMAGE)
        }
        "non_coherent_depth_attachment_readext" => {
            flag(ModeFlags::NON_COHERENT_DEPTH_READ, TILE_IMAGE)
        }
        "non_coherent_stencil_attachment_readext" => {
            flag(ModeFlags::NON_COHERENT_STENCIL_READ, TILE_IMAGE)
        }
        "non_coherent_attachment_readqcom" => {
            flag(ModeFlags::NON_COHERENT_TILE_READ, with(&[QCOM_tile_shading]))
        }
        "override_coverage" => {
            flag(ModeFlags::OVERRIDE_COVERAGE, with(&[NV_sample_mask_override_coverage]))
        }
        "full_quads" => flag(ModeFlags::FULL_QUADS, with(&[EXT_shader_quad_control])),
        "depth_any" => depth(DepthLayout::Any),
        "depth_greater" => depth(DepthLayout::Greater),
        "depth_less" => depth(DepthLayout::Less),
        "depth_unchanged" => depth(DepthLayout::Unchanged),
        "stencil_ref_unchanged_front_amd" => stencil(StencilLayout::UnchangedFront),
        "stencil_ref_greater_front_amd" => stencil(StencilLayout::GreaterFront),
        "stencil_ref_less_front_amd" => stencil(StencilLayout::LessFront),
        "stencil_ref_unchanged_back_amd" => stencil(StencilLayout::UnchangedBack),
        "stencil_ref_greater_back_amd" => stencil(StencilLayout::GreaterBack),
        "stencil_ref_less_back_amd" => stencil(StencilLayout::LessBack),
        "pixel_interlock_ordered" => interlock(Interlock::PixelOrdered),
        "pixel_interlock_unordered" => interlock(Interlock::PixelUnordered),
        "sample_interlock_ordered" => interlock(Interlock::SampleOrdered),
        "sample_interlock_unordered" => interlock(Interlock::SampleUnordered),
        "shading_rate_interlock_ordered" => interlock(Interlock::ShadingRateOrdered),
        "shading_rate_interlock_unordered" => interlock(Interlock::ShadingRateUnordered),
        _ => {
            let equation = name.strip_prefix("blend_support_")?;
            let index = BLEND_EQUATIONS.split(' ').position(|known| known == equation)?;
            (
                Setting::Blend(1 << index),
                Gate::es(320).or_es(100, BLENDING).or_desktop(110, BLENDING),
            )
        }
    })
}

const BLENDING: &[Extension] = &[KHR_blend_equation_advanced];

fn image_format(name: &str) -> Option<(Effect, Gate)> {
    // The formats of `GL_EXT_shader_image_load_store` give only a size.
    let format = ImageFormat::from_name(match name {
        "size1x8" => "r8i",
        "size1x16" => "r16f",
        "size1x32" => "r32f",
        "size2x32" => "rg32f",
        "size4x32" => "rgba32f",
        _ => name,
    })?;
    let gate = if ES_FORMATS.split(' ').any(|known| known == name) {
        IMAGES
    } else {
        Gate::desktop(420).or_desktop(110, &[ARB_shader_image_load_store])
    };
    Some((Effect::Format(format), gate))
}

fn named_qualifier(name: &str) -> Option<(Effect, Gate)> {
    let in_stages = |(setting, gate): (Setting, Gate)| match setting {
        Setting::Flag(ModeFlags::NON_COHERENT_TILE_READ) => (setting, gate),
        _ => (setting, gate.in_stages(Stages::FRAGMENT)),
    };
    let setting = || primitive_qualifier(name).or_else(|| fragment_qualifier(name).map(in_stages));
    object_qualifier(name)
        .or_else(|| setting().map(|(setting, gate)| (Effect::Setting(setting), gate)))
        .or_else(|| image_format(name))
}

impl Checker<'_> {
    /// Adds one item of `layout(...)`. Names are not case-sensitive.
    pub(super) fn add_layout_item(
        &mut self,
        written: &mut WrittenQualifiers,
        layout: &mut Layout,
        item: &LayoutItem,
    ) {
        let name = self[item.name.name].to_ascii_lowercase();
        if let Some(value) = item.value {
            return self.add_layout_value(written, layout, item.name, &name, value);
        }
        let Some((effect, gate)) = named_qualifier(&name) else {
            return self.unknown_layout(item.name, &name, false);
        };
        if matches!(effect, Effect::Packing(Packing::Shared | Packing::Packed))
            && self.dialect.client == Client::VulkanRelaxed
        {
            return;
        }
        if !self.admits_layout(item.name, &gate) {
            return;
        }
        match effect {
            Effect::Matrix(order) => layout.matrix = Some(order),
            Effect::Packing(packing) => layout.packing = Some(packing),
            Effect::Format(format) => {
                layout.format = Some(format);
                layout.flags.set(LayoutFlags::SIZE_FORMAT, name.starts_with("size"));
            }
            Effect::Flag(flag) => layout.flags |= flag,
            Effect::Setting(setting) => written.add_setting(setting, item.name),
        }
        match effect {
            Effect::Flag(LayoutFlags::PASSTHROUGH) => {
                self.unit.modes.flags |= ModeFlags::PASSTHROUGH
            }
            Effect::Flag(LayoutFlags::BUFFER_REFERENCE) => {
                self.unit.modes.flags |= ModeFlags::USE_STORAGE_BUFFER;
            }
            Effect::Setting(Setting::Flag(ModeFlags::POST_DEPTH_COVERAGE))
                if self.is_on(ARB_post_depth_coverage) =>
            {
                written.add_setting(Setting::Flag(ModeFlags::EARLY_FRAGMENT_TESTS), item.name);
            }
            Effect::Setting(Setting::Interlock(
                Interlock::ShadingRateOrdered | Interlock::ShadingRateUnordered,
            )) => self.require_named(item.name.position, &with(&[NV_shading_rate_image]), &name),
            _ => {}
        }
    }

    /// Checks a layout qualifier's gate. One of another stage is dropped, and any other is kept.
    pub(super) fn admits_layout(&mut self, name: Identifier, gate: &Gate) -> bool {
        if gate.access(self.dialect, &self.unit.extensions) != crate::language::Access::Open {
            let feature = format!("the layout qualifier `{}`", &self[name.name]);
            self.require(name.position, gate, &feature);
        }
        gate.has_stage(self.stage())
    }

    #[cold]
    pub(super) fn unknown_layout(&mut self, item: Identifier, name: &str, has_value: bool) {
        const COMMON: &str = "location binding set push_constant std140 std430 scalar offset \
            constant_id local_size_x local_size_y local_size_z buffer_reference component \
            row_major column_major input_attachment_index max_vertices early_fragment_tests";
        let written = self.text(item.name);
        let text = if has_value && named_qualifier(name).is_some() {
            format!("the layout qualifier `{written}` takes no value")
        } else if !has_value && super::layout_values::takes_value(name) {
            format!("the layout qualifier `{written}` needs a value, as in `{written} = 1`")
        } else {
            format!("there is no layout qualifier `{written}`")
        };
        let message = self.error(rules::LAYOUT, item.position, &written, text);
        if let Some(near) =
            spirula_base::closest(name, COMMON.split(' ')).filter(|&near| near != name)
        {
            message.note(format!("did you mean `{near}`?"));
        }
    }
}
