//! Qualifiers that stand alone: the settings of the stage, and the defaults of later declarations.

use std::mem::discriminant;

use spirula_glsl_pp::Position;

use super::WrittenQualifiers;
use crate::check::Checker;
use crate::language::{Dialect, Extension, Limit, Stage, Stages};
use crate::rules;
use crate::syntax::Identifier;
use crate::tree::{
    DepthLayout, Interlock, ModeFlags, Primitive, Spacing, StencilLayout, VertexOrder,
};
use crate::types::{Flags, Layout, LayoutFlags, MatrixOrder, Packing, Precision, Storage};

/// A layout qualifier that is about the stage as a whole. An axis is 0, 1 or 2.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    Invocations(u32),
    Vertices(u32),
    Primitives(u32),
    Primitive(Primitive),
    Spacing(Spacing),
    Order(VertexOrder),
    LocalSize(u8, u32),
    LocalSizeId(u8, u32),
    TileRate(u8, u32),
    Views(u32),
    Depth(DepthLayout),
    Stencil(StencilLayout),
    Interlock(Interlock),
    Blend(u32),
    Flag(ModeFlags),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct StageSetting {
    pub setting: Setting,
    pub name: Identifier,
}

impl Setting {
    /// The built-in variable whose redeclaration carries this setting.
    pub fn carrier(self) -> Option<&'static str> {
        match self {
            Self::Depth(_) => Some("gl_FragDepth"),
            Self::Stencil(_) => Some("gl_FragStencilRefARB"),
            Self::Flag(ModeFlags::ORIGIN_UPPER_LEFT | ModeFlags::PIXEL_CENTER_INTEGER) => {
                Some("gl_FragCoord")
            }
            Self::Flag(ModeFlags::OVERRIDE_COVERAGE) => Some("gl_SampleMask"),
            _ => None,
        }
    }

    /// Whether it takes the place of `earlier` in the same declaration.
    fn overrides(self, earlier: Self) -> bool {
        match (self, earlier) {
            (Self::LocalSize(axis, _), Self::LocalSize(other, _))
            | (Self::LocalSizeId(axis, _), Self::LocalSizeId(other, _))
            | (Self::TileRate(axis, _), Self::TileRate(other, _)) => axis == other,
            (Self::Flag(_) | Self::Blend(_), _) => self == earlier,
            _ => discriminant(&self) == discriminant(&earlier),
        }
    }

    /// Whether it may be given for `storage`.
    fn suits(self, storage: Storage, stage: Stage) -> bool {
        use Primitive::*;
        match self {
            Self::Primitive(Points) if stage == Stage::Geometry && storage == Storage::Output => {
                true
            }
            Self::Primitive(_) if stage == Stage::Mesh => storage == Storage::Output,
            Self::Primitive(LineStrip | TriangleStrip)
            | Self::Vertices(_)
            | Self::Primitives(_)
            | Self::Blend(_) => storage == Storage::Output,
            Self::Flag(ModeFlags::PRIMITIVE_CULLING) => storage == Storage::Temporary,
            Self::Depth(_) | Self::Stencil(_) => true,
            _ => storage == Storage::Input,
        }
    }
}

impl WrittenQualifiers {
    pub(super) fn add_setting(&mut self, setting: Setting, name: Identifier) {
        self.settings.retain(|earlier| !setting.overrides(earlier.setting));
        self.settings.push(StageSetting { setting, name });
    }
}

/// The layouts that blocks and outputs inherit.
#[derive(Debug, Default)]
pub(super) struct Defaults {
    uniform: Layout,
    buffer: Layout,
    shared: Layout,
    pub output: Layout,
}

impl Defaults {
    pub fn new(dialect: Dialect) -> Self {
        let packed = |packing| Layout {
            matrix: Some(MatrixOrder::ColumnMajor),
            packing: Some(packing),
            ..Layout::default()
        };
        let or_shared =
            |packing| packed(if dialect.is_spirv() { packing } else { Packing::Shared });
        Self {
            uniform: or_shared(Packing::Std140),
            buffer: or_shared(Packing::Std430),
            shared: packed(Packing::Std430),
            output: Layout {
                xfb_buffer: dialect.stage.is_in(Stages::VERTEX_PROCESSING).then_some(0),
                stream: (dialect.stage == Stage::Geometry).then_some(0),
                ..Layout::default()
            },
        }
    }

    pub fn of(&self, storage: Storage) -> Layout {
        match storage {
            Storage::Uniform => self.uniform,
            Storage::Buffer => self.buffer,
            Storage::Shared => self.shared,
            Storage::Output => self.output,
            Storage::ResourceHeap | Storage::SamplerHeap => {
                Layout { packing: Some(Packing::Scalar), ..self.shared }
            }
            _ => Layout::default(),
        }
    }
}

/// Sets a value that may be repeated but not changed, and says whether that is so.
pub(super) fn settle<T: PartialEq + Copy>(slot: &mut Option<T>, value: T) -> bool {
    *slot.get_or_insert(value) == value
}

impl Checker<'_> {
    /// Qualifiers alone, such as `layout(points) in;`.
    pub fn declare_defaults(&mut self, mut written: WrittenQualifiers) {
        self.settle_storage(&mut written, false);
        let (qualifiers, position) = (written.qualifiers, written.position);
        for &setting in &written.settings {
            self.apply_setting(setting, qualifiers.storage);
        }
        let is_culling =
            |it: &StageSetting| it.setting == Setting::Flag(ModeFlags::PRIMITIVE_CULLING);
        if written.settings.iter().any(is_culling) {
            return;
        }
        let layout = self.layout_of(qualifiers);
        self.check_layout_for_storage(position, qualifiers, &layout);
        let is_qualified = qualifiers.has(Flags::AUXILIARY | Flags::MEMORY | Flags::INTERPOLATION)
            || qualifiers.precision != Precision::None;
        let of_blocks =
            LayoutFlags::PUSH_CONSTANT | LayoutFlags::BUFFER_REFERENCE | LayoutFlags::SHADER_RECORD;
        let needs_object = layout.flags.intersects(of_blocks)
            || [layout.offset, layout.align, layout.binding, layout.xfb_offset, layout.constant_id]
                .into_iter()
                .chain([layout.location, layout.component, layout.index])
                .any(|value| value.is_some());
        self.forbid(
            rules::LAYOUT,
            position,
            "layout",
            &[
                (is_qualified, "a default can have only a storage qualifier and a layout"),
                (
                    needs_object,
                    "this layout qualifier needs a variable or a block, and cannot be a default",
                ),
            ],
        );
        self.update_defaults(position, qualifiers.storage, &layout);
    }

    fn update_defaults(&mut self, position: Position, storage: Storage, layout: &Layout) {
        if storage == Storage::Uniform
            && layout.packing == Some(Packing::Std430)
            && (self.dialect.is_spirv() || self.is_es())
        {
            let feature = "`std430` as the default for uniform blocks";
            self.require_extension(position, &[Extension::EXT_scalar_block_layout], feature);
        }
        let defaults = &mut self.declarations.defaults;
        let target = match storage {
            Storage::Uniform => &mut defaults.uniform,
            Storage::Buffer => &mut defaults.buffer,
            Storage::Shared => &mut defaults.shared,
            Storage::Input => return,
            Storage::Output => {
                let output = &mut defaults.output;
                output.stream = layout.stream.or(output.stream);
                output.xfb_buffer = layout.xfb_buffer.or(output.xfb_buffer);
                if let (Some(buffer), Some(stride)) = (output.xfb_buffer, layout.xfb_stride) {
                    self.set_feedback_stride(position, buffer, stride);
                }
                return;
            }
            _ => {
                let text = "expected a type, or `uniform`, `buffer`, `shared`, `in` or `out` for a default";
                self.error(rules::LAYOUT, position, "", text);
                return;
            }
        };
        target.matrix = layout.matrix.or(target.matrix);
        target.packing = layout.packing.or(target.packing);
    }

    fn apply_setting(&mut self, StageSetting { setting, name }: StageSetting, storage: Storage) {
        let word = self.text(name.name);
        if setting.carrier().is_some()
            && !matches!(setting, Setting::Depth(_) | Setting::Stencil(_))
        {
            return;
        }
        if !setting.suits(storage, self.stage()) {
            let text = format!("`{word}` does not apply to `{}`", storage.name());
            self.error(rules::STAGE_LAYOUT, name.position, &word, text);
            if !matches!(
                setting,
                Setting::Vertices(_) | Setting::Invocations(_) | Setting::Primitives(_)
            ) {
                return;
            }
        }
        if !self.store_setting(setting, storage) {
            let text = format!("`{word}` contradicts an earlier layout declaration");
            self.error(rules::STAGE_LAYOUT, name.position, &word, text);
            if !matches!(setting, Setting::Vertices(_)) {
                return;
            }
        }
        match setting {
            Setting::Primitive(_) if storage == Storage::Input => {
                self.size_stage_arrays(name.position)
            }
            Setting::Vertices(_) if self.stage() == Stage::TessControl => {
                self.size_stage_arrays(name.position)
            }
            Setting::LocalSize(axis, size) => {
                self.check_local_size(name, axis.into(), size);
                self.update_workgroup_size();
            }
            Setting::LocalSizeId(..) => self.update_workgroup_size(),
            _ => {}
        }
    }

    /// Says whether the setting agrees with earlier ones.
    fn store_setting(&mut self, setting: Setting, storage: Storage) -> bool {
        let modes = &mut self.unit.modes;
        match setting {
            Setting::Invocations(count) => return settle(&mut modes.invocations, count),
            Setting::Vertices(count) => return settle(&mut modes.vertices, count),
            Setting::Primitives(count) => return settle(&mut modes.primitives, count),
            Setting::Views(count) => return settle(&mut modes.views, count),
            Setting::Primitive(kind) if storage == Storage::Input => {
                return settle(&mut modes.input_primitive, kind);
            }
            Setting::Primitive(kind) => return settle(&mut modes.output_primitive, kind),
            Setting::Spacing(spacing) => return settle(&mut modes.spacing, spacing),
            Setting::Order(order) => return settle(&mut modes.order, order),
            Setting::Interlock(ordering) => return settle(&mut modes.interlock, ordering),
            Setting::LocalSize(axis, size) => {
                return settle(&mut modes.local_size[usize::from(axis)], size);
            }
            Setting::LocalSizeId(axis, id) => {
                return settle(&mut modes.local_size_id[usize::from(axis)], id);
            }
            Setting::TileRate(axis, rate) => {
                return settle(&mut modes.tile_shading_rate[usize::from(axis)], rate);
            }
            Setting::Blend(equation) => modes.blend_equations |= equation,
            Setting::Flag(flag) => modes.flags |= flag,
            Setting::Depth(_) | Setting::Stencil(_) => {}
        }
        true
    }

    fn check_local_size(&mut self, name: Identifier, axis: usize, size: u32) {
        use Limit::*;
        let limit = match (self.stage(), self.is_on(Extension::EXT_mesh_shader)) {
            (Stage::Mesh, true) => {
                [MaxMeshWorkGroupSizeXEXT, MaxMeshWorkGroupSizeYEXT, MaxMeshWorkGroupSizeZEXT]
            }
            (Stage::Mesh, false) => {
                [MaxMeshWorkGroupSizeXNV, MaxMeshWorkGroupSizeYNV, MaxMeshWorkGroupSizeZNV]
            }
            (Stage::Task, true) => {
                [MaxTaskWorkGroupSizeXEXT, MaxTaskWorkGroupSizeYEXT, MaxTaskWorkGroupSizeZEXT]
            }
            (Stage::Task, false) => {
                [MaxTaskWorkGroupSizeXNV, MaxTaskWorkGroupSizeYNV, MaxTaskWorkGroupSizeZNV]
            }
            _ => [MaxComputeWorkGroupSizeX, MaxComputeWorkGroupSizeY, MaxComputeWorkGroupSizeZ],
        }[axis];
        let most = self.resource_limit(limit);
        if size > most {
            let word = self.text(name.name);
            let text = format!(
                "`{word}` must be at most {most}, because of `{}`, found {size}",
                limit.name()
            );
            self.error(rules::LAYOUT_VALUE, name.position, &word, text);
        }
    }

    /// Reports the settings on a declaration, but for those that a built-in variable may carry.
    pub(super) fn refuse_settings(&mut self, settings: &[StageSetting]) {
        for StageSetting { setting, name } in settings {
            if setting.carrier().is_none() && !matches!(setting, Setting::LocalSize(_, 1)) {
                let word = self.text(name.name);
                let text = format!(
                    "`{word}` is about the whole stage, so it cannot qualify a declaration"
                );
                self.error(rules::STAGE_LAYOUT, name.position, &word, text)
                    .note("give it a line of its own, such as `layout(...) in;`");
            }
        }
    }
}
