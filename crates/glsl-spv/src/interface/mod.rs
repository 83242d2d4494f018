//! What a module shows to the outside: its entry point and its global variables.

mod decoration;
mod heap;
mod modes;

use smallvec::SmallVec;
use spirula_glsl::Item;
use spirula_glsl::language::{Extension, Stage, Stages};
use spirula_glsl::tree::{ModeFlags, VariableId};
use spirula_glsl::types::{Contents, Flags, LayoutFlags, Qualifiers, Storage, TypeId};
use spirula_grammar::{
    AddressingModel, Capability, ExecutionModel, MemoryModel, Op, StorageClass, Version,
};
use spirula_spirv::Id;
use spirula_spirv::builder::Section;

pub(crate) use decoration::Target;
pub(crate) use heap::{Heaps, is_buffer_type};
pub(crate) use modes::Modes;

use crate::generator::{Generator, Typed};
use crate::place::Access;
use crate::variable::Binding;

impl Generator<'_> {
    /// Generates all of the module.
    pub fn generate_stage(&mut self) {
        let unit = self.unit;
        self.module.capability(self.stage_capability());
        self.describe_source();
        self.declare_spirv_requirements();
        let entry = unit.entry_point.map(|function| self.function_id(function));
        if let Some(entry) = entry.filter(|_| unit.dialect.stage.is_in(Stages::WORKGROUP)) {
            self.declare_local_size(entry);
        }
        if entry.is_none() {
            // Nothing runs the initializers, but specialization constants still need their order.
            self.run_global_initializers();
            if !std::mem::take(&mut self.module.function).body.is_empty() {
                self.unsupported(
                    "a global initializer that is not constant, without an entry point,",
                );
            }
        }
        self.generate_queued_functions();
        if self.options.keep_uncalled || self.options.export_functions {
            self.generate_uncalled_functions();
        }
        unit.globals.iter().for_each(|&variable| self.keep_global(variable));
        if let Some(entry) = entry {
            self.declare_execution_modes(entry);
            self.declare_entry_point(entry);
        }
        self.roots.extend(self.variables.globals.iter().map(|&(id, _)| id));
        self.declare_memory_model();
    }

    /// Declares a global that no code has named, if the outside can see it.
    fn keep_global(&mut self, id: VariableId) {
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

    /// Computes the specialization constants and runs the initializers, in the source's order.
    pub fn run_global_initializers(&mut self) {
        for &variable in &self.unit.globals {
            if self.tree[variable].qualifiers.is_specialization() {
                self.variable(variable);
            }
        }
        self.debugger.is_at_global_scope = true;
        for item in &self.unit.items {
            if let &Item::Initializer(statement) = item {
                self.statement(statement);
            }
        }
        self.debugger.is_at_global_scope = false;
    }

    pub fn has_requested(&self, extension: Extension) -> bool {
        self.unit.extensions.requested().contains(extension)
    }

    fn stage_capability(&self) -> Capability {
        let has_nv_rays = self.has_requested(Extension::NV_ray_tracing);
        match self.unit.dialect.stage {
            Stage::Vertex | Stage::Fragment | Stage::Compute => Capability::Shader,
            Stage::TessControl | Stage::TessEvaluation => Capability::Tessellation,
            Stage::Geometry => Capability::Geometry,
            Stage::Task | Stage::Mesh if self.has_ext_mesh() => Capability::MeshShadingEXT,
            Stage::Task | Stage::Mesh => Capability::MeshShadingNV,
            _ if has_nv_rays => Capability::RayTracingNV,
            _ => Capability::RayTracingKHR,
        }
    }

    /// Whether mesh shading is that of `GL_EXT_mesh_shader`, and not NVIDIA's.
    fn has_ext_mesh(&self) -> bool {
        self.has_requested(Extension::EXT_mesh_shader)
    }

    /// Outside the stages that trace rays, an acceleration structure is one for ray queries.
    pub fn require_ray_capability(&mut self) {
        let stage = self.stage_capability();
        if !matches!(stage, Capability::RayTracingKHR | Capability::RayTracingNV) {
            self.module.capability(Capability::RayQueryKHR);
        }
    }

    fn execution_model(&self) -> ExecutionModel {
        match self.unit.dialect.stage {
            Stage::Vertex => ExecutionModel::Vertex,
            Stage::TessControl => ExecutionModel::TessellationControl,
            Stage::TessEvaluation => ExecutionModel::TessellationEvaluation,
            Stage::Geometry => ExecutionModel::Geometry,
            Stage::Fragment => ExecutionModel::Fragment,
            Stage::Compute => ExecutionModel::GLCompute,
            Stage::RayGeneration => ExecutionModel::RayGenerationKHR,
            Stage::Intersection => ExecutionModel::IntersectionKHR,
            Stage::AnyHit => ExecutionModel::AnyHitKHR,
            Stage::ClosestHit => ExecutionModel::ClosestHitKHR,
            Stage::Miss => ExecutionModel::MissKHR,
            Stage::Callable => ExecutionModel::CallableKHR,
            Stage::Task if self.has_ext_mesh() => ExecutionModel::TaskEXT,
            Stage::Mesh if self.has_ext_mesh() => ExecutionModel::MeshEXT,
            Stage::Task => ExecutionModel::TaskNV,
            Stage::Mesh => ExecutionModel::MeshNV,
        }
    }

    fn declare_entry_point(&mut self, entry: Id) {
        let own_name = self.unit.entry_point.map(|function| &self.tree[self.tree[function].name]);
        let name = self.options.entry_point_name.as_deref().or(own_name);
        let is_listed = |class| {
            self.version >= Version::V1_4
                || matches!(class, StorageClass::Input | StorageClass::Output)
        };
        let listed = self.variables.globals.iter().filter(|&&(_, class)| is_listed(class));
        let listed: SmallVec<[Id; 16]> = listed.map(|&(id, _)| id).collect();
        let operands = (self.execution_model(), entry, name, &listed[..]);
        self.module.section(Section::EntryPoints).push(Op::EntryPoint, operands);
    }

    fn declare_memory_model(&mut self) {
        let addressing = match self.usage.has_references {
            true => AddressingModel::PhysicalStorageBuffer64,
            false => AddressingModel::Logical,
        };
        let model = if self.memory_model { MemoryModel::Vulkan } else { MemoryModel::GLSL450 };
        self.module.section(Section::MemoryModel).push(Op::MemoryModel, (addressing, model));
        if self.unit.modes.flags.contains(ModeFlags::USE_VARIABLE_POINTERS) {
            self.module.capability(Capability::VariablePointers);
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
