//! The layout qualifiers that have a value.

use spirula_glsl_pp::Position;

use super::WrittenQualifiers;
use super::defaults::Setting;
use super::layout_names::{only, with};
use crate::check::Checker;
use crate::language::Extension::*;
use crate::language::{Dialect, Gate, Limit, Stage, Stages};
use crate::rules;
use crate::syntax::Identifier;
use crate::tree::{ModeFlags, NodeId};
use crate::types::{Flags, Layout, Scalar, Size};

/// What the value is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Key {
    Location,
    Component,
    Index,
    Set,
    Binding,
    Offset,
    Align,
    XfbBuffer,
    XfbOffset,
    XfbStride,
    Stream,
    InputAttachmentIndex,
    ConstantId,
    BufferReferenceAlign,
    Bank,
    MemberOffset,
    DescriptorStride,
    DescriptorSize,
    HeapOffset,
    SecondaryViewOffset,
    Views,
    PatchVertices,
    Invocations,
    MaxVertices,
    MaxPrimitives,
    LocalSize(u8),
    LocalSizeId(u8),
    TileRate(u8),
}

pub(super) const ENHANCED_LAYOUTS: Gate =
    Gate::desktop(440).or_desktop(150, &[ARB_enhanced_layouts]);

/// The largest location. It keeps the tables of used locations small.
pub(super) const MAX_LOCATION: u32 = 4094;

fn key(name: &str) -> Option<Key> {
    let axis = |rest: &str, suffix| {
        ["x", "y", "z"].iter().position(|&it| rest.strip_suffix(suffix) == Some(it))
    };
    Some(match name {
        "location" => Key::Location,
        "component" => Key::Component,
        "index" => Key::Index,
        "set" => Key::Set,
        "binding" => Key::Binding,
        "offset" => Key::Offset,
        "align" => Key::Align,
        "xfb_buffer" => Key::XfbBuffer,
        "xfb_offset" => Key::XfbOffset,
        "xfb_stride" => Key::XfbStride,
        "stream" => Key::Stream,
        "input_attachment_index" => Key::InputAttachmentIndex,
        "constant_id" => Key::ConstantId,
        "buffer_reference_align" => Key::BufferReferenceAlign,
        "bank" => Key::Bank,
        "member_offset" => Key::MemberOffset,
        "descriptor_stride" => Key::DescriptorStride,
        "descriptor_size" => Key::DescriptorSize,
        "heap_offset" => Key::HeapOffset,
        "secondary_view_offset" => Key::SecondaryViewOffset,
        "num_views" => Key::Views,
        "vertices" => Key::PatchVertices,
        "invocations" => Key::Invocations,
        "max_vertices" => Key::MaxVertices,
        "max_primitives" => Key::MaxPrimitives,
        _ => match name.strip_prefix("local_size_") {
            Some(rest) if rest.len() == 1 => Key::LocalSize(axis(rest, "")? as u8),
            Some(rest) => Key::LocalSizeId(axis(rest, "_id")? as u8),
            None => Key::TileRate(axis(name.strip_prefix("shading_rate_")?, "qcom")? as u8),
        },
    })
}

pub(super) fn takes_value(name: &str) -> bool {
    key(name).is_some()
}

fn gate(key: Key, value: u32, dialect: Dialect) -> Gate {
    const ATTRIBUTES: &[crate::language::Extension] =
        &[ARB_separate_shader_objects, ARB_explicit_attrib_location];
    let workgroup =
        Gate::since(430, 310).or_desktop(110, &[ARB_compute_shader]).in_stages(Stages::WORKGROUP);
    match key {
        Key::Offset | Key::Align if dialect.is_spirv() => Gate::ALWAYS,
        Key::Offset => Gate::since(420, 310)
            .or_desktop(150, &[ARB_enhanced_layouts, ARB_shader_atomic_counters]),
        Key::Align | Key::Component => ENHANCED_LAYOUTS,
        Key::Location => Gate::since(330, 300).or_desktop(110, ATTRIBUTES),
        Key::Index => Gate::since(330, 310)
            .or_desktop(110, ATTRIBUTES)
            .or_es(100, &[EXT_blend_func_extended])
            .in_stages(Stages::FRAGMENT),
        Key::Set if value == 0 => Gate::ALWAYS,
        Key::Set | Key::InputAttachmentIndex => Gate::ALWAYS.vulkan_only(),
        Key::Binding => Gate::since(420, 310).or_desktop(110, &[ARB_shading_language_420pack]),
        Key::XfbBuffer | Key::XfbOffset | Key::XfbStride => {
            ENHANCED_LAYOUTS.in_stages(Stages::VERTEX_PROCESSING)
        }
        Key::Stream => Gate::desktop(110).in_stages(Stages::GEOMETRY),
        Key::ConstantId => Gate::ALWAYS.spirv_only(),
        Key::BufferReferenceAlign => with(&[EXT_buffer_reference]),
        Key::Bank | Key::MemberOffset => with(&[NV_push_constant_bank]),
        Key::DescriptorStride => with(&[EXT_descriptor_heap]),
        Key::DescriptorSize | Key::HeapOffset => with(&[EXT_structured_descriptor_heap]),
        Key::SecondaryViewOffset => {
            with(&[NV_stereo_view_rendering]).in_stages(Stages::VERTEX_PROCESSING)
        }
        Key::Views => with(&[OVR_multiview, OVR_multiview2]),
        Key::PatchVertices => only(Stages::TESS_CONTROL),
        Key::Invocations => Gate::since(400, 100)
            .or_desktop(150, &[ARB_gpu_shader5, NV_gpu_shader5])
            .in_stages(Stages::GEOMETRY),
        Key::MaxVertices if dialect.stage == Stage::Geometry => Gate::ALWAYS,
        Key::MaxVertices | Key::MaxPrimitives => {
            with(&[NV_mesh_shader, EXT_mesh_shader]).in_stages(Stages::MESH)
        }
        Key::LocalSize(_) if matches!(dialect.stage, Stage::Task | Stage::Mesh) => {
            with(&[NV_mesh_shader, EXT_mesh_shader])
        }
        Key::LocalSize(_) => workgroup,
        Key::LocalSizeId(_) => workgroup.spirv_only(),
        Key::TileRate(_) => with(&[QCOM_tile_shading]).in_stages(Stages::COMPUTE),
    }
}

impl Checker<'_> {
    pub(super) fn add_layout_value(
        &mut self,
        written: &mut WrittenQualifiers,
        layout: &mut Layout,
        item: Identifier,
        name: &str,
        node: NodeId,
    ) {
        let Some(key) = key(name) else { return self.unknown_layout(item, name, true) };
        if key == Key::HeapOffset && self.tree.constant(node).is_none() {
            self.admits_layout(item, &gate(key, 0, self.dialect));
            layout.heap_offset = Some(Size::Specialized { node, default: 0 });
            return;
        }
        let Some(value) = self.layout_value(item.position, name, node) else { return };
        if !self.admits_layout(item, &gate(key, value, self.dialect)) {
            return;
        }
        if matches!(key, Key::XfbBuffer | Key::XfbOffset | Key::XfbStride) {
            self.unit.modes.flags |= ModeFlags::TRANSFORM_FEEDBACK;
        }
        if let Some(expected) = self.range_fault(key, value) {
            let text = format!("`{name}` must be {expected}, found {value}");
            self.error(rules::LAYOUT_VALUE, item.position, name, text);
            if !matches!(
                key,
                Key::MaxVertices | Key::MaxPrimitives | Key::XfbBuffer | Key::XfbStride
            ) {
                return;
            }
        }
        if key == Key::ConstantId {
            written.qualifiers.flags |= Flags::SPECIALIZATION;
            self.occupy_constant_id(item.position, value);
        }
        if let Some(setting) = store(layout, key, value) {
            written.add_setting(setting, item);
        }
    }

    /// The number after `=`. One that is not constant counts as 0 after its error.
    fn layout_value(&mut self, position: Position, name: &str, node: NodeId) -> Option<u32> {
        let (ty, is_literal) = (self[node].ty, self[node].literal);
        let is_integer =
            ty.is_scalar() && self.tree.types.scalar(ty).is_some_and(Scalar::is_integer);
        let Some(value) = self.tree.integer(node) else {
            let expected =
                if is_integer { "a constant that is not specialized" } else { "an integer" };
            self.error(rules::LAYOUT_VALUE, position, name, format!("`{name}` must be {expected}"));
            return Some(0);
        };
        if !is_literal {
            self.require(
                position,
                &ENHANCED_LAYOUTS,
                "an expression as a layout qualifier's value",
            );
        }
        let fitting = i32::try_from(value).ok().and_then(|value| u32::try_from(value).ok());
        if fitting.is_none() {
            let fault = if value < 0 { "cannot be negative" } else { "is too large" };
            self.error(
                rules::LAYOUT_VALUE,
                position,
                name,
                format!("`{name}` {fault}, found {value}"),
            );
        }
        fitting
    }

    /// What `value` should have been, if it is out of range.
    fn range_fault(&self, key: Key, value: u32) -> Option<String> {
        let at_most = |most: u32| (value > most).then(|| format!("at most {most}"));
        let within = |limit: Limit, most: u32| {
            at_most(most).map(|text| format!("{text}, because of `gl_{}`", limit.name()))
        };
        let up_to = |limit| within(limit, self.resource_limit(limit));
        let has_small_bindings = self.mimics_glslang() && !self.options.large_bindings;
        let for_mesh = |ext, nv| if self.is_on(EXT_mesh_shader) { ext } else { nv };
        match key {
            Key::Location => at_most(MAX_LOCATION),
            Key::Component => at_most(3),
            Key::Index => at_most(1),
            Key::Set if has_small_bindings => at_most(62),
            Key::Binding if has_small_bindings => at_most(0xFFFE),
            Key::Align
            | Key::BufferReferenceAlign
            | Key::DescriptorStride
            | Key::TileRate(0 | 1) => {
                (!value.is_power_of_two()).then(|| "a power of two".to_owned())
            }
            Key::PatchVertices | Key::Invocations | Key::LocalSize(_) | Key::TileRate(_) => {
                (value == 0).then(|| "at least 1".to_owned())
            }
            Key::XfbBuffer => {
                let limit = Limit::MaxTransformFeedbackBuffers;
                within(limit, self.resource_limit(limit).saturating_sub(1))
            }
            Key::XfbStride => {
                let limit = Limit::MaxTransformFeedbackInterleavedComponents;
                within(limit, self.resource_limit(limit).saturating_mul(4))
            }
            Key::MaxVertices if self.stage() == Stage::Geometry => {
                up_to(Limit::MaxGeometryOutputVertices)
            }
            Key::MaxVertices => {
                up_to(for_mesh(Limit::MaxMeshOutputVerticesEXT, Limit::MaxMeshOutputVerticesNV))
            }
            Key::MaxPrimitives => {
                up_to(for_mesh(Limit::MaxMeshOutputPrimitivesEXT, Limit::MaxMeshOutputPrimitivesNV))
            }
            _ => None,
        }
    }
}

/// Puts the value in `layout`, or returns it as a setting of the stage.
fn store(layout: &mut Layout, key: Key, value: u32) -> Option<Setting> {
    let field = match key {
        Key::Location => &mut layout.location,
        Key::Component => &mut layout.component,
        Key::Index => &mut layout.index,
        Key::Set => &mut layout.set,
        Key::Binding => &mut layout.binding,
        Key::Offset => &mut layout.offset,
        Key::Align => &mut layout.align,
        Key::XfbBuffer => &mut layout.xfb_buffer,
        Key::XfbOffset => &mut layout.xfb_offset,
        Key::XfbStride => &mut layout.xfb_stride,
        Key::Stream => &mut layout.stream,
        Key::InputAttachmentIndex => &mut layout.input_attachment_index,
        Key::ConstantId => &mut layout.constant_id,
        Key::BufferReferenceAlign => &mut layout.buffer_reference_align,
        Key::Bank => &mut layout.bank,
        Key::MemberOffset => &mut layout.member_offset,
        Key::DescriptorStride => &mut layout.descriptor_stride,
        Key::DescriptorSize => &mut layout.descriptor_size,
        Key::HeapOffset => {
            layout.heap_offset = Some(Size::Fixed(value));
            return None;
        }
        Key::SecondaryViewOffset => {
            layout.secondary_view_offset = Some(value.cast_signed());
            return None;
        }
        Key::Views => return Some(Setting::Views(value)),
        Key::PatchVertices | Key::MaxVertices => return Some(Setting::Vertices(value)),
        Key::Invocations => return Some(Setting::Invocations(value)),
        Key::MaxPrimitives => return Some(Setting::Primitives(value)),
        Key::LocalSize(axis) => return Some(Setting::LocalSize(axis, value)),
        Key::LocalSizeId(axis) => return Some(Setting::LocalSizeId(axis, value)),
        Key::TileRate(axis) => return Some(Setting::TileRate(axis, value)),
    };
    *field = Some(value);
    None
}
