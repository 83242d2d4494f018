//! Export: from a `spirv.module` that verifies to a binary.
//!
//! Types and constants are declared when they are first needed. Every symbol has its id from the
//! start, so references can go forward.

mod constants;
mod decorations;
mod flow;
mod functions;
mod globals;
mod instructions;
mod origins;
mod own;
mod types;

use foldhash::{HashMap, HashSet};
pub use origins::Origins;
use spirula_base::{IndexVec, Span};
use spirula_grammar::{Capability, Decoration, Op, Version};
use spirula_spirv::Id;
use spirula_spirv::binary::Header;
use spirula_spirv::builder::{Builder, Code, Operands, Section};

use crate::dialect::{Opcode, Role};
use crate::findings::{Checked, Fault, Findings, fail, require};
use crate::ir::{Attribute, AttributeId, Ir, Name, OperationId, TypeId, ValueId, key};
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
    /// The decorations that constants have already. Equal constants are one.
    decorated: HashSet<(Id, Decoration)>,
    values: IndexVec<ValueId, Option<Id>>,
    opcodes: HashMap<Name, Opcode>,
    flow: flow::Flow,
    /// What follows the capabilities: the conditional ones, and conditional extensions.
    conditions: Code,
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
        conditions: Code::default(),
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
        self.globals(module);
        if ir.attribute(module, key::OWN_VERSION).is_none() {
            self.mark_interface_blocks();
        }
        let mut words =
            self.builder.encode().map_err(|it| Fault::new(rules::LIMIT, it.to_string()))?;
        let is_capability = |words: &&[u32]| Op(words[0] as u16) == Op::Capability;
        let end =
            Header::WORDS + 2 * words[Header::WORDS..].chunks(2).take_while(is_capability).count();
        words.splice(end..end, self.conditions.words().iter().copied());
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
}
