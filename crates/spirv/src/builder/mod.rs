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
mod intern;
mod needs;
mod number_types;
mod operands;

use std::fmt;

use spirula_grammar::{Capability, Decoration, Extension, FunctionControl, Op, Version};

use crate::Id;
use crate::binary::Header;
pub use code::{Code, Emitted, Role};
use intern::Interned;
pub use operands::{OperandList, Operands};

/// A part of a module after its extensions, in the order of the binary.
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
    /// Decorations.
    Annotations,
    /// Types, constants and global variables.
    Globals,
    /// The functions that another module defines.
    Declarations,
    /// The finished functions.
    Functions,
}

impl Section {
    const COUNT: usize = Self::Functions as usize + 1;
}

/// The parts of the function that is being built.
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
    /// The function between `begin_function` and `end_function`.
    pub function: Function,
    capabilities: Vec<Capability>,
    extensions: Vec<String>,
    sections: [Code; Section::COUNT],
    bound: u32,
    interned: Interned,
}

impl Builder {
    /// An empty module.
    pub fn new(version: Version) -> Self {
        Self {
            version,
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

    /// How many words the instructions so far have.
    pub fn size(&self) -> usize {
        self.sections.iter().chain([&self.function.body]).map(Code::len).sum()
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
        let Function { head, variables, body } = &mut self.function;
        let functions = &mut self.sections[Section::Functions as usize];
        functions.absorb(head, 0);
        let label = body.iter().next().inspect(|&label| functions.copy(label));
        let rest = label.map_or(0, |label| label.words.len());
        functions.absorb(variables, 0);
        body.push(Op::FunctionEnd, ());
        functions.absorb(body, rest);
    }

    /// Ends the current function, which has no body, and puts it before all that have one.
    pub fn end_declaration(&mut self) {
        self.function.head.push(Op::FunctionEnd, ());
        self.sections[Section::Declarations as usize].absorb(&mut self.function.head, 0);
    }

    /// The binary. It is made of the memory of the sections, which are left empty.
    pub fn encode(&mut self) -> Result<Vec<u32>, TooLong> {
        let mut preamble = Code::default();
        self.capabilities.iter().for_each(|&it| preamble.push(Op::Capability, it));
        self.extensions.iter().for_each(|name| preamble.push(Op::Extension, name.as_str()));
        if let Some(op) = self.sections.iter().chain([&preamble]).find_map(Code::too_long) {
            return Err(TooLong(op));
        }
        let Self { version, bound, .. } = *self;
        // 0 is the word of a tool that Khronos has not registered.
        let header = Header { version, generator: 0, bound, schema: 0 }.words();
        let mut parts = vec![header.to_vec(), preamble.into_words()];
        parts.extend(std::mem::take(&mut self.sections).map(Code::into_words));
        self.interned = Interned::default();
        Ok(concatenate(parts))
    }
}

/// All of `parts`, in the memory of the longest.
fn concatenate(mut parts: Vec<Vec<u32>>) -> Vec<u32> {
    let longest = (0..parts.len()).max_by_key(|&index| parts[index].len()).unwrap_or(0);
    let mut words = std::mem::take(&mut parts[longest]);
    let (before, after) = parts.split_at(longest);
    let [room_before, room_after] =
        [before, after].map(|it| it.iter().map(Vec::len).sum::<usize>());
    words.reserve_exact(room_before + room_after);
    words.splice(..0, std::iter::repeat_n(0, room_before));
    let mut start = 0;
    for part in before {
        words[start..][..part.len()].copy_from_slice(part);
        start += part.len();
    }
    after.iter().for_each(|part| words.extend_from_slice(part));
    words
}

#[cfg(test)]
mod tests;
