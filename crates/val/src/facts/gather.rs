//! The one walk over the instructions from which the facts are built.

use spirula_grammar::{Class, Op, tabulated};
use spirula_spirv::{Inst, InstId, Module};

use super::{Entity, Facts, Features, Hints, Role, entry_points};

/// What an instruction adds to the facts.
#[derive(Clone, Copy)]
enum Adds {
    Nothing,
    Value,
    /// A value that has a role of its own, or a call.
    SpecialValue,
    Variable,
    Type,
    Annotation,
    Feature,
    /// An entry point, or one of its modes.
    Mode,
    /// The end of a function, or the start of a block.
    Boundary,
}

const fn adds(op: Op) -> Adds {
    match op {
        Op::Variable | Op::UntypedVariableKHR => Adds::Variable,
        Op::FunctionEnd | Op::Label => Adds::Boundary,
        Op::Function | Op::FunctionCall | Op::SampledImage => Adds::SpecialValue,
        Op::ExtInst | Op::ExtInstWithForwardRefsKHR => Adds::SpecialValue,
        Op::Capability | Op::ConditionalCapabilityINTEL => Adds::Feature,
        Op::Extension | Op::ConditionalExtensionINTEL | Op::ExtInstImport => Adds::Feature,
        Op::MemoryModel | Op::SamplerImageAddressingModeNV => Adds::Feature,
        _ => match (op.class(), op.info()) {
            (Class::TypeDeclaration, _) => Adds::Type,
            (Class::Annotation, _) => Adds::Annotation,
            (Class::ModeSetting, _) => Adds::Mode,
            (_, Some(info)) if info.has_result_type => Adds::Value,
            _ => Adds::Nothing,
        },
    }
}

impl Facts {
    /// Becomes the facts of this module.
    #[inline(never)]
    pub fn gather(&mut self, module: &Module) {
        self.features = Features::new(module.header().version);
        self.entities.reset(module.len(), Entity::none());
        self.types.clear();
        self.functions.clear();
        self.globals.clear();
        self.decorations.clear();
        let mut modes = entry_points::Modes::new();
        for inst in module.insts() {
            self.entities[inst.index()].op = inst.op();
            match tabulated!(adds(inst.op()) -> Adds) {
                Adds::Nothing => {}
                Adds::Value => self.add_value(module, inst),
                Adds::SpecialValue => self.add_special_value(module, inst.index()),
                Adds::Variable => self.add_variable(module, inst),
                Adds::Boundary => self.functions.see(inst),
                _ if inst.is_damaged() => {}
                Adds::Type => {
                    self.types.declare(module, inst.index(), &mut self.entities, &self.features)
                }
                Adds::Annotation => self.decorations.see(module, inst),
                Adds::Feature => self.features.see(module, inst.index()),
                Adds::Mode => modes.push(inst.index()),
            }
        }
        self.functions.finish(module);
        self.decorations.finish(module);
        for applied in self.decorations.all() {
            self.entities[applied.target].hints |= Hints::DECORATED;
        }
        entry_points::collect(&mut self.entry_points, module, &modes, &self.functions);
        entry_points::mark_reached(&self.entry_points, &mut self.functions);
    }

    /// What has no type for its result type is no value.
    #[inline(always)]
    fn add_value(&mut self, module: &Module, inst: Inst) {
        let declaration = inst.result_type().and_then(|id| module.position_of(id));
        let declaration = declaration.map(|position| &self.entities[position]);
        let Some(&Entity { ty, hints, .. }) = declaration.filter(|it| it.role.get() == Role::Type)
        else {
            return;
        };
        let role = if hints.contains(Hints::STORAGE_ONLY) { Role::Restricted } else { Role::Value };
        self.entities[inst.index()].define(role, ty, hints);
    }

    #[inline(always)]
    fn add_variable(&mut self, module: &Module, inst: Inst) {
        self.add_value(module, inst);
        if !self.functions.is_open() && !inst.is_damaged() {
            self.entities[inst.index()].role.set(Role::Global);
            self.globals.push(inst.index());
        }
    }

    #[inline(never)]
    fn add_special_value(&mut self, module: &Module, index: InstId) {
        let inst = module.inst(index);
        self.add_value(module, inst);
        self.functions.see(inst);
        let entity = &self.entities[inst.index()];
        entity.role.set(match inst.op() {
            Op::Function => Role::Function,
            op if op == Op::FunctionCall || entity.ty.is_none() => return,
            Op::SampledImage => Role::Restricted,
            _ if inst.has_non_semantic_set() => Role::NonSemantic,
            _ => return,
        });
    }
}
