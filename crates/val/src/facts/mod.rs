//! What a module declares. Building these facts reports nothing, and works on any words.

mod decorations;
mod entry_points;
mod features;
mod functions;
mod gather;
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
pub use roles::{Entity, Hints, Role};
use spirula_base::IndexVec;
use spirula_spirv::InstId;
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
