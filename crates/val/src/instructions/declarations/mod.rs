//! What a module declares outside its functions.

pub mod capabilities;
pub mod constants;
mod counts;
pub mod debug;
pub mod extensions;
mod numbers;
mod spec_constant_op;
pub mod types;

pub use counts::{check_types_are_unique, check_variable_counts};

use crate::check::{Check, Site};
use crate::rules;

/// Refuses an argument of a type's declaration.
fn invalid(site: &Site, index: usize, message: String) -> Check {
    site.error_at(index, rules::INVALID_TYPE, message).fail()
}
