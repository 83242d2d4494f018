//! The logical layout: the sections of a module, in their order.

use spirula_grammar::{Capability, Class, Op, ShaderDebugInfo, tabulated};
use spirula_spirv::flow::is_terminator;
use spirula_spirv::{Inst, InstId};

use super::body::Body;
use crate::check::{Check, Context, Draft};
use crate::rules;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Capabilities,
    Extensions,
    Imports,
    MemoryModel,
    SamplerAddressing,
    EntryPoints,
    ExecutionModes,
    Sources,
    Names,
    Processes,
    Annotations,
    Declarations,
    FunctionDeclarations,
    FunctionDefinitions,
    Graphs,
}

impl Section {
    /// Whether its instructions can follow each other freely.
    fn repeats(self) -> bool {
        !matches!(self, Self::MemoryModel | Self::SamplerAddressing | Self::Graphs)
    }

    fn contents(self) -> &'static str {
        match self {
            Self::Capabilities => "capabilities",
            Self::Extensions => "extensions",
            Self::Imports => "imports",
            Self::MemoryModel => "memory model",
            Self::SamplerAddressing => "sampler addressing mode",
            Self::EntryPoints => "entry points",
            Self::ExecutionModes => "execution modes",
            Self::Sources => "strings and sources",
            Self::Names => "names",
            Self::Processes => "`OpModuleProcessed` instructions",
            Self::Annotations => "decorations",
            Self::Declarations => "types, constants and global variables",
            Self::FunctionDeclarations => "function declarations",
            Self::FunctionDefinitions => "function definitions",
            Self::Graphs => "graphs",
        }
    }
}

/// Where an instruction may stand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Home {
    In(Section),
    /// In a block only.
    Code,
    /// Among the declarations, or in a block.
    DeclarationsOrCode,
    /// Anywhere from the declarations on.
    Late,
}

#[inline(always)]
fn home(inst: &Inst) -> Home {
    match inst.op() {
        Op::ExtInst | Op::ExtInstWithForwardRefsKHR => extended_home(inst),
        op => *tabulated!(home_of(op) -> Home),
    }
}

const fn home_of(op: Op) -> Home {
    Home::In(match op {
        Op::Capability | Op::ConditionalCapabilityINTEL => Section::Capabilities,
        Op::Extension | Op::ConditionalExtensionINTEL => Section::Extensions,
        Op::ExtInstImport => Section::Imports,
        Op::MemoryModel => Section::MemoryModel,
        Op::SamplerImageAddressingModeNV => Section::SamplerAddressing,
        Op::EntryPoint | Op::ConditionalEntryPointINTEL => Section::EntryPoints,
        Op::ExecutionMode | Op::ExecutionModeId => Section::ExecutionModes,
        Op::String | Op::Source | Op::SourceContinued | Op::SourceExtension => Section::Sources,
        Op::Name | Op::MemberName => Section::Names,
        Op::ModuleProcessed => Section::Processes,
        Op::GraphConstantARM | Op::AsmTargetINTEL | Op::AsmINTEL => Section::Declarations,
        Op::AliasDomainDeclINTEL | Op::AliasScopeDeclINTEL | Op::AliasScopeListDeclINTEL => {
            Section::Annotations
        }
        Op::GraphEntryPointARM | Op::GraphARM | Op::GraphInputARM => Section::Graphs,
        Op::GraphSetOutputARM | Op::GraphEndARM => Section::Graphs,
        Op::Variable | Op::UntypedVariableKHR | Op::Undef | Op::PoisonKHR => {
            return Home::DeclarationsOrCode;
        }
        Op::ConstantPipeStorage => return Home::DeclarationsOrCode,
        Op::Line | Op::NoLine => return Home::Late,
        _ => match op.class() {
            Class::Annotation => Section::Annotations,
            Class::TypeDeclaration | Class::ConstantCreation => Section::Declarations,
            _ => return Home::Code,
        },
    })
}

const fn is_declaration(op: Op) -> bool {
    matches!(home_of(op), Home::In(Section::Declarations) | Home::DeclarationsOrCode | Home::Late)
}

/// Whether an instruction may stand anywhere amid a block, and changes nothing about what may follow.
const fn is_ordinary_code(op: Op) -> bool {
    match op {
        Op::Function | Op::FunctionParameter | Op::FunctionEnd | Op::Label | Op::Phi => false,
        Op::SelectionMerge | Op::LoopMerge | Op::ExtInst | Op::ExtInstWithForwardRefsKHR => false,
        _ => matches!(home_of(op), Home::Code | Home::Late) && !is_terminator(op),
    }
}

fn extended_home(inst: &Inst) -> Home {
    match inst.ext_set() {
        // The three sets give these the same numbers.
        Some(set) if set.is_debug_info() => match inst.arg(1) {
            ShaderDebugInfo::DebugScope
            | ShaderDebugInfo::DebugNoScope
            | ShaderDebugInfo::DebugDeclare
            | ShaderDebugInfo::DebugValue
            | ShaderDebugInfo::DebugLine
            | ShaderDebugInfo::DebugNoLine
            | ShaderDebugInfo::DebugFunctionDefinition => Home::Code,
            _ => Home::In(Section::Declarations),
        },
        Some(set) if !set.is_non_semantic() => Home::Code,
        _ => Home::Late,
    }
}

#[inline(never)]
pub fn check_layout(cx: &Context) {
    let mut layout = Layout {
        cx,
        section: Section::Capabilities,
        opener: None,
        memory_model: None,
        sampler_addressing: None,
        in_graph: false,
        stray: Ok(()),
    };
    let mut body: Option<Body> = None;
    let mut insts = cx.module.insts();
    loop {
        // Long runs of instructions change nothing here.
        let next = match (&body, layout.section) {
            (Some(open), _) if open.is_amid_code() => {
                insts.find(|it| !*tabulated!(is_ordinary_code(it.op()) -> bool))
            }
            (None, Section::Declarations) => {
                insts.find(|it| !*tabulated!(is_declaration(it.op()) -> bool))
            }
            (None, section) if section.repeats() => insts.find(|it| home(it) != Home::In(section)),
            _ => insts.next(),
        };
        let Some(inst) = next else { break };
        if inst.is_damaged() && inst.op().info().is_none() {
            continue;
        }
        let outcome = match (&mut body, inst.op(), home(&inst)) {
            (_, Op::Function, _) => {
                body.take().into_iter().for_each(|open| open.unfinished(Some(inst.index())));
                body = Some(Body::new(cx, inst.index()));
                layout.function(&inst)
            }
            (Some(open), _, Home::In(section)) => {
                layout.misplaced(&inst, section, open.start, "functions")
            }
            (Some(open), op, _) => {
                let outcome = open.see(&inst);
                body = body.filter(|_| op != Op::FunctionEnd);
                outcome
            }
            (None, _, home) => layout.outside_functions(&inst, home),
        };
        if let Err(reported) = outcome {
            cx.poison(inst.index(), reported);
            if cx.has_room().is_err() {
                return;
            }
        }
    }
    body.into_iter().for_each(|open| open.unfinished(None));
    layout.finish();
}

struct Layout<'c> {
    cx: &'c Context<'c>,
    section: Section,
    /// The instruction that began the section.
    opener: Option<InstId>,

    memory_model: Option<InstId>,
    sampler_addressing: Option<InstId>,
    in_graph: bool,
    /// `Err` within a run of code that no function holds, which is worth one error.
    stray: Check,
}

impl Layout<'_> {
    fn function(&mut self, inst: &Inst) -> Check {
        let after = self.cx.module.range(inst.index(), InstId::new(self.cx.module.len())).skip(1);
        let mut landmarks =
            after.map(|it| it.op()).filter(|op| matches!(*op, Op::Label | Op::Function));
        let has_body = landmarks.next() == Some(Op::Label);
        self.stray = Ok(());
        self.enter(
            inst,
            if has_body { Section::FunctionDefinitions } else { Section::FunctionDeclarations },
        )
    }

    fn outside_functions(&mut self, inst: &Inst, home: Home) -> Check {
        match (inst.op(), home) {
            (Op::GraphARM | Op::GraphEndARM, _) => {
                self.in_graph = inst.op() == Op::GraphARM;
                self.enter(inst, Section::Graphs)
            }
            (Op::ExtInst | Op::CompositeExtract, _) if self.in_graph => Ok(()),
            (_, Home::Late) if self.section >= Section::Declarations => Ok(()),
            (_, Home::In(section)) => self.enter(inst, section),
            (_, Home::DeclarationsOrCode)
                if self.stray.is_err() && self.section > Section::Declarations =>
            {
                self.stray
            }
            (_, Home::Late | Home::DeclarationsOrCode) => self.enter(inst, Section::Declarations),
            (op, Home::Code) => {
                let message = || format!("`{op}` must be in a function");
                self.stray = self.stray.and_then(|()| self.error(inst, message()).fail());
                self.stray
            }
        }
    }

    fn enter(&mut self, inst: &Inst, section: Section) -> Check {
        let earlier = match section {
            Section::MemoryModel => self.memory_model.replace(inst.index()),
            Section::SamplerAddressing => self.sampler_addressing.replace(inst.index()),
            _ => None,
        };
        if let Some(first) = earlier {
            let message = format!("a module may have only one `{}`", inst.op());
            return self.error(inst, message).related(first, "this is the first").fail();
        }
        if section == self.section {
            return Ok(());
        }
        // After a fault, the order goes on from here, so that one stray instruction is one error.
        let current = std::mem::replace(&mut self.section, section);
        match self.opener.replace(inst.index()) {
            Some(opener) if section < current => {
                self.misplaced(inst, section, opener, current.contents())
            }
            _ => Ok(()),
        }
    }

    fn misplaced(&self, inst: &Inst, section: Section, opener: InstId, later: &str) -> Check {
        let message =
            format!("`{}` belongs with the {}, before the {later}", inst.op(), section.contents());
        let mut draft =
            self.error(inst, message).related(opener, format!("the {later} begin here"));
        if let Some(first) = self.first_after(section).filter(|_| section <= Section::MemoryModel) {
            draft = draft.related(first, "it must come before this");
        }
        draft.fail()
    }

    /// The first instruction that belongs in a later section than this one.
    fn first_after(&self, section: Section) -> Option<InstId> {
        let is_later = |inst: &Inst| !matches!(home(inst), Home::In(own) if own <= section);
        self.cx.module.insts().find(is_later).map(|inst| inst.index())
    }

    fn finish(&self) {
        let cx = self.cx;
        if self.memory_model.is_none() {
            match self.first_after(Section::MemoryModel) {
                Some(next) => {
                    cx.error(rules::SECTION_ORDER, next, "expected `OpMemoryModel` before this")
                }
                None => cx.module_error(rules::SECTION_ORDER, "the module has no `OpMemoryModel`"),
            }
            .emit();
        }
        if self.sampler_addressing.is_none() && cx.has(Capability::BindlessTextureNV) {
            let message =
                "the `BindlessTextureNV` capability needs an `OpSamplerImageAddressingModeNV`";
            cx.module_error(rules::SECTION_ORDER, message).emit();
        }
    }

    fn error(&self, inst: &Inst, message: String) -> Draft<'_> {
        self.cx.error(rules::SECTION_ORDER, inst.index(), message)
    }
}
