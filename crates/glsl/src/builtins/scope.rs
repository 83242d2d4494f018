//! The values of `gl_ScopeWorkgroup` and its kin, which are SPIR-V's.

pub const CROSS_DEVICE: i64 = 0;
pub const DEVICE: i64 = 1;
pub const WORKGROUP: i64 = 2;
pub const SUBGROUP: i64 = 3;
pub const SHADER_CALL: i64 = 6;
