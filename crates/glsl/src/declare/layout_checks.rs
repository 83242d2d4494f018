//! Checks a layout against the storage and the type that it qualifies.

use spirula_glsl_pp::Position;

use super::layout_values::ENHANCED_LAYOUTS;
use crate::check::Checker;
use crate::language::Extension::*;
use crate::language::{Gate, Limit, SpirvVersion, Stage, Stages};
use crate::rules;
use crate::tree::{Origin, Variable, VariableId};
use crate::types::{
    Flags, Layout, LayoutFlags, Qualifiers, Sampler, SamplerKind, Storage, Type, TypeId,
};

impl Checker<'_> {
    /// Checks a declared variable or block.
    pub(super) fn check_object_layout(&mut self, position: Position, variable: VariableId) {
        let Variable { ty, qualifiers, origin, .. } = self[variable];
        self.check_type_layout(position, ty, qualifiers, false);
        let layout = self.layout_of(qualifiers);
        let is_block = self.tree.types.is_block(ty);
        let is_counter = self.tree.types[self.tree.types.innermost(ty)] == Type::AtomicUint;
        if origin != Origin::Builtin && self.lacks_location(ty, qualifiers) {
            let text = "in SPIR-V, every input and output needs a location";
            self.report_absence(rules::LOCATION, position, "location", text)
                .note("add `layout(location = N)`");
        }
        if qualifiers.storage.is_uniform_or_buffer() && !is_block {
            let has_offset = layout.offset.is_some() && !is_counter;
            self.forbid(
                rules::LAYOUT,
                position,
                "layout",
                &[
                    (
                        layout.matrix.is_some() || layout.packing.is_some(),
                        "a matrix order or a packing is only for blocks",
                    ),
                    (
                        has_offset || layout.align.is_some(),
                        "`offset` and `align` are only for members of blocks",
                    ),
                    (
                        layout.location.is_some() && is_counter,
                        "an atomic counter cannot have a `location`",
                    ),
                ],
            );
        }
        if is_counter {
            self.place_counter(position, variable);
        }
        if self.dialect.is_vulkan() && origin == Origin::User {
            self.check_for_target(|checker| checker.check_global_for_vulkan(position, variable));
        }
    }

    fn lacks_location(&self, ty: TypeId, qualifiers: Qualifiers) -> bool {
        let types = &self.tree.types;
        let is_placed = |qualifiers: Qualifiers| {
            let layout = &types[qualifiers.layout];
            layout.location.is_some()
                || layout.spirv_decorations.is_some()
                || qualifiers.builtin.is_some()
        };
        let block = types.as_struct(types.innermost(ty)).filter(|it| it.block.is_some());
        matches!(qualifiers.storage, Storage::Input | Storage::Output)
            && self.dialect.is_spirv()
            && !self.options.auto_map_locations
            && !qualifiers.has(Flags::PER_TASK)
            && !is_placed(qualifiers)
            && !block
                .and_then(|it| it.members.first())
                .is_some_and(|first| is_placed(first.qualifiers))
    }

    /// Checks a variable, a block or a member.
    pub(super) fn check_type_layout(
        &mut self,
        position: Position,
        ty: TypeId,
        qualifiers: Qualifiers,
        is_member: bool,
    ) {
        let layout = self.layout_of(qualifiers);
        self.check_layout_for_storage(position, qualifiers, &layout);
        if layout.location.is_some() {
            self.check_location(position, ty, qualifiers, is_member);
        }
        self.occupy_feedback(position, ty, &layout);
        self.check_binding(position, ty, qualifiers, &layout);
        let types = &self.tree.types;
        let (is_block, sampler) = (types.is_block(ty), types.sampler(ty));
        let is_subpass = sampler.is_some_and(|it| it.kind == SamplerKind::Subpass);
        let of_blocks =
            LayoutFlags::PUSH_CONSTANT | LayoutFlags::BUFFER_REFERENCE | LayoutFlags::SHADER_RECORD;
        let has = |flag| layout.flags.intersects(flag);
        let is_scalar_constant = qualifiers.storage == Storage::Const && ty.is_scalar();
        self.forbid(
            rules::LAYOUT,
            position,
            "layout",
            &[
                (
                    layout.offset.is_some() && is_block,
                    "`offset` goes on the members, and not on the block",
                ),
                (has(of_blocks) && !is_block, "this layout qualifier is only for blocks"),
                (
                    has(LayoutFlags::PUSH_CONSTANT) && types.is_array(ty),
                    "a `push_constant` block cannot be an array",
                ),
                (
                    is_subpass && self.is_on(EXT_shader_tile_image),
                    "a subpass input cannot be used with tile images",
                ),
                (
                    is_subpass && layout.input_attachment_index.is_none(),
                    "a subpass input needs an `input_attachment_index`",
                ),
                (
                    !is_subpass && layout.input_attachment_index.is_some(),
                    "`input_attachment_index` is only for subpass inputs",
                ),
                (
                    layout.constant_id.is_some() && !is_scalar_constant,
                    "`constant_id` is only for scalar constants",
                ),
                (
                    has(LayoutFlags::DESCRIPTOR_HEAP) && !types.is_array(ty),
                    "a `descriptor_heap` variable must be an array",
                ),
                (
                    has(LayoutFlags::DESCRIPTOR_HEAP) && sampler.is_some_and(Sampler::is_combined),
                    "a descriptor heap cannot hold combined image samplers",
                ),
                (
                    layout.descriptor_stride.is_some() && !has(LayoutFlags::DESCRIPTOR_HEAP),
                    "`descriptor_stride` needs `descriptor_heap`",
                ),
            ],
        );
        self.check_format(
            position,
            sampler.filter(|it| it.kind == SamplerKind::Image),
            qualifiers,
            &layout,
        );
    }

    /// Checks what needs no type.
    pub(super) fn check_layout_for_storage(
        &mut self,
        position: Position,
        qualifiers: Qualifiers,
        layout: &Layout,
    ) {
        let storage = qualifiers.storage;
        if storage == Storage::Shared && self.has_layout(qualifiers) {
            self.require_extension(
                position,
                &[EXT_shared_memory_block],
                "a layout on `shared` data",
            );
            let is_too_old =
                self.dialect.is_spirv() && self.dialect.spirv_version < SpirvVersion(1, 4);
            self.forbid(
                rules::UNAVAILABLE,
                position,
                "shared",
                &[(is_too_old, "a `shared` block needs SPIR-V 1.4")],
            );
        }
        if layout.location.or(layout.component).or(layout.index).is_some() {
            self.require_locations(position, storage);
        }
        let is_heap = matches!(storage, Storage::ResourceHeap | Storage::SamplerHeap);
        let is_bound = storage.is_uniform_or_buffer()
            || storage == Storage::TileImage
            || qualifiers.has(Flags::PER_TASK);
        let has_memory =
            (is_bound && storage != Storage::TileImage) || storage == Storage::Shared || is_heap;
        let has_feedback = layout.xfb_buffer.or(layout.xfb_offset).or(layout.xfb_stride).is_some();
        let has_arrangement = layout.matrix.is_some()
            || layout.packing.is_some()
            || layout.offset.or(layout.align).is_some();
        let has_descriptor = layout.set.or(layout.binding).is_some();
        let has = |flag| layout.flags.intersects(flag);
        let (is_output, is_pushed) = (storage == Storage::Output, has(LayoutFlags::PUSH_CONSTANT));
        self.forbid(
            rules::LAYOUT,
            position,
            "layout",
            &[
                (
                    layout.component.or(layout.index).is_some() && layout.location.is_none(),
                    "`component` and `index` need a `location`",
                ),
                (
                    layout.index.or(layout.stream).is_some() && !is_output,
                    "`index` and `stream` are only for outputs",
                ),
                (has_feedback && !is_output, "transform feedback is only for outputs"),
                (
                    layout.binding.is_some() && !is_bound,
                    "`binding` is only for uniforms and buffers",
                ),
                (
                    has_arrangement && !has_memory,
                    "matrix orders, packings and offsets are only for uniforms and buffers",
                ),
                (
                    is_pushed && storage != Storage::Uniform,
                    "`push_constant` is only for uniform blocks",
                ),
                (is_pushed && has_descriptor, "a `push_constant` block has no `set` or `binding`"),
                (
                    layout.bank.or(layout.member_offset).is_some() && !is_pushed,
                    "`bank` and `member_offset` need `push_constant`",
                ),
                (
                    has(LayoutFlags::BUFFER_REFERENCE | LayoutFlags::SHADER_RECORD)
                        && storage != Storage::Buffer,
                    "this layout qualifier is only for buffer blocks",
                ),
                (
                    has(LayoutFlags::SHADER_RECORD) && has_descriptor,
                    "a shader record has no `set` or `binding`",
                ),
                (
                    storage == Storage::HitAttribute && self.has_layout(qualifiers),
                    "a hit attribute cannot have a layout",
                ),
                (
                    storage == Storage::TileImage
                        && (layout.set.is_some() || layout.location.is_none()),
                    "a tile image needs a `location`, and has no `set`",
                ),
            ],
        );
    }

    /// Checks that this version has locations for `storage`.
    fn require_locations(&mut self, position: Position, storage: Storage) {
        match (storage, self.stage()) {
            (Storage::Input, Stage::Vertex) | (Storage::Output, Stage::Fragment) => {}
            (Storage::Input | Storage::Output, _) => {
                let gate = Gate::since(410, 310).or_desktop(110, &[ARB_separate_shader_objects]);
                let stages = Stages::all() - Stages::COMPUTE;
                self.require(position, &gate.in_stages(stages), "a `location` between two stages");
            }
            (Storage::Uniform | Storage::Buffer, _) => {
                let gate = Gate::since(430, 310).or_desktop(110, &[ARB_explicit_uniform_location]);
                self.require(position, &gate, "a `location` on a uniform");
                let gate = Gate::since(330, 100).or_desktop(110, &[ARB_explicit_attrib_location]);
                self.require(position, &gate, "a `location` on a uniform");
            }
            _ => {}
        }
    }

    fn check_location(
        &mut self,
        position: Position,
        ty: TypeId,
        qualifiers: Qualifiers,
        is_member: bool,
    ) {
        let (layout, types, storage) =
            (self.layout_of(qualifiers), &self.tree.types, qualifiers.storage);
        let (element, is_block) = (types.innermost(ty), types.is_block(ty));
        let width = types.scalar(element).map_or(1, |scalar| scalar.bits().div_ceil(32));
        let components = element.vector_length().map(|length| u32::from(length) * width);
        let component = layout.component.unwrap_or(0);
        let has_locations = !matches!(
            storage,
            Storage::Temporary
                | Storage::Global
                | Storage::Const
                | Storage::ReadOnly
                | Storage::Shared
        ) && !qualifiers.has(Flags::PER_TASK);
        let is_color = storage == Storage::Output && self.stage() == Stage::Fragment;
        self.forbid(rules::LOCATION, position, "location", &[
            (
                is_color && layout.location >= Some(self.resource_limit(Limit::MaxDrawBuffers)),
                "a fragment output's location must be below `gl_MaxDrawBuffers`",
            ),
            (layout.component.is_some() && components.is_none(), "`component` is only for scalars and vectors"),
            (
                layout.component.is_some() && components.is_some_and(|count| component + count > 4),
                "from this `component` on, the value does not fit the four components of a location",
            ),
            (!component.is_multiple_of(width), "a 64-bit value must start at component 0 or 2"),
            (!has_locations, "this storage has no locations"),
            (is_block && storage.is_uniform_or_buffer(), "a uniform or buffer block cannot have a `location`"),
        ]);
        if is_block && matches!(storage, Storage::Input | Storage::Output) && !self.is_es() {
            self.require(position, &ENHANCED_LAYOUTS, "a `location` on a block");
        }
        self.occupy_locations(position, ty, qualifiers, is_member);
    }
}
