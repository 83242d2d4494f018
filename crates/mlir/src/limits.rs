//! The limits of the dialect's tools. `docs/limits.md` lists them.

/// How deep regions, types and attributes may nest, all counted together.
pub const NESTING: usize = 512;
/// How many bytes one type or attribute may take when its aliases are spelled out.
pub const SPELLING_BYTES: usize = 64 << 20;
/// How many bytes of text are read or printed.
pub const TEXT_BYTES: usize = 1 << 30;
/// How many scalars export spells out for one `dense` value.
pub const DENSE_ELEMENTS: u64 = 1 << 24;
/// How many decorations import takes from groups, as the validator does.
pub const GROUP_DECORATIONS: usize = 1 << 22;
/// How many errors one text gets.
pub const ERRORS: usize = 100;
