//! Atomics and barriers, with their scopes and memory semantics.

pub mod atomic;
pub mod barrier;
pub mod scope;
mod semantics;
