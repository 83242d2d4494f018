//! What rules are written with.
//!
//! A regular instruction is a [`Signature`] in a table. An irregular one is a function of a [`Site`]:
//!
//! ```text
//! fn check_dot(site: &Site) -> Check {
//!     let result = site.result()?.require(FLOAT)?;
//!     let left = site.value(0)?.require(FLOAT.vector())?;
//!     left.require_like(result, Same::COMPONENT)?;
//!     site.value(1)?.require_like(left, Same::TYPE)?;
//!     Ok(())
//! }
//! ```

mod context;
mod matching;
mod meter;
mod operand;
mod pattern;
mod signature;
mod site;
mod ty;

pub use context::{Cause, Context};
pub use meter::Meter;
pub use operand::{Operand, Same};
pub use pattern::{ANY, BOOL, FLOAT, INT, NUMBER, POINTER, Pattern, SINT, UINT};
pub use signature::{Signature, Slot, Spec};
pub use site::Site;
pub use ty::Type;

pub use crate::facts::{Models, Scalars, Shapes, Traits};
pub use crate::report::{Check, Draft, Reported, words};
