//! The registry of the validator's rules.

pub mod general;
pub mod instructions;
pub mod module;

pub(crate) use general::*;
pub(crate) use instructions::*;
pub(crate) use module::*;
