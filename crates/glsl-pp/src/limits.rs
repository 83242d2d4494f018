//! The limits that keep any input within a few seconds and a modest stack.

/// The most characters in a name or a number. The specifications set it.
pub const MAX_TOKEN_LENGTH: usize = 1024;
/// The most bytes of text in one run, with a file counted each time that it is read.
pub const MAX_TEXT_BYTES: usize = 64 << 20;
/// The most tokens in one preprocessed unit.
pub const MAX_TOKENS: usize = 1 << 23;
/// The deepest nesting of `#include`.
pub const MAX_INCLUDE_DEPTH: usize = 200;
/// The most files that one unit may read.
pub const MAX_INCLUDES: usize = 100_000;
/// The deepest nesting of macro calls in arguments, or of operators in a `#if`.
pub const MAX_NESTING: u32 = 200;
/// The most tokens that the macros of one unit may take as arguments and produce. Every four
/// bytes that `#` and `##` make count as one more.
pub const MAX_EXPANDED_TOKENS: usize = 1 << 24;
/// The most errors and warnings of the preprocessor in one unit.
pub const MAX_PROBLEMS: u32 = 10_000;
/// The most parameters of one macro.
pub const MAX_PARAMETERS: usize = 1024;
/// The most bytes in a string that `#` makes.
pub const MAX_STRING_LENGTH: usize = 1 << 16;
