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
