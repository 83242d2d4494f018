//! What `cargo xtask grammar` writes. Names are spelled as in the specifications.

#[rustfmt::skip]
#[allow(missing_docs, non_upper_case_globals, non_camel_case_types)]
pub mod constants;

#[rustfmt::skip]
pub mod tables;
