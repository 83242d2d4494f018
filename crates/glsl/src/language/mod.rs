//! Which language a shader is written in: stage, version, profile, extensions and limits.
//!
//! Nothing here depends on the rest of the front end.

mod dialect;
mod extension;
mod extension_state;
mod gate;
mod limits;
mod stage;

pub use dialect::{Client, Dialect, Profile, SpirvVersion};
pub use extension::{Extension, ExtensionSet};
pub use extension_state::{Behavior, DirectiveFault, Extensions};
pub use gate::{Access, Gate};
pub use limits::{Limit, Limits, LimitsError};
pub use stage::{Stage, Stages};
