//! ARM's tensors, and the graphs that compute with them.

mod access;
pub mod graph;

pub use access::check;
