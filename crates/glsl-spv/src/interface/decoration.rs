//! The decorations that qualifiers stand for.

use spirula_glsl::language::Extension;
use spirula_glsl::tree::{ModeFlags, Variable, VariableId};
use spirula_glsl::types::{
    Contents, Flags, Layout, LayoutFlags, Member, Qualifiers, Storage, StructId, Type,
};
use spirula_grammar::{Capability, Decoration, StorageClass};
use spirula_spirv::Id;
use spirula_spirv::builder::Operands;

use crate::generator::Generator;
use crate::mode::is_relaxed;
use crate::types::Form;

/// What a decoration is put on.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    Id(Id),
    Member(Id, u32),
}

impl From<Id> for Target {
    fn from(id: Id) -> Self {
        Self::Id(id)
    }
}

/// The qualifiers of a stage's inputs and outputs that have no value.
const INTERFACE_FLAGS: [(Flags, Decoration); 11] = [
    (Flags::FLAT, Decoration::Flat),
    (Flags::NO_PERSPECTIVE, Decoration::NoPerspective),
    (Flags::EXPLICIT_INTERPOLATION, Decoration::ExplicitInterpAMD),
    (Flags::CENTROID, Decoration::Centroid),
    (Flags::PATCH, Decoration::Patch),
    (Flags::SAMPLE, Decoration::Sample),
    (Flags::INVARIANT, Decoration::Invariant),
    (Flags::PER_PRIMITIVE, Decoration::PerPrimitiveEXT),
    (Flags::PER_VIEW, Decoration::PerViewNV),
    (Flags::PER_TASK, Decoration::PerTaskNV),
    (Flags::PER_VERTEX_NV.union(Flags::PER_VERTEX_EXT), Decoration::PerVertexKHR),
];

impl Generator<'_> {
    pub fn decorate(&mut self, target: Target, decoration: Decoration, operands: impl Operands) {
        match target {
            Target::Id(id) => self.module.decorate(id, decoration, operands),
            Target::Member(id, member) => {
                self.module.decorate_member(id, member, decoration, operands)
            }
        }
    }

    fn decorate_values<const N: usize>(
        &mut self,
        target: Target,
        values: [(Decoration, Option<u32>); N],
    ) {
        for (decoration, value) in values {
            if let Some(value) = value {
                self.decorate(target, decoration, value);
            }
        }
    }

    fn decorate_flags(&mut self, target: Target, flags: Flags, table: &[(Flags, Decoration)]) {
        for &(_, decoration) in table.iter().filter(|(of, _)| flags.intersects(*of)) {
            self.decorate(target, decoration, ());
        }
    }

    /// Decorates an image, a buffer or one of its members.
    pub fn decorate_memory(&mut self, target: Target, flags: Flags) {
        // Under Vulkan's memory model, each access says how coherent and volatile it is.
        // Without it there is one kind of coherence, which includes the narrower ones.
        let of_object = [
            (Flags::ANY_COHERENT | Flags::VOLATILE, Decoration::Coherent),
            (Flags::VOLATILE, Decoration::Volatile),
        ];
        let always = [
            (Flags::RESTRICT, Decoration::Restrict),
            (Flags::READ_ONLY, Decoration::NonWritable),
            (Flags::WRITE_ONLY, Decoration::NonReadable),
        ];
        self.decorate_flags(target, flags, if self.memory_model { &[] } else { &of_object });
        self.decorate_flags(target, flags, &always);
    }

    fn decorate_interface(&mut self, target: Target, flags: Flags) {
        if flags.is_empty() {
            return;
        }
        if flags.contains(Flags::PER_VERTEX_NV) {
            self.module.extension(spirula_grammar::Extension::SPV_NV_fragment_shader_barycentric);
        }
        if flags.contains(Flags::PER_PRIMITIVE) && self.has_ext_mesh() {
            self.module.capability(Capability::MeshShadingEXT);
        }
        self.decorate_flags(target, flags, &INTERFACE_FLAGS);
    }

    /// What NVIDIA's extensions for geometry and viewports add to a layout.
    fn decorate_viewports(&mut self, target: Target, layout: &Layout) {
        let flags = [
            (LayoutFlags::PASSTHROUGH, Decoration::PassthroughNV),
            (LayoutFlags::VIEWPORT_RELATIVE, Decoration::ViewportRelativeNV),
        ];
        for (_, decoration) in flags.into_iter().filter(|&(flag, _)| layout.flags.contains(flag)) {
            self.decorate(target, decoration, ());
        }
        let offset = layout.secondary_view_offset.map(|offset| offset as u32);
        self.decorate_values(target, [(Decoration::SecondaryViewportRelativeNV, offset)]);
    }

    pub(super) fn decorate_global(&mut self, pointer: Id, id: VariableId, class: StorageClass) {
        let (variable, target) = (&self.tree[id], Target::Id(pointer));
        let (qualifiers, layout) = (variable.qualifiers, &self.types[variable.qualifiers.layout]);
        let is_block = self.types.is_block(variable.ty);
        if is_relaxed(qualifiers.precision) {
            self.relax(pointer);
        }
        let of_members = Flags::INTERPOLATION | Flags::CENTROID | Flags::PATCH | Flags::SAMPLE;
        let of_members = of_members | Flags::PER_PRIMITIVE | Flags::PER_VIEW | Flags::PER_TASK;
        let mut flags = qualifiers.flags - if is_block { of_members } else { Flags::empty() };
        if !matches!(class, StorageClass::Input | StorageClass::Output) {
            flags -= Flags::OF_RASTERIZER;
        }
        self.decorate_interface(target, flags);
        if is_block || self.types.contains(variable.ty, Contents::SAMPLER | Contents::TENSOR) {
            self.decorate_memory(target, flags);
        } else {
            self.decorate_aliasing(pointer, variable.ty, qualifiers);
        }
        self.decorate_numbers(target, variable, class);
        self.decorate_viewports(target, layout);
        if let Some(builtin) = qualifiers.builtin {
            self.decorate_builtin(target, builtin, qualifiers);
            self.require_modes_of_builtin(id, builtin, pointer);
        }
        if is_block && class == StorageClass::Workgroup {
            self.module.capability(Capability::WorkgroupMemoryExplicitLayoutKHR);
            if self.usage.shared_count > 1 {
                self.decorate(target, Decoration::Aliased, ());
            }
        }
        self.apply_spirv_decorations(target, qualifiers);
    }

    /// The layout qualifiers of a variable that have a number.
    fn decorate_numbers(&mut self, target: Target, variable: &Variable, class: StorageClass) {
        use StorageClass as S;
        let (qualifiers, is_block) = (variable.qualifiers, self.types.is_block(variable.ty));
        let layout = &self.types[qualifiers.layout];
        let is_descriptor = matches!(
            class,
            S::Uniform | S::UniformConstant | S::StorageBuffer | S::TileAttachmentQCOM
        ) && (is_block || self.types.is_opaque(variable.ty));
        let is_captured = self.unit.modes.flags.contains(ModeFlags::TRANSFORM_FEEDBACK);
        let of_output = |number: Option<u32>| (class == S::Output).then(|| number.unwrap_or(0));
        let xfb_buffer = of_output(layout.xfb_buffer).filter(|_| is_captured);
        let xfb_stride = |buffer| self.unit.modes.feedback_buffers.get(&buffer)?.stride;
        // Newer extensions pass payloads by pointer, so their locations mean nothing to a driver.
        let is_payload = !matches!(class, S::Input | S::Output | S::TileImageEXT)
            && !matches!(qualifiers.storage, Storage::Uniform | Storage::Buffer | Storage::Spirv);
        let by_pointer = [
            Extension::EXT_ray_tracing,
            Extension::NV_shader_invocation_reorder,
            Extension::EXT_shader_invocation_reorder,
        ];
        let is_uniform = qualifiers.storage.is_uniform_or_buffer();
        let has_location = if is_payload {
            !by_pointer.into_iter().any(|it| self.has_requested(it))
        } else {
            !is_uniform || !self.unit.dialect.is_vulkan()
        };
        let has_set = is_uniform || qualifiers.storage == Storage::Spirv;
        let default = is_descriptor.then_some(0);
        let values = [
            (Decoration::Location, layout.location.filter(|_| has_location)),
            (Decoration::Component, layout.component),
            (Decoration::Index, layout.index),
            (Decoration::Binding, layout.binding.or(default)),
            (Decoration::DescriptorSet, layout.set.filter(|_| has_set).or(default)),
            (Decoration::InputAttachmentIndex, layout.input_attachment_index),
            (Decoration::Offset, layout.offset.or(layout.xfb_offset).filter(|_| !is_block)),
            (Decoration::XfbBuffer, xfb_buffer),
            (Decoration::XfbStride, xfb_buffer.map(|buffer| xfb_stride(buffer).unwrap_or(0))),
            (Decoration::Stream, of_output(layout.stream).filter(|_| self.usage.has_streams)),
            (Decoration::BankNV, layout.bank),
            (Decoration::MemberOffsetNV, layout.member_offset),
        ];
        self.decorate_values(target, values);
    }

    /// Names and decorates a new `OpTypeStruct`.
    pub fn decorate_struct(&mut self, structure: Id, id: StructId, form: Form) {
        let definition = &self.types[id];
        self.name(structure, &self.tree[definition.name]);
        if let Some(block) = definition.block {
            let is_old_buffer = block.storage == Storage::Buffer && !self.has_storage_buffers();
            let kind = if is_old_buffer { Decoration::BufferBlock } else { Decoration::Block };
            self.module.decorate(structure, kind, ());
            self.decorate_values(
                structure.into(),
                [(Decoration::BankNV, self.types[block.layout].bank)],
            );
        }
        for ((index, member), number) in self.present_members(id).zip(0..) {
            self.module.member_name(structure, number, &self.tree[member.name]);
            let target = Target::Member(structure, number);
            self.decorate_member(target, member, definition.block);
            if form.is_invariant && definition.block.is_none() {
                self.decorate(target, Decoration::Invariant, ());
            }
            let offset = self.member_offset(id, index, form);
            let offset = self.types[member.qualifiers.layout].xfb_offset.or(offset);
            self.decorate_values(target, [(Decoration::Offset, offset)]);
            self.decorate_matrix_member(target, member, self.member_form(member, form));
        }
    }

    fn decorate_member(&mut self, target: Target, member: &Member, block: Option<Qualifiers>) {
        let (qualifiers, layout) = (member.qualifiers, &self.types[member.qualifiers.layout]);
        if is_relaxed(qualifiers.precision) {
            self.decorate(target, Decoration::RelaxedPrecision, ());
        }
        let Some(block) = block else { return };
        let flags = qualifiers.flags | block.flags;
        match block.storage {
            Storage::Input | Storage::Output => {
                self.decorate_interface(
                    target,
                    flags - Flags::PER_VERTEX_NV - Flags::PER_VERTEX_EXT,
                );
            }
            Storage::Buffer => self.decorate_memory(target, flags),
            _ => {}
        }
        let values =
            [(Decoration::Location, layout.location), (Decoration::Component, layout.component)];
        self.decorate_values(target, values);
        self.decorate_viewports(target, layout);
        if let Some(builtin) = qualifiers.builtin {
            self.decorate_builtin(target, builtin, qualifiers);
        }
        self.apply_spirv_decorations(target, qualifiers);
    }

    pub(super) fn decorate_matrix_member(&mut self, target: Target, member: &Member, form: Form) {
        let matrix = self.types.innermost(member.ty);
        if let Type::Matrix { .. } = self.types[matrix]
            && let Some(stride) = self.stride(matrix, form)
        {
            let order = if form.row_major { Decoration::RowMajor } else { Decoration::ColMajor };
            self.decorate(target, order, ());
            self.decorate(target, Decoration::MatrixStride, stride);
        }
    }
}
