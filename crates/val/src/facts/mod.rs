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
pub use functions::{Function, FunctionId, Functions};
pub use missing_modes::{MissingModes, ModeNeed};
pub use origins::{Origins, base_argument};
pub use roles::{Entity, Hints, Role};
use spirula_base::IndexVec;
use spirula_spirv::InstId;
pub use types::{MAX_TYPE_DEPTH, Scalars, Shapes, Traits, TypeData, TypeId, Types};
pub use uses::{GlobalUses, Users};

/// Everything that checks may ask about a module.
#[derive(Default)]
pub struct Facts {
    pub features: Features,
    /// What each instruction defines.
    pub entities: IndexVec<InstId, Entity>,
    pub types: Types,
    pub functions: Functions,
    /// The variables outside functions.
    pub globals: Vec<InstId>,
    pub decorations: Decorations,
    pub entry_points: Vec<EntryPoint>,
}

impl Facts {
    /// For each function, the union of `seed`'s bits over the entry points that reach it.
    pub fn spread(&self, seed: impl Fn(&EntryPoint) -> u32) -> IndexVec<FunctionId, u32> {
        entry_points::spread(&self.entry_points, &self.functions, seed)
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
                    work.extend(self.functions.calls_of(next).iter().map(|&(_, callee)| callee));
                }
            }
            seen[function]
        })
    }
}
