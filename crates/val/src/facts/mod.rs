//! What a module declares. Building these facts reports nothing, and works on any words.

mod decorations;
mod entry_points;
mod features;
mod functions;
mod missing_modes;
mod origins;
mod roles;
mod types;
mod uses;

pub use decorations::{Applied, Decorations};
pub use entry_points::{EntryPoint, Models};
pub use features::Features;
pub use functions::{Function, FunctionId};
pub use missing_modes::{MissingModes, ModeNeed};
pub use origins::{Origins, base_argument};
pub use roles::{Entity, Role};
use spirula_base::IndexVec;
use spirula_grammar::{Class, Op};
use spirula_spirv::{InstId, Module};
pub use types::{MAX_TYPE_DEPTH, Scalars, Shapes, Traits, TypeData, TypeId, Types};
pub use uses::{GlobalUses, Users};

/// Everything that checks may ask about a module.
pub struct Facts {
    pub features: Features,
    /// What each instruction defines.
    pub entities: IndexVec<InstId, Entity>,
    pub types: Types,
    pub functions: IndexVec<FunctionId, Function>,
    /// Every `OpFunctionCall` of a function, with its callee; see [`Function::calls`].
    pub calls: Vec<(InstId, FunctionId)>,
    /// The variables outside functions.
    pub globals: Vec<InstId>,
    pub decorations: Decorations,
    pub entry_points: Vec<EntryPoint>,
}

impl Facts {
    pub fn of(module: &Module) -> Self {
        let mut features = Features::new(module.header().version);
        let mut entities = IndexVec::from(Vec::with_capacity(module.len()));
        let mut types = Types::new();
        let mut functions = functions::Collector::default();
        let (mut globals, mut annotations, mut modes) =
            (Vec::with_capacity(32), Vec::with_capacity(64), Vec::with_capacity(16));

        for inst in module.insts() {
            let class = inst.class();
            let mut entity = Entity::of(module, &inst, &entities, &types);
            match class {
                Class::Function => functions.see(&inst),
                _ if inst.is_damaged() => {}
                Class::TypeDeclaration => {
                    entity.ty = types.declare(module, &inst, &entities, &features)
                }
                Class::Annotation => annotations.push(inst.index()),
                Class::ModeSetting | Class::Extension => {
                    features.see(&inst);
                    modes.extend((class == Class::ModeSetting).then(|| inst.index()));
                }
                Class::Unclassified if inst.op() == Op::SamplerImageAddressingModeNV => {
                    features.see(&inst)
                }
                Class::Memory
                    if matches!(inst.op(), Op::Variable | Op::UntypedVariableKHR)
                        && !functions.is_open() =>
                {
                    entity.role.set(Role::Global);
                    globals.push(inst.index());
                }
                _ => {}
            }
            entities.push(entity);
        }

        let (mut functions, calls) = functions.finish(module);
        let entry_points = entry_points::collect(module, &modes, &functions);
        entry_points::mark_reached(&entry_points, &mut functions, &calls);
        let decorations = Decorations::collect(module, &annotations, &mut entities);
        Self { features, entities, types, functions, calls, globals, decorations, entry_points }
    }

    /// The function that holds an instruction.
    pub fn function_of(&self, inst: InstId) -> Option<FunctionId> {
        functions::holding(&self.functions, inst)
    }

    /// The calls that a function makes, each with its callee.
    pub fn calls_of(&self, function: FunctionId) -> &[(InstId, FunctionId)] {
        &self.calls[self.functions[function].calls.clone()]
    }

    /// For each function, the union of `seed`'s bits over the entry points that reach it.
    pub fn spread(&self, seed: impl Fn(&EntryPoint) -> u32) -> IndexVec<FunctionId, u32> {
        entry_points::spread(&self.entry_points, &self.functions, &self.calls, seed)
    }

    /// The first entry point that `wanted` accepts and that reaches a function. It walks the call
    /// graph, so it is meant for diagnostics.
    pub fn entry_point_reaching(
        &self,
        function: FunctionId,
        wanted: impl Fn(&EntryPoint) -> bool,
    ) -> Option<&EntryPoint> {
        // A function once seen without meeting the goal need not be walked again.
        let mut seen: IndexVec<FunctionId, bool> = vec![false; self.functions.len()].into();
        self.entry_points.iter().filter(|entry| wanted(entry)).find(|entry| {
            let mut work = Vec::from_iter(entry.function);
            while let Some(next) = work.pop() {
                if !std::mem::replace(&mut seen[next], true) {
                    work.extend(self.calls_of(next).iter().map(|&(_, callee)| callee));
                }
            }
            seen[function]
        })
    }
}
