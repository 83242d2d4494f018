//! Builds a module as editable sections and functions, and encodes it last.
//!
//! Instructions are stored encoded, with the role of each word beside it. So building allocates
//! nothing per instruction, and passes find ids and enumerants without parsing operands.
//!
//! ```
//! use spirula_grammar::{FunctionControl, Op, Version};
//! use spirula_spirv::builder::Builder;
//!
//! let mut module = Builder::new(Version::V1_3);
//! let int = module.intern_type(Op::TypeInt, (32, 1));
//! let signature = module.intern_type(Op::TypeFunction, int);
//! let one = module.intern_constant(Op::Constant, int, 1);
//! let (function, entry) = (module.id(), module.id());
//! module.begin_function(function, int, FunctionControl::None, signature);
//! module.label(entry);
//! let two = module.value(Op::IAdd, int, (one, one));
//! module.emit(Op::ReturnValue, two);
//! module.end_function();
//! assert_eq!(module.encode().map(|words| words.len()), Ok(31));
//! ```

mod code;
mod dead_code;
mod needs;
mod number_types;
mod operands;

use std::fmt;
use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::FixedState;
use spirula_grammar::{Capability, Decoration, Extension, FunctionControl, Op, Version};

use crate::Id;
use crate::binary::Header;
pub use code::{Code, Emitted, Role};
pub use operands::{OperandList, Operands};

/// A part of a module between its extensions and its functions, in the order of the binary.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Section {
    /// `OpExtInstImport`.
    Imports,
    /// `OpMemoryModel`.
    MemoryModel,
    /// `OpEntryPoint`.
    EntryPoints,
    /// `OpExecutionMode` and `OpExecutionModeId`.
    ExecutionModes,
    /// `OpString` and `OpSource`, with its relatives.
    Sources,
    /// `OpName` and `OpMemberName`.
    Names,
    /// `OpModuleProcessed`.
    Processes,
    /// Decorations.
    Annotations,
    /// Types, constants and global variables.
    Globals,
}

impl Section {
    const COUNT: usize = Self::Globals as usize + 1;
}

/// A function. One without a body is a declaration.
#[derive(Debug, Clone, Default)]
pub struct Function {
    /// `OpFunction` and the parameters.
    pub head: Code,
    /// What goes right after the first label: the variables.
    pub variables: Code,
    /// The blocks, each from its `OpLabel` on.
    pub body: Code,
}

/// An instruction has more words than its header can count.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TooLong(pub Op);

impl fmt::Display for TooLong {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an `{}` would be longer than the 65,535 words that SPIR-V allows", self.0)
    }
}

/// A module under construction.
#[derive(Debug, Clone)]
pub struct Builder {
    /// The version in the header.
    pub version: Version,
    /// The generator word in the header.
    pub generator: u32,
    /// The finished functions, declarations first.
    pub functions: Vec<Function>,
    /// The function between `begin_function` and `end_function`.
    pub function: Function,
    capabilities: Vec<Capability>,
    extensions: Vec<String>,
    sections: [Code; Section::COUNT],
    bound: u32,
    interned: Interned,
}

/// The types, constants, strings and imports that exist only once.
#[derive(Debug, Clone, Default)]
struct Interned {
    /// From a key's hash to its place in `keys`. A collision takes the next hash.
    by_hash: HashMap<u64, (u32, Id)>,
    /// For each: a tag, then the instruction with a result of 0.
    keys: Vec<u32>,
}

impl Builder {
    /// An empty module.
    pub fn new(version: Version) -> Self {
        Self {
            version,
            generator: 0,
            functions: Vec::new(),
            function: Function::default(),
            capabilities: Vec::new(),
            extensions: Vec::new(),
            sections: Default::default(),
            bound: 1,
            interned: Interned::default(),
        }
    }

    /// A new id.
    #[inline]
    pub fn id(&mut self) -> Id {
        self.bound += 1;
        Id(self.bound - 1)
    }

    /// One more than the highest id.
    pub fn bound(&self) -> u32 {
        self.bound
    }

    /// Declares a capability, once.
    pub fn capability(&mut self, capability: Capability) {
        if !self.has_capability(capability) {
            self.capabilities.push(capability);
        }
    }

    /// Whether the module names this very capability.
    pub fn has_capability(&self, capability: Capability) -> bool {
        self.capabilities.contains(&capability)
    }

    /// Declares an extension, once.
    pub fn extension(&mut self, extension: Extension) {
        self.extension_named(extension.name());
    }

    /// Declares an extension that the grammar need not know, once.
    pub fn extension_named(&mut self, name: &str) {
        if !self.extensions.iter().any(|declared| declared == name) {
            self.extensions.push(name.to_owned());
        }
    }

    /// A section, to add to or to edit.
    #[inline]
    pub fn section(&mut self, section: Section) -> &mut Code {
        &mut self.sections[section as usize]
    }

    /// The id of an extended instruction set, imported once.
    pub fn import(&mut self, name: &str) -> Id {
        self.intern(Section::Imports, 0, Op::ExtInstImport, None, name).0
    }

    /// The id of an `OpString`, declared once.
    pub fn string(&mut self, text: &str) -> Id {
        self.intern(Section::Sources, 0, Op::String, None, text).0
    }

    /// The id of a type, declared once.
    pub fn intern_type(&mut self, op: Op, operands: impl Operands) -> Id {
        self.intern(Section::Globals, 0, op, None, operands).0
    }

    /// The id of a constant or another global value, declared once.
    pub fn intern_constant(&mut self, op: Op, ty: Id, operands: impl Operands) -> Id {
        self.intern(Section::Globals, 0, op, Some(ty), operands).0
    }

    /// The id of a definition that exists once per `tag`, and whether it is new. A tag tells apart
    /// what differs only in decorations, such as arrays by their stride.
    pub fn intern(
        &mut self,
        section: Section,
        tag: u32,
        op: Op,
        ty: Option<Id>,
        operands: impl Operands,
    ) -> (Id, bool) {
        let code = self.section(section);
        let start = code.len();
        code.define(op, ty, Id(0), operands);
        self.intern_last(section, tag, start, start + 1 + usize::from(ty.is_some()))
    }

    fn intern_last(
        &mut self,
        section: Section,
        tag: u32,
        start: usize,
        result: usize,
    ) -> (Id, bool) {
        let (code, Interned { by_hash, keys }) =
            (&mut self.sections[section as usize], &mut self.interned);
        let key = &code.words()[start..];
        let mut hash = FixedState::with_seed(tag.into()).hash_one(key);
        while let Some(&(at, id)) = by_hash.get(&hash) {
            if keys[at as usize] == tag && keys[at as usize + 1..].starts_with(key) {
                code.truncate(start);
                return (id, false);
            }
            hash = hash.wrapping_add(1);
        }
        let id = Id(self.bound);
        self.bound += 1;
        by_hash.insert(hash, (keys.len() as u32, id));
        keys.push(tag);
        keys.extend_from_slice(key);
        code.set(result, id.0);
        (id, true)
    }

    /// Declares a global that is distinct from all others: a struct, a variable or a
    /// specialization constant.
    pub fn global(&mut self, op: Op, ty: Option<Id>, operands: impl Operands) -> Id {
        let id = self.id();
        self.section(Section::Globals).define(op, ty, id, operands);
        id
    }

    /// Adds an `OpName`.
    pub fn name(&mut self, target: Id, name: &str) {
        self.section(Section::Names).push(Op::Name, (target, name));
    }

    /// Adds an `OpMemberName`.
    pub fn member_name(&mut self, structure: Id, member: u32, name: &str) {
        self.section(Section::Names).push(Op::MemberName, (structure, member, name));
    }

    /// Adds an `OpDecorate`.
    pub fn decorate(&mut self, target: Id, decoration: Decoration, operands: impl Operands) {
        self.section(Section::Annotations).push(Op::Decorate, (target, decoration, operands));
    }

    /// Adds an `OpMemberDecorate`.
    pub fn decorate_member(
        &mut self,
        structure: Id,
        member: u32,
        decoration: Decoration,
        operands: impl Operands,
    ) {
        let operands = (structure, member, decoration, operands);
        self.section(Section::Annotations).push(Op::MemberDecorate, operands);
    }

    /// Starts a function. Its parameters come next, then its first label.
    pub fn begin_function(&mut self, id: Id, result: Id, control: FunctionControl, signature: Id) {
        self.function.head.define(Op::Function, Some(result), id, (control, signature));
    }

    /// Adds a parameter to the current function.
    pub fn parameter(&mut self, ty: Id) -> Id {
        let id = self.id();
        self.function.head.define(Op::FunctionParameter, Some(ty), id, ());
        id
    }

    /// Adds an `OpVariable` to the current function, wherever its body has got to.
    pub fn variable(&mut self, pointer_type: Id, operands: impl Operands) -> Id {
        let id = self.id();
        self.function.variables.define(Op::Variable, Some(pointer_type), id, operands);
        id
    }

    /// Starts a block of the current function.
    #[inline]
    pub fn label(&mut self, label: Id) {
        self.function.body.define(Op::Label, None, label, ());
    }

    /// Adds an instruction with a result to the current block.
    #[inline]
    pub fn value(&mut self, op: Op, ty: Id, operands: impl Operands) -> Id {
        let id = self.id();
        self.function.body.define(op, Some(ty), id, operands);
        id
    }

    /// Adds an instruction without a result to the current block.
    #[inline]
    pub fn emit(&mut self, op: Op, operands: impl Operands) {
        self.function.body.push(op, operands);
    }

    /// Ends the current function.
    pub fn end_function(&mut self) {
        self.functions.push(std::mem::take(&mut self.function));
    }

    /// The code of all finished functions.
    fn function_code(&self) -> impl Iterator<Item = &Code> {
        self.functions.iter().flat_map(|it| [&it.head, &it.variables, &it.body])
    }

    /// The binary.
    pub fn encode(&self) -> Result<Vec<u32>, TooLong> {
        const LABEL_LENGTH: usize = 2;
        let mut preamble = Code::default();
        self.capabilities.iter().for_each(|&it| preamble.push(Op::Capability, it));
        self.extensions.iter().for_each(|name| preamble.push(Op::Extension, name.as_str()));
        let globals = || std::iter::once(&preamble).chain(&self.sections);
        if let Some(op) = globals().chain(self.function_code()).find_map(Code::too_long) {
            return Err(TooLong(op));
        }

        let length: usize = globals().chain(self.function_code()).map(Code::len).sum();
        let mut words = Vec::with_capacity(Header::WORDS + length + self.functions.len());
        let Self { version, generator, bound, .. } = *self;
        words.extend(Header { version, generator, bound, schema: 0 }.words());
        globals().for_each(|code| words.extend_from_slice(code.words()));
        for Function { head, variables, body } in &self.functions {
            let (label, rest) = body.words().split_at(body.len().min(LABEL_LENGTH));
            let end = [1 << 16 | u32::from(Op::FunctionEnd.0)];
            for part in [head.words(), label, variables.words(), rest, &end] {
                words.extend_from_slice(part);
            }
        }
        Ok(words)
    }
}

#[cfg(test)]
mod tests;
