//! Export: from a `spirv.module` that verifies to a binary.
//!
//! Types and constants are declared when they are first needed. Every symbol has its id from the
//! start, so references can go forward.

mod constants;
mod decorations;
mod flow;
mod functions;
mod instructions;
mod origins;
mod types;

use foldhash::{HashMap, HashSet};
pub use origins::Origins;
use spirula_base::{IndexVec, Span};
use spirula_grammar::{Capability, Op, StorageClass, Version};
use spirula_spirv::Id;
use spirula_spirv::builder::{Builder, Code, OperandList, Operands, Section};

use crate::dialect::{Opcode, Role};
use crate::findings::{Checked, Fault, Findings, fail, require};
use crate::ir::{Attribute, AttributeId, Ir, Name, OperationId, TypeId, ValueId, key};
use crate::verify::symbol::symbol_type;
use crate::{limits, rules};

/// An exported module.
pub struct Binary {
    pub words: Vec<u32>,
    pub origins: Origins,
}

struct Exporter<'a> {
    ir: &'a Ir,
    builder: Builder,
    findings: &'a mut Findings,
    origins: Origins,
    /// The operation that is being exported.
    span: Span,
    depth: usize,
    symbols: HashMap<Name, Id>,
    types: types::Types,
    constants: HashMap<(AttributeId, TypeId), Id>,
    /// The constants that have their decorations already. Equal constants are one.
    decorated: HashSet<Id>,
    values: IndexVec<ValueId, Option<Id>>,
    opcodes: HashMap<Name, Opcode>,
    flow: flow::Flow,
    /// What follows the functions: the entry points of graphs, and the graphs.
    graph_entry_points: Code,
    graphs: Code,
}

/// Exports the one `spirv.module` under `root`.
pub fn export(ir: &Ir, root: OperationId, findings: &mut Findings) -> Option<Binary> {
    let module = match only_module(ir, root) {
        Ok(module) => module,
        Err(fault) => {
            findings.add(ir[root].span, *fault);
            return None;
        }
    };
    let mut exporter = Exporter {
        ir,
        builder: Builder::new(Version::V1_0),
        findings,
        origins: Origins::new(ir[module].span),
        span: ir[module].span,
        depth: 0,
        symbols: HashMap::default(),
        types: types::Types::default(),
        constants: HashMap::default(),
        decorated: HashSet::default(),
        values: vec![None; ir.values.len()].into(),
        opcodes: HashMap::default(),
        flow: flow::Flow::new(ir),
        graph_entry_points: Code::default(),
        graphs: Code::default(),
    };
    let mut words = Vec::new();
    exporter.attempt(module, |exporter| exporter.module(module).map(|all| words = all));
    let Exporter { findings, origins, .. } = exporter;
    (findings.len() == 0).then_some(Binary { words, origins })
}

fn only_module(ir: &Ir, root: OperationId) -> Checked<OperationId> {
    let (mut pending, mut modules) = (vec![root], Vec::new());
    while let Some(operation) = pending.pop() {
        match ir[operation].role() {
            Role::Module => modules.push(operation),
            Role::BuiltinModule => pending.extend(ir.body(operation)),
            _ => {}
        }
    }
    match modules[..] {
        [only] => Ok(only),
        _ => fail!(EXPORT, "export needs exactly one `spirv.module`, found {}", modules.len()),
    }
}

/// The parts of a binary that a module's operations are sorted into.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Globals,
    Declarations,
    Definitions,
}

fn binary_order(ir: &Ir, module: OperationId) -> Vec<(Part, OperationId)> {
    let mut is_after_function = false;
    let part = |&operation: &OperationId| {
        let is_function = ir[operation].role().is_function();
        is_after_function |= is_function;
        // A non-semantic instruction may need the functions before it.
        let is_late = is_after_function
            && ir[operation].role() == Role::Own
            && ir.attribute(operation, key::OWN_SET).is_some();
        let part = match (is_function, ir.blocks_of(operation)) {
            (true, []) => Part::Declarations,
            _ if is_function || is_late => Part::Definitions,
            _ => Part::Globals,
        };
        (part, operation)
    };
    let mut operations: Vec<_> = ir.body(module).iter().map(part).collect();
    operations.sort_by_key(|&(part, _)| part);
    operations
}

/// A name as the text of a literal string, which a NUL would end.
fn string(ir: &Ir, name: Name) -> Checked<&str> {
    let text = ir.names.text(name);
    require!(!text.contains('\0'), EXPORT, "a string of SPIR-V cannot hold `\\00`");
    Ok(text)
}

impl Exporter<'_> {
    /// Exports one operation. If that fails, the error is recorded, and export goes on.
    fn attempt(&mut self, operation: OperationId, export: impl FnOnce(&mut Self) -> Checked) {
        self.origins.claim_ids(self.builder.bound(), self.span);
        let outer = std::mem::replace(&mut self.span, self.ir[operation].span);
        if let Err(fault) = export(self) {
            self.findings.add(self.span, *fault);
        }
        self.origins.claim_ids(self.builder.bound(), self.span);
        self.span = outer;
    }

    /// Goes one level deeper into a type or a constant.
    fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        if self.depth >= limits::NESTING {
            fail!(LIMIT, "a type or a constant is nested more than {} deep", limits::NESTING);
        }
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        result
    }

    fn module(&mut self, module: OperationId) -> Checked<Vec<u32>> {
        let ir = self.ir;
        self.preamble(module)?;
        for &operation in ir.body(module) {
            if let Some(name) = ir.symbol_name(operation) {
                self.attempt(operation, |exporter| {
                    exporter.symbols.insert(name, exporter.builder.id());
                    Ok(())
                });
            }
        }
        for (part, operation) in binary_order(ir, module) {
            self.attempt(operation, |exporter| exporter.global(operation, part));
        }
        if ir.attribute(module, key::OWN_VERSION).is_none() {
            self.mark_interface_blocks();
        }
        let mut words =
            self.builder.encode().map_err(|it| Fault::new(rules::LIMIT, it.to_string()))?;
        words.extend(self.graph_entry_points.words());
        words.extend(self.graphs.words());
        Ok(words)
    }

    fn preamble(&mut self, module: OperationId) -> Checked {
        let ir = self.ir;
        let Some(Attribute::Requirements(requirements)) =
            ir.attribute(module, key::VCE_TRIPLE).map(|it| &ir[it])
        else {
            fail!(
                EXPORT,
                "the module needs a clause such as `requires #spirv.vce<v1.0, [Shader], []>`"
            );
        };
        self.builder.version = requirements.version;
        for &capability in &requirements.capabilities {
            self.builder.capability(Capability(capability));
        }
        for &extension in &requirements.extensions {
            self.builder.extension_named(string(ir, extension)?);
        }
        let models =
            [key::ADDRESSING_MODEL, key::MEMORY_MODEL].map(|it| ir.word_attribute(module, it));
        self.declare(Section::MemoryModel, Op::MemoryModel, models);
        Ok(())
    }

    /// Adds an instruction without a result to a section.
    fn declare(&mut self, section: Section, op: Op, operands: impl Operands) {
        self.origins.add(op, self.span);
        self.builder.section(section).push(op, operands);
    }

    fn global(&mut self, operation: OperationId, part: Part) -> Checked {
        let ir = self.ir;
        match ir[operation].role() {
            Role::Function => self.function(operation),
            Role::Graph => self.graph(operation),
            Role::EntryPoint | Role::GraphEntryPoint => self.entry_point(operation),
            Role::ExecutionMode => {
                let operands = self.operands(operation)?;
                self.declare(Section::ExecutionModes, Op::ExecutionMode, operands);
                Ok(())
            }
            Role::GlobalVariable
            | Role::SpecConstant
            | Role::SpecComposite
            | Role::SpecReplicate => self.global_value(operation),
            Role::Own if part == Part::Globals => self.own_global(operation, Section::Globals),
            Role::Own => self.own_global(operation, Section::Functions),
            Role::Constant | Role::ReplicatedConstant | Role::Undefined | Role::ReferenceOf => {
                self.instruction(operation)
            }
            _ => fail!(
                EXPORT,
                "`{}` cannot stand directly in a binary's module",
                ir.operation_name(operation)
            ),
        }
    }

    fn symbol(&self, name: Option<Name>) -> Checked<Id> {
        match name.and_then(|name| self.symbols.get(&name)) {
            Some(&id) => Ok(id),
            None => fail!(
                SYMBOL,
                "the module has no symbol `@{}`",
                name.map_or("", |it| self.ir.names.text(it))
            ),
        }
    }

    /// The id of a symbol's definition, which gets the symbol's name.
    fn define_symbol(&mut self, operation: OperationId) -> Checked<Id> {
        let name = self.ir.symbol_name(operation);
        let id = self.symbol(name)?;
        self.builder.name(id, name.map_or(Ok(""), |name| string(self.ir, name))?);
        Ok(id)
    }

    fn entry_point(&mut self, entry_point: OperationId) -> Checked {
        let ir = self.ir;
        let function = ir.attribute(entry_point, key::FUNCTION);
        let name = ir.attribute(entry_point, key::OWN_NAME).or(function).and_then(|it| ir.name(it));
        let name = name.map(|name| string(ir, name)).transpose()?;
        let head = (self.symbol(function.and_then(|it| ir.name(it)))?, name);
        let variables = ir.list_attribute(entry_point, key::INTERFACE).iter();
        let variables: Vec<_> =
            variables.map(|&it| self.symbol(ir.name(it))).collect::<Checked<_>>()?;
        match ir.word_attribute(entry_point, key::EXECUTION_MODEL) {
            Some(model) => {
                self.declare(Section::EntryPoints, Op::EntryPoint, (model, head, &variables[..]))
            }
            None => self.graph_entry_points.push(Op::GraphEntryPointARM, (head, &variables[..])),
        }
        Ok(())
    }

    /// A global variable or a specialization constant.
    fn global_value(&mut self, operation: OperationId) -> Checked {
        let ir = self.ir;
        let ty = symbol_type(ir, operation).unwrap_or(TypeId::NONE);
        let type_id = self.ty(ty)?;
        let mut operands = OperandList::default();
        let op = match ir[operation].role() {
            Role::GlobalVariable => {
                let (pointee, storage) = ir.pointer(ty).unwrap_or((ty, StorageClass::Private));
                self.types.variable_pointees.insert(pointee);
                operands.enumerant(storage);
                Op::Variable
            }
            Role::SpecComposite => Op::SpecConstantComposite,
            Role::SpecReplicate => Op::SpecConstantCompositeReplicateEXT,
            _ => match ir.attribute(operation, key::DEFAULT_VALUE).map(|it| &ir[it]) {
                Some(&Attribute::Scalar { ty: TypeId::BOOL, bits: 0 }) => Op::SpecConstantFalse,
                Some(&Attribute::Scalar { ty, bits }) if ty != TypeId::BOOL => {
                    operands = constants::literal(ir, ty, bits);
                    Op::SpecConstant
                }
                _ => Op::SpecConstantTrue,
            },
        };
        let single =
            ir.attribute(operation, key::INITIALIZER).or(ir.attribute(operation, key::CONSTITUENT));
        for &reference in single.iter().chain(ir.list_attribute(operation, key::CONSTITUENTS)) {
            operands.id(self.symbol(ir.name(reference))?);
        }
        let decorations = self.decorations_of(operation)?;
        let id = self.define_symbol(operation)?;
        self.builder.section(Section::Globals).define(op, Some(type_id), id, operands);
        self.decorate(id, None, decorations);
        Ok(())
    }
}
