//! What a module declares. Building these facts reports nothing, and works on any words.

mod decorations;
mod entry_points;
mod features;
mod functions;
mod gather;
mod missing_modes;
mod models;
mod origins;
mod roles;
mod traits;
mod types;
mod uses;

pub use decorations::{Applied, Decorations};
pub use entry_points::{EntryPoint, MAX_MODES};
pub use features::Features;
pub use functions::{Function, FunctionId, Functions};
pub use missing_modes::{MissingModes, ModeNeed};
pub use models::Models;
pub use origins::{Origins, base_argument};
pub use roles::{Entity, Hints, Role};
use spirula_base::IndexVec;
use spirula_spirv::InstId;
pub use traits::{Scalars, Shapes, Traits};
pub use types::{MAX_TYPE_DEPTH, TypeData, TypeId, Types};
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
}
