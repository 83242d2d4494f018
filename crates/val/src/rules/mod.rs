//! The registry of the validator's rules.

pub mod general;

pub use general::*;
