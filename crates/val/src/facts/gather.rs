//! The one walk over the instructions from which the facts are built.

use spirula_base::IndexVec;
use spirula_grammar::{Class, ExtInstSet, Op, tabulated};
use spirula_spirv::{Inst, InstId, Module};

use super::{Decorations, Entity, Facts, Features, Role, Types, entry_points, functions};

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
    /// The start or the end of a function, or a block.
    Boundary,
}

const fn adds(op: Op) -> Adds {
    match op {
        Op::Variable | Op::UntypedVariableKHR => Adds::Variable,
        Op::Function | Op::FunctionEnd | Op::Label => Adds::Boundary,
        Op::FunctionCall | Op::SampledImage => Adds::SpecialValue,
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

struct Gatherer<'m> {
    module: &'m Module<'m>,
    features: Features,
    entities: IndexVec<InstId, Entity>,
    types: Types,
    functions: functions::Collector,
    globals: Vec<InstId>,
    annotations: Vec<InstId>,
    modes: smallvec::SmallVec<[InstId; 8]>,
}

impl Facts {
    #[inline(never)]
    pub fn of(module: &Module) -> Self {
        let mut found = Gatherer {
            module,
            features: Features::new(module.header().version),
            entities: Vec::with_capacity(module.len()).into(),
            types: Types::new(),
            functions: functions::Collector::default(),
            globals: Vec::with_capacity(32),
            annotations: Vec::with_capacity(64),
            modes: smallvec::SmallVec::new(),
        };
        for inst in module.insts() {
            let entity = found.see(inst);
            found.entities.push(entity);
        }
        let Gatherer { features, mut entities, types, globals, .. } = found;
        let (mut functions, calls) = found.functions.finish(module);
        let entry_points = entry_points::collect(module, &found.modes, &functions);
        entry_points::mark_reached(&entry_points, &mut functions, &calls);
        let decorations = Decorations::collect(module, &found.annotations, &mut entities);
        Self { features, entities, types, functions, calls, globals, decorations, entry_points }
    }
}

impl Gatherer<'_> {
    #[inline(always)]
    fn see(&mut self, inst: Inst) -> Entity {
        let op = inst.op();
        match tabulated!(adds(op) -> Adds) {
            Adds::Nothing => {}
            Adds::Value => return self.value(inst),
            Adds::SpecialValue => return self.special_value(inst),
            Adds::Variable => {
                let variable = self.value(inst);
                if !self.functions.is_open() && !inst.is_damaged() {
                    variable.role.set(Role::Global);
                    self.globals.push(inst.index());
                }
                return variable;
            }
            Adds::Boundary => {
                self.functions.see(&inst);
                if op == Op::Function {
                    return Entity::new(op, Role::Function, self.value(inst).ty);
                }
            }
            _ if inst.is_damaged() => {}
            Adds::Type => {
                let ty = self.types.declare(self.module, &inst, &self.entities, &self.features);
                return Entity::new(op, Role::Type, ty);
            }
            Adds::Annotation => self.annotations.push(inst.index()),
            Adds::Feature => self.features.see(&inst),
            Adds::Mode => self.modes.push(inst.index()),
        }
        Entity::new(op, Role::Other, None)
    }

    #[inline(always)]
    fn value(&self, inst: Inst) -> Entity {
        let ty =
            inst.result_type().and_then(|id| self.types.resolve(self.module, &self.entities, id));
        Entity::value(inst.op(), ty.map(|ty| &self.types[ty]))
    }

    fn special_value(&mut self, inst: Inst) -> Entity {
        let value = self.value(inst);
        match inst.op() {
            Op::FunctionCall => self.functions.see(&inst),
            _ if value.ty.is_none() => {}
            Op::SampledImage => value.role.set(Role::Restricted),
            _ if inst.ext_set().is_none_or(ExtInstSet::is_non_semantic) => {
                value.role.set(Role::NonSemantic)
            }
            _ => {}
        }
        value
    }
}
