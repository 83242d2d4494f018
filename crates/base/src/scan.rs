//! Searching text eight bytes at a time, for tokens that are too short to pay for `memchr`.
//!
//! A *test* takes eight bytes as a little-endian word. It sets a bit in the first byte that
//! it looks for, and in no byte before that. Tests can be joined with `|`.

/// A word of eight equal bytes.
#[inline(always)]
pub const fn repeated(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// The test for a byte below `limit`, which is at most 128.
#[inline(always)]
pub const fn below(bytes: u64, limit: u8) -> u64 {
    bytes.wrapping_sub(repeated(limit)) & !bytes & repeated(0x80)
}

/// The test for `byte`.
#[inline(always)]
pub const fn equal(bytes: u64, byte: u8) -> u64 {
    below(bytes ^ repeated(byte), 1)
}

/// Sets the high bit of each byte from `low` to `high`, as far as all before it are ASCII. The
/// other bits mean nothing, so this is only a part of a test.
#[inline(always)]
pub const fn within(bytes: u64, low: u8, high: u8) -> u64 {
    bytes.wrapping_add(repeated(0x80 - low)) & !bytes.wrapping_add(repeated(0x7f - high))
}

/// The position of the first byte that `test` looks for, or else the length.
#[inline(always)]
pub fn position(bytes: &[u8], test: impl Fn(u64) -> u64) -> usize {
    let mut rest = bytes;
    while let Some((&chunk, later)) = rest.split_first_chunk() {
        match test(u64::from_le_bytes(chunk)) {
            0 => rest = later,
            found => return bytes.len() - rest.len() + found.trailing_zeros() as usize / 8,
        }
    }
    bytes.len() - rest.len() + rest.len().min(test(padded(rest)).trailing_zeros() as usize / 8)
}

/// How many spaces `bytes` start with.
#[inline(always)]
pub fn leading_spaces(bytes: &[u8]) -> usize {
    position(bytes, |bytes| bytes ^ repeated(b' '))
}

/// Fewer than eight bytes as a word.
#[cold]
fn padded(bytes: &[u8]) -> u64 {
    bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_are_those_of_a_plain_search() {
        let text = "  é a-long_name\u{1}\t<ÿ;            x".as_bytes();
        for bytes in (0..text.len()).flat_map(|end| (0..end).map(move |start| &text[start..end])) {
            let plain = |is: fn(&u8) -> bool| bytes.iter().position(is).unwrap_or(bytes.len());
            let found = position(bytes, |word| below(word, b' ') | equal(word, b';'));
            assert_eq!(found, plain(|&byte| byte < b' ' || byte == b';'));
            let found = position(bytes, |word| (!within(word, b' ', b'n') | word) & repeated(0x80));
            assert_eq!(found, plain(|byte| !(b' '..=b'n').contains(byte)));
            assert_eq!(leading_spaces(bytes), plain(|&byte| byte != b' '));
        }
    }
}
