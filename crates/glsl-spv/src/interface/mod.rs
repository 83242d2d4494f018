//! What a module shows to the outside: its entry point and its global variables.

mod decoration;
mod global;
mod heap;
mod modes;

use smallvec::SmallVec;
use spirula_glsl::Item;
use spirula_glsl::language::{Extension, Stage, Stages};
use spirula_glsl::tree::ModeFlags;
use spirula_grammar::{
    AddressingModel, Capability, ExecutionModel, MemoryModel, Op, StorageClass, Version,
};
use spirula_spirv::Id;
use spirula_spirv::builder::Section;

pub(crate) use decoration::Target;
pub(crate) use heap::{Heaps, is_buffer_type};
pub(crate) use modes::Modes;

use crate::generator::Generator;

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
}
