//! Import: from a binary to a `spirv.module`.
//!
//! Variables and specialization constants become symbols in the binary's order. Types and
//! constants are converted when something needs them, and as in MLIR, each use of a constant or
//! a symbol gets an operation of its own.

mod blocks;
mod constants;
mod decorations;
mod functions;
mod globals;
mod instructions;
mod own;
mod regions;
mod types;
mod values;

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use spirula_base::Span;
use spirula_grammar::{Class, Op, Version};
use spirula_spirv::{Id, Inst, InstId, Module};

use crate::dialect::{self, Enumeration, Kind, OWN_VERSION, Opcode};
use crate::findings::{Checked, Fault, Findings, fail, require};
use crate::ir::*;
use crate::limits;
use crate::verify::{self, Subject, Surroundings, Symbols};

/// An imported module. The span of an operation is the position of its instruction.
pub struct Imported {
    pub ir: Ir,
    pub root: OperationId,
    /// The first instruction that needs our own spelling.
    pub first_own_use: Option<InstId>,
    /// The kinds of thing that were left out.
    pub dropped: BTreeSet<&'static str>,
}

struct Importer<'m> {
    module: &'m Module<'m>,
    ir: Ir,
    /// The instruction that is being imported.
    current: InstId,
    depth: usize,
    /// Whether selections and loops may become regions.
    makes_regions: bool,
    first_own_use: Option<InstId>,
    dropped: BTreeSet<&'static str>,
    kinds: HashMap<&'static str, Kind>,
    kinds_by_opcode: HashMap<Opcode, Kind>,
    own_kinds: HashMap<Op, Kind>,
    /// What `OpName` and `OpEntryPoint` call an id.
    names: HashMap<Id, Name>,
    decorations: HashMap<(Id, Option<u32>), Vec<Inst<'m>>>,
    types: types::Types,
    constants: HashMap<Id, Option<(AttributeId, TypeId)>>,
    /// How many operations each `OpSpecConstantOp` becomes where it is used.
    specialization_sizes: HashMap<Id, u32>,
    /// The `void` results that other instructions refer to, as non-semantic ones may.
    used_voids: HashSet<Id>,
    symbol_names: HashMap<Id, Name>,
    taken_names: HashSet<Name>,
    /// The ids that are, or will be, defined as symbols.
    declared: HashSet<Id>,
    symbols: Symbols,
    /// The module while it is filled, and its block.
    shell: OperationId,
    globals: BlockId,
    body: functions::Body,
}

/// Imports a module without damage. An error comes with the instruction that it is about.
pub fn import(module: &Module) -> Result<Imported, (InstId, Box<Fault>)> {
    // A region hides that its merge block cannot be reached, which dominance may depend on.
    verified(Importer::run(module, true)?).or_else(|_| verified(Importer::run(module, false)?))
}

fn verified(imported: Imported) -> Result<Imported, (InstId, Box<Fault>)> {
    let mut findings = Findings::default();
    verify::verify(&imported.ir, imported.root, &mut findings);
    match findings.into_first() {
        Some((span, fault)) => Err((InstId::new(span.start as usize), Box::new(fault))),
        None => Ok(imported),
    }
}

impl<'m> Importer<'m> {
    fn run(module: &'m Module<'m>, makes_regions: bool) -> Result<Imported, (InstId, Box<Fault>)> {
        let mut ir = Ir::new();
        let region = ir.new_region();
        let globals = ir.append_block(region);
        let (mut kinds, mut kinds_by_opcode) = (HashMap::default(), HashMap::default());
        for (family, name) in dialect::operations() {
            let kind = Kind::new(&mut ir.names, family, name);
            kinds.insert(name, kind);
            kinds_by_opcode.extend(Opcode::of(name).map(|opcode| (opcode, kind)));
        }
        let mut importer = Self {
            module,
            ir,
            current: InstId::new(0),
            depth: 0,
            makes_regions,
            first_own_use: None,
            dropped: BTreeSet::new(),
            kinds,
            kinds_by_opcode,
            own_kinds: HashMap::default(),
            names: HashMap::default(),
            decorations: HashMap::default(),
            types: types::Types::default(),
            constants: HashMap::default(),
            specialization_sizes: HashMap::default(),
            used_voids: HashSet::default(),
            symbol_names: HashMap::default(),
            taken_names: HashSet::default(),
            declared: HashSet::default(),
            symbols: Symbols::default(),
            shell: OperationId::new(0),
            globals,
            body: functions::Body::new(globals),
        };
        let root = importer.module(region).map_err(|fault| (importer.current, fault))?;
        let Self { ir, first_own_use, dropped, .. } = importer;
        Ok(Imported { ir, root, first_own_use, dropped })
    }

    fn module(&mut self, region: RegionId) -> Checked<OperationId> {
        let mut attributes = self.preamble()?;
        let draft = |attributes| Draft { attributes, region: Some(region), ..Draft::default() };
        self.shell = self.create(self.kinds["module"], draft(attributes.clone()));
        self.annotations()?;
        let is_code =
            |inst: &Inst| matches!(inst.op(), Op::Function | Op::GraphARM | Op::GraphEntryPointARM);
        let instructions: Vec<_> = self.module.insts().collect();
        let (globals, code) = instructions
            .split_at(instructions.iter().position(is_code).unwrap_or(instructions.len()));
        self.global_values(globals)?;
        self.functions(code)?;
        self.modes(globals)?;
        self.missing_blocks(globals);
        if self.first_own_use.is_some() {
            attributes.push((key::OWN_VERSION, self.ir.intern_i32(OWN_VERSION)));
        }
        self.current = InstId::new(0);
        Ok(self.create(self.kinds["module"], draft(attributes)))
    }

    /// The module's attributes.
    fn preamble(&mut self) -> Checked<Vec<Named>> {
        let version = self.module.header().version;
        require!(
            (Version::V1_0..=Version::LATEST).contains(&version),
            IMPORT,
            "there is no SPIR-V {version}"
        );
        let (mut capabilities, mut extensions, mut attributes) =
            (Vec::new(), Vec::new(), Vec::new());
        for inst in self.module.insts().take_while(|inst| inst.op() != Op::Function) {
            self.current = inst.index();
            match inst.op() {
                Op::Capability if !capabilities.contains(&inst.arg(0)) => {
                    capabilities.push(self.enumerant(Enumeration::Capability, inst.arg(0)));
                }
                Op::Extension => {
                    let name = inst.string(0);
                    self.own_spelling_if(Enumeration::Extension.value(&name).is_none());
                    extensions.push(self.ir.names.intern(&name));
                }
                Op::MemoryModel => {
                    attributes = vec![
                        (
                            key::ADDRESSING_MODEL,
                            self.enum_attribute(Enumeration::AddressingModel, inst.arg(0)),
                        ),
                        (
                            key::MEMORY_MODEL,
                            self.enum_attribute(Enumeration::MemoryModel, inst.arg(1)),
                        ),
                    ];
                }
                _ => {}
            }
        }
        require!(!attributes.is_empty(), IMPORT, "the module has no `OpMemoryModel`");
        let requirements = Requirements {
            version,
            capabilities: capabilities.into(),
            extensions: extensions.into(),
        };
        attributes.push((key::VCE_TRIPLE, self.ir.intern(Attribute::Requirements(requirements))));
        Ok(attributes)
    }

    /// Whether an instruction is only there for debuggers. If so, notes that it is left out.
    fn drops(&mut self, inst: Inst) -> bool {
        let what = match inst.op() {
            Op::Name | Op::String => return true,
            Op::MemberName => "the names of members",
            Op::Line | Op::NoLine => "line numbers",
            op if op.info().is_some_and(|info| info.class == Class::Debug) => "notes on the source",
            _ => return false,
        };
        self.dropped.insert(what);
        true
    }

    fn own_spelling_if(&mut self, is_needed: bool) {
        if is_needed {
            self.first_own_use.get_or_insert(self.current);
        }
    }

    /// Passes a value on, and notes if MLIR has no name for it.
    fn enumerant(&mut self, enumeration: Enumeration, value: u32) -> u32 {
        self.own_spelling_if(!enumeration.knows(value));
        value
    }

    fn enum_attribute(&mut self, enumeration: Enumeration, value: u32) -> AttributeId {
        let value = self.enumerant(enumeration, value);
        self.ir.intern(Attribute::Enum(enumeration, value))
    }

    fn definition(&self, id: Id) -> Checked<Inst<'m>> {
        match self.module.definition(id) {
            Some(definition) => Ok(definition),
            None => fail!(IMPORT, "`{id}` is never defined"),
        }
    }

    /// Goes one level deeper into a type or a constant.
    fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        require!(
            self.depth < limits::NESTING,
            LIMIT,
            "a type or a constant is nested more than {} deep",
            limits::NESTING
        );
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        result
    }

    fn create(&mut self, kind: Kind, mut draft: Draft) -> OperationId {
        let position = self.current.index();
        self.ir.create(kind, Span::new(position, position), &mut draft)
    }

    /// Whether MLIR would accept an operation, in the current function or else in the module.
    fn verifies(&self, operation: OperationId, function: Option<OperationId>) -> bool {
        let block = self.body.block;
        let around = Surroundings {
            parent: function.or(Some(self.shell)),
            is_in_entry_block: self.ir[self.ir[block].region].blocks.first() == Some(&block),
            function,
            module: Some(self.shell),
            symbols: Some(&self.symbols),
        };
        Subject::new(&self.ir, operation, around).check().is_ok()
    }
}
