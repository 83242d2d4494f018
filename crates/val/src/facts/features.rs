//! What a module switches on: capabilities, extensions and its memory model.

use spirula_grammar::{
    AddressingModel, Capability, CapabilitySet, ExtInstSet, Extension, ExtensionSet, MemoryModel,
    Op, Version,
};
use spirula_spirv::{InstId, Module};

pub struct Features {
    pub version: Version,
    /// The declared capabilities, and those that they imply.
    pub capabilities: CapabilitySet,
    pub extensions: ExtensionSet,
    /// Whether it imports a set of debug info that can have lines and columns.
    pub has_debug_info: bool,
    pub addressing_model: AddressingModel,
    pub memory_model: MemoryModel,
    /// The width in bits of a bindless image or sampler, or 0.
    pub handle_width: u32,
}

impl Default for Features {
    fn default() -> Self {
        Self::new(Version::V1_0)
    }
}

impl Features {
    pub(super) fn new(version: Version) -> Self {
        Self {
            version,
            capabilities: CapabilitySet::default(),
            extensions: ExtensionSet::default(),
            has_debug_info: false,
            addressing_model: AddressingModel::Logical,
            memory_model: MemoryModel::Simple,
            handle_width: 0,
        }
    }

    #[inline(never)]
    pub(super) fn see(&mut self, module: &Module, index: InstId) {
        let inst = module.inst(index);
        match inst.op() {
            Op::Capability => self.capabilities.declare(inst.arg(0)),
            Op::ConditionalCapabilityINTEL => self.capabilities.declare(inst.arg(1)),
            Op::Extension | Op::ConditionalExtensionINTEL => {
                let name = inst.string(usize::from(inst.op() != Op::Extension));
                if let Some(extension) = Extension::from_name(&name) {
                    self.extensions.insert(extension);
                }
            }
            Op::ExtInstImport => {
                self.has_debug_info |= matches!(
                    inst.ext_set(),
                    Some(ExtInstSet::ShaderDebugInfo | ExtInstSet::OpenClDebugInfo)
                );
            }
            Op::MemoryModel => {
                (self.addressing_model, self.memory_model) = (inst.arg(0), inst.arg(1))
            }
            Op::SamplerImageAddressingModeNV => self.handle_width = inst.arg(0),
            _ => {}
        }
    }

    /// Whether pointers into storage buffers may be selected, returned and stored.
    pub fn has_variable_pointers(&self) -> bool {
        self.capabilities.contains(Capability::VariablePointersStorageBuffer)
    }
}
