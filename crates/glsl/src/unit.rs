//! What reading a compilation unit gives.

use foldhash::HashSet;
use spirula_base::Diagnostic;
use spirula_glsl_pp::Position;

use crate::language::{Dialect, Extensions};
use crate::message::{Audience, Message};
use crate::tree::{FunctionId, Modes, SpirvRequirements, StatementId, Tree, VariableId};

/// A compilation unit or, after linking, a whole stage. Its ids are those of a [`Tree`].
#[derive(Debug, Clone)]
pub struct Unit {
    /// The language that it is written in.
    pub dialect: Dialect,
    /// The state of the extensions at its end.
    pub extensions: Extensions,
    /// The settings of its stage.
    pub modes: Modes,
    /// Its function definitions and global initializers, in order.
    pub items: Vec<Item>,
    /// Its global variables, constants and blocks in order, with the built-in ones that it
    /// redeclares or that linking must know. The tree dump lists them as linker objects.
    pub globals: Vec<VariableId>,
    /// The blocks that Vulkan's relaxed rules have made up.
    pub gathered_blocks: Vec<VariableId>,
    /// Where its text starts, for messages about what is missing.
    pub start: Position,
    /// The function where execution starts.
    pub entry_point: Option<FunctionId>,
    /// The user's functions that global initializers call.
    pub initializer_calls: Vec<FunctionId>,
    /// What its SPIR-V intrinsics ask for.
    pub spirv_requirements: SpirvRequirements,
    /// Its errors and warnings, in order.
    pub messages: Vec<Message>,
    /// The errors that count only if code is generated for their function, or else at all.
    pub(crate) target_faults: Vec<(Option<FunctionId>, Message)>,
}

/// Something at global scope that has code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Item {
    /// The definition of a function.
    Function(FunctionId),
    /// A declaration whose initializers run before the entry point.
    Initializer(StatementId),
}

impl Unit {
    /// An empty unit.
    pub fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            extensions: Extensions::default(),
            modes: Modes::default(),
            items: Vec::new(),
            globals: Vec::new(),
            gathered_blocks: Vec::new(),
            start: Position::NONE,
            entry_point: None,
            initializer_calls: Vec::new(),
            spirv_requirements: SpirvRequirements::default(),
            messages: Vec::new(),
            target_faults: Vec::new(),
        }
    }

    /// The functions that it defines, in order.
    pub fn functions(&self) -> impl Iterator<Item = FunctionId> + Clone {
        self.items.iter().filter_map(|item| match *item {
            Item::Function(function) => Some(function),
            Item::Initializer(_) => None,
        })
    }

    /// Whether any message refuses it.
    pub fn has_errors(&self) -> bool {
        self.messages.iter().any(Message::is_error)
    }

    /// Its messages as native commands show them. A file that is read again repeats none.
    pub fn diagnostics(&self, tree: &Tree) -> Vec<Diagnostic> {
        let shown = self.messages.iter().filter(|message| message.audience != Audience::Glslang);
        let mut seen = HashSet::default();
        let is_new = |message: &&Message| {
            let place = tree.map.resolve(message.caret);
            place.is_none_or(|(file, byte)| seen.insert((file.name(), byte, message.text.clone())))
        };
        shown.filter(is_new).map(|message| message.diagnostic(&tree.map)).collect()
    }
}
