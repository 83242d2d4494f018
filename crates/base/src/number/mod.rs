//! Numbers of every width that SPIR-V has: their bits, their values and their text.

mod float;
mod float_text;
mod integer;

pub use float::{FloatFormat, Rounding};
pub use integer::{IntegerFormat, write_decimal};

/// Why a text is not a number of some format.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NumberError {
    /// It is not spelled as such a number.
    Malformed,
    /// It has a minus sign, and the format has no sign.
    Negative,
    /// It is too large for the format.
    OutOfRange,
    /// The format takes exact values only, and this is none of them.
    Inexact,
}

/// Whether `text` is negative, and the rest after its sign.
fn split_sign(text: &str) -> (bool, &str) {
    match text.strip_prefix('-') {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

/// A mask of the lowest `count` bits, from 1 to 64.
const fn low_bits(count: u32) -> u64 {
    u64::MAX >> (64 - count)
}
