//! Instructions that compute a value from values, and do nothing else.

pub mod arithmetic;
pub mod bitwise;
pub mod composite;
pub mod conversion;
pub mod logical;
pub mod narrow;
