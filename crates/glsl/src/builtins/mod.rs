//! The functions, variables and constants that the language declares.
//!
//! Nothing is built before a shader names it. The tables are `match` expressions over short
//! texts, so there is next to no data for the loader to relocate.
//!
//! - [`BuiltinFunction`] and [`BuiltinVariable`] name things, for the tree and code generation.
//! - `signatures` gives each function's overloads as templates, each behind a gate. Texture and
//!   image functions derive theirs from the type of their first argument.
//! - `template` fits a template to the arguments of one call, and `overloads` remembers the result.
//! - `call` checks what overload resolution cannot, and settles precision.
//! - `variables` declares variables, blocks and constants.

mod call;
mod function;
mod labels;
mod name_table;
mod overloads;
mod pattern;
pub(crate) mod scope;
mod signatures;
mod template;
mod texture_form;
mod variable;
mod variables;

use foldhash::HashMap;
use smallvec::SmallVec;

pub use function::{BuiltinFunction, Family};
pub use texture_form::{Role, TextureForm};
pub use variable::BuiltinVariable;

use crate::tree::{FunctionId, VariableId};
use crate::types::TypeId;

/// A function, and the types of some arguments for it.
type CallKey = (BuiltinFunction, SmallVec<[TypeId; 4]>);

/// The built-ins that have been made so far.
#[derive(Debug, Default)]
pub(crate) struct State {
    overloads: HashMap<CallKey, SmallVec<[FunctionId; 2]>>,
    /// The block without an instance name. No stage has two.
    anonymous_block: Option<VariableId>,
    interlock_begun: bool,
    interlock_ended: bool,
    /// Whether the expression at hand must be constant, so that all that can be folded is.
    pub needs_constant: bool,
}
