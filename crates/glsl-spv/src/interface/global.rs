//! Global variables and their storage classes.

use spirula_glsl::tree::{ModeFlags, VariableId};
use spirula_glsl::types::{Contents, Flags, LayoutFlags, Qualifiers, Storage, TypeId};
use spirula_grammar::{Capability, StorageClass, Version};
use spirula_spirv::Id;

use crate::generator::{Generator, Typed};
use crate::place::Access;
use crate::variable::Binding;

impl Generator<'_> {
    /// Declares a global that no code has named, if the outside can see it.
    pub(super) fn keep_global(&mut self, id: VariableId) {
        let variable = &self.tree[id];
        // What a shader decorates by hand is there for some tool to read.
        let is_private = matches!(variable.qualifiers.storage, Storage::Global | Storage::Const)
            && self.types[variable.qualifiers.layout].spirv_decorations.is_none();
        if self.is_in_heap(variable) {
            self.heap_of(variable);
        } else if !is_private || self.options.debug_info.non_semantic {
            self.locate(variable.position);
            match self.variable(id) {
                Access::Value(constant) if variable.qualifiers.is_constant() => {
                    self.describe_global(id, constant.id)
                }
                Access::Memory(place) if variable.qualifiers.is_constant() => {
                    self.describe_global(id, place.base)
                }
                _ => {}
            }
        }
    }

    /// Whether buffers have a storage class of their own, or are marked as `BufferBlock`.
    pub fn has_storage_buffers(&self) -> bool {
        self.version >= Version::V1_3
            || self.usage.needs_storage_buffers
            || self.unit.modes.flags.contains(ModeFlags::USE_STORAGE_BUFFER)
    }

    pub fn storage_class(&self, ty: TypeId, qualifiers: Qualifiers) -> StorageClass {
        let layout = &self.types[qualifiers.layout];
        let has = |flags| layout.flags.intersects(flags);
        match qualifiers.storage {
            Storage::Temporary
            | Storage::ReadOnly
            | Storage::In
            | Storage::Out
            | Storage::InOut => StorageClass::Function,
            Storage::Global | Storage::Const => StorageClass::Private,
            Storage::Input => StorageClass::Input,
            Storage::Output => StorageClass::Output,
            Storage::Shared => StorageClass::Workgroup,
            Storage::Uniform | Storage::Buffer
                if has(LayoutFlags::SHADER_RECORD | LayoutFlags::HIT_OBJECT_SHADER_RECORD) =>
            {
                StorageClass::ShaderRecordBufferKHR
            }
            Storage::Buffer if self.has_storage_buffers() => StorageClass::StorageBuffer,
            Storage::Uniform if has(LayoutFlags::PUSH_CONSTANT) => StorageClass::PushConstant,
            Storage::Uniform if has(LayoutFlags::TILE_ATTACHMENT) => {
                StorageClass::TileAttachmentQCOM
            }
            Storage::Uniform | Storage::Buffer if self.types.is_block(ty) => StorageClass::Uniform,
            Storage::Uniform if self.types.contains(ty, Contents::ATOMIC_UINT) => {
                StorageClass::AtomicCounter
            }
            Storage::Uniform | Storage::Buffer | Storage::ResourceHeap | Storage::SamplerHeap => {
                StorageClass::UniformConstant
            }
            Storage::RayPayload => StorageClass::RayPayloadKHR,
            Storage::RayPayloadIn => StorageClass::IncomingRayPayloadKHR,
            Storage::HitAttribute => StorageClass::HitAttributeKHR,
            Storage::CallableData => StorageClass::CallableDataKHR,
            Storage::CallableDataIn => StorageClass::IncomingCallableDataKHR,
            Storage::HitObjectAttributeNv => StorageClass::HitObjectAttributeNV,
            Storage::HitObjectAttributeExt => StorageClass::HitObjectAttributeEXT,
            Storage::TaskPayloadShared => StorageClass::TaskPayloadWorkgroupEXT,
            Storage::TileImage => StorageClass::TileImageEXT,
            Storage::Spirv => StorageClass(layout.spirv_storage_class.unwrap_or_default()),
        }
    }

    /// Gives a global its `OpVariable`.
    pub fn declare_global(&mut self, id: VariableId, initializer: Option<Id>) {
        let variable = &self.tree[id];
        let qualifiers = variable.qualifiers;
        let ty = crate::builtins::stored_type(qualifiers).unwrap_or(variable.ty);
        let (class, mut form) = (self.storage_class(ty, qualifiers), self.form_of(ty, qualifiers));
        if let Some(pointer) = self.builtin_twin(qualifiers, class) {
            return self.variables.bind_global(id, Binding::Memory(pointer, class, form));
        }
        form.is_depth = self.usage.variable(id).holds_depth;
        let pointee = self.formed_type(ty, form);
        let initializer = match variable.value {
            _ if qualifiers.has(Flags::NULL_INITIALIZED) => Some(self.null(pointee)),
            Some(value) => Some(self.constant(value, ty)),
            None => initializer,
        };
        let pointer = self.global_variable(class, pointee, initializer);
        self.variables.bind_global(id, Binding::Memory(pointer, class, form));
        self.note_builtin(qualifiers, class, Typed { id: pointer, ty });
        self.name(
            pointer,
            if variable.anonymous.is_some() { "" } else { &self.tree[variable.name] },
        );
        if self.types.open_slot(ty).is_some() {
            self.module.capability(Capability::RuntimeDescriptorArray);
        }
        self.decorate_global(pointer, id, class);
        self.describe_global(id, pointer);
    }
}
