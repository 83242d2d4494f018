//! The state of code generation, and the ways to emit one instruction.

use spirula_base::{Rule, Severity};
use spirula_glsl::tree::{ModeFlags, Tree};
use spirula_glsl::types::{TypeId, Types};
use spirula_glsl::{Message, Position, Unit};
use spirula_grammar::{Capability, Decoration, ExtInstSet, GlslStd450, Op, Version};
use spirula_spirv::Id;
use spirula_spirv::builder::{Builder, Operands, Section};

use crate::constant::Constants;
use crate::debug::Debugger;
use crate::flow::Flow;
use crate::function::Functions;
use crate::interface::{Heaps, Modes};
use crate::mode::Mode;
use crate::types::{ToType, TypeCache};
use crate::usage::Usage;
use crate::variable::Variables;
use crate::{Options, rules};

bitflags::bitflags! {
    /// What is known about an id.
    #[derive(Clone, Copy)]
    pub(crate) struct Traits: u8 {
        /// A constant of either kind.
        const CONSTANT = 1;
        /// A specialization constant.
        const SPECIALIZED = 1 << 1;
        const NON_UNIFORM = 1 << 2;
        const RELAXED = 1 << 3;
        /// A label that reachable code branches to, or a function that it calls.
        const REACHED = 1 << 4;
        const NAMED = 1 << 5;
    }
}

/// A value, and its type in the source.
#[derive(Clone, Copy)]
pub(crate) struct Typed {
    pub id: Id,
    pub ty: TypeId,
}

/// What a call or an expression without a result gives.
pub(crate) const NO_VALUE: Id = Id(0);

/// All state of generating one module. Each file adds the methods for its own job.
pub(crate) struct Generator<'a> {
    pub tree: &'a Tree,
    pub types: &'a Types,
    pub unit: &'a Unit,
    pub options: &'a Options,
    pub module: Builder,
    pub version: Version,
    /// Whether the module uses Vulkan's memory model.
    pub memory_model: bool,
    pub mode: Mode,
    /// What is being generated, for errors.
    pub position: Position,
    pub usage: Usage,
    pub type_cache: TypeCache,
    pub constants: Constants,
    pub variables: Variables,
    pub functions: Functions,
    pub flow: Flow,
    pub modes: Modes,
    pub heaps: Heaps,
    pub debugger: Debugger,
    /// The globals that stay even if nothing uses them.
    pub roots: Vec<Id>,
    /// The import of `GLSL.std.450`.
    maths: Option<Id>,
    /// By id.
    traits: Vec<Traits>,
    errors: Vec<Message>,
}

impl<'a> Generator<'a> {
    pub fn new(tree: &'a Tree, unit: &'a Unit, options: &'a Options, memory_model: bool) -> Self {
        let version = unit.dialect.spirv_version;
        let version = Version { major: version.0, minor: version.1 };
        let usage = Usage::of(tree, unit);
        Self {
            tree,
            types: &tree.types,
            unit,
            options,
            module: Builder::new(version),
            version,
            memory_model: memory_model
                || usage.needs_memory_model
                || unit.modes.flags.contains(ModeFlags::USE_VULKAN_MEMORY_MODEL),
            mode: Mode::empty(),
            position: Position::NONE,
            usage,
            type_cache: TypeCache::new(&tree.types),
            constants: Constants::default(),
            variables: Variables::new(tree),
            functions: Functions::default(),
            flow: Flow::default(),
            modes: Modes::default(),
            heaps: Heaps::default(),
            debugger: Debugger::new(options.debug_info),
            roots: Vec::new(),
            maths: None,
            traits: Vec::new(),
            errors: Vec::new(),
        }
    }

    /// Whether some operation asked for Vulkan's memory model, which the module does not use.
    pub fn found_need_of_memory_model(&self) -> bool {
        !self.memory_model && self.module.has_capability(Capability::VulkanMemoryModel)
    }

    /// The binary, or the errors.
    pub fn finish(mut self) -> Result<Vec<u32>, Vec<Message>> {
        if !self.may_grow() {
            return Err(self.errors);
        }
        if self.options.remove_dead_code {
            self.module.remove_dead_code();
        }
        if self.options.strip_names {
            self.module.section(Section::Names).truncate(0);
        }
        self.module.remove_unused_globals(&self.roots);
        self.module.declare_needs();
        self.module.encode().map_err(|too_long| {
            let text = too_long.to_string();
            vec![Message::new(Severity::Error, rules::MODULE_LIMIT, self.position, "", text)]
        })
    }

    /// Reports an error at the current position, once.
    pub fn error(&mut self, rule: &'static Rule, text: impl Into<String>) {
        let message = Message::new(Severity::Error, rule, self.position, "", text);
        let is_repeat = |it: &Message| it.position == message.position && it.text == message.text;
        if self.errors.len() < spirula_glsl::MAX_ERRORS as usize
            && !self.errors.iter().any(is_repeat)
        {
            self.errors.push(message);
        }
    }

    pub fn has_failed(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Reports that SPIR-V has no form for `what`, and gives an id to go on with.
    pub fn unsupported(&mut self, what: impl std::fmt::Display) -> Id {
        self.error(rules::NO_SPIRV_FORM, format!("{what} cannot be compiled to SPIR-V"));
        self.module.id()
    }

    #[inline]
    pub fn is(&self, id: Id, traits: Traits) -> bool {
        self.traits.get(id.0 as usize).is_some_and(|known| known.contains(traits))
    }

    /// Whether `id` is a constant that specialization cannot change.
    pub fn is_fixed(&self, id: Id) -> bool {
        self.is(id, Traits::CONSTANT) && !self.is(id, Traits::SPECIALIZED)
    }

    #[inline]
    pub fn mark(&mut self, id: Id, traits: Traits) {
        if self.traits.len() <= id.0 as usize {
            self.traits.resize(2 * id.0 as usize + 256, Traits::empty());
        }
        self.traits[id.0 as usize] |= traits;
    }

    /// Emits an instruction with a result, in the current mode. `module.value` ignores the mode.
    #[inline]
    pub fn op(&mut self, op: Op, ty: impl ToType, operands: impl Operands) -> Id {
        let ty = ty.to_type(self);
        let start = self.module.function.body.len();
        let id = self.module.value(op, ty, operands);
        if self.mode.is_empty() { id } else { self.apply_mode(op, id, start) }
    }

    /// Emits an instruction of an extended set.
    pub fn extended(
        &mut self,
        set: ExtInstSet,
        number: impl Into<u32>,
        ty: impl ToType,
        operands: impl Operands,
    ) -> Id {
        let set = self.module.import(set.name());
        self.op(Op::ExtInst, ty, (set, number.into(), operands))
    }

    /// Emits an instruction of `GLSL.std.450`.
    pub fn maths(&mut self, function: GlslStd450, ty: impl ToType, operands: &[Id]) -> Id {
        let name = ExtInstSet::GlslStd450.name();
        let set = *self.maths.get_or_insert_with(|| self.module.import(name));
        let id = self.op(Op::ExtInst, ty, (set, function.0, operands));
        if function == GlslStd450::Fma && self.mode.contains(Mode::PRECISE) {
            self.module.decorate(id, Decoration::NoContraction, ());
        }
        id
    }

    /// Gives `id` a name, unless it has one.
    pub fn name(&mut self, id: Id, name: &str) {
        if !self.is(id, Traits::NAMED) {
            self.mark(id, Traits::NAMED);
            self.module.name(id, name);
        }
    }
}
