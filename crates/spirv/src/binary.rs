//! The physical layout of a module: words, the header, and literal strings.

use std::borrow::Cow;
use std::fmt;

use crate::Version;

/// The first word of every module.
pub const MAGIC: u32 = 0x0723_0203;

/// Why some bytes are no module at all.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NotAModule {
    /// It does not start with the magic number, in either byte order.
    Magic(u32),
    /// It has this many bytes, too few for a header.
    TooShort(usize),
    /// It has this many bytes, which is no whole number of words.
    PartialWord(usize),
    /// It has more words than [`Header::MAX_MODULE_WORDS`].
    TooLong,
}

impl fmt::Display for NotAModule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Magic(found) => {
                write!(f, "expected the SPIR-V magic number {MAGIC:#010x}, found {found:#010x}")
            }
            Self::TooShort(0) => f.write_str("the input is empty"),
            Self::TooShort(bytes) => {
                write!(f, "the input has {bytes} bytes, too few for the 20 of a SPIR-V header")
            }
            Self::PartialWord(bytes) => {
                write!(f, "the input seems truncated: its {bytes} bytes end inside a word")
            }
            Self::TooLong => f.write_str("the module is larger than the limit of 1 GiB"),
        }
    }
}

impl std::error::Error for NotAModule {}

/// A module's words in this machine's byte order. They are borrowed if the bytes are aligned and
/// already in that order.
pub fn words(bytes: &[u8]) -> Result<Cow<'_, [u32]>, NotAModule> {
    let (chunks, rest) = bytes.as_chunks::<4>();
    let first = u32::from_ne_bytes(*chunks.first().ok_or(NotAModule::TooShort(bytes.len()))?);
    if first != MAGIC && first.swap_bytes() != MAGIC {
        return Err(NotAModule::Magic(first));
    }
    if !rest.is_empty() {
        return Err(NotAModule::PartialWord(bytes.len()));
    }
    let native = chunks.iter().map(|&chunk| u32::from_ne_bytes(chunk));
    Ok(match bytemuck::try_cast_slice(bytes) {
        _ if first != MAGIC => native.map(u32::swap_bytes).collect(),
        Ok(words) => Cow::Borrowed(words),
        Err(_) => native.collect(),
    })
}

/// The first five words of a module.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Header {
    /// The version of SPIR-V.
    pub version: Version,
    /// The tool that wrote the module in the high half, and the tool's version in the low half.
    pub generator: u32,
    /// Every id is below this.
    pub bound: u32,
    /// Reserved; 0.
    pub schema: u32,
}

impl Header {
    /// The header's length in words.
    pub const WORDS: usize = 5;

    /// The length in words of the largest module that is read.
    pub const MAX_MODULE_WORDS: usize = 1 << 28;

    /// Reads the header at the start of `words`.
    pub fn read(words: &[u32]) -> Result<Self, NotAModule> {
        match *words {
            _ if words.len() > Self::MAX_MODULE_WORDS => Err(NotAModule::TooLong),
            [MAGIC, version, generator, bound, schema, ..] => {
                Ok(Self { version: Version::from_word(version), generator, bound, schema })
            }
            [first, ..] if first != MAGIC => Err(NotAModule::Magic(first)),
            _ => Err(NotAModule::TooShort(size_of_val(words))),
        }
    }

    /// The header as words.
    pub fn words(self) -> [u32; Self::WORDS] {
        [MAGIC, self.version.word(), self.generator, self.bound, self.schema]
    }
}

/// How many words the string at the start of `words` takes, or `None` if it has no end.
#[inline]
pub fn string_word_count(words: &[u32]) -> Option<usize> {
    let has_nul = |word: &u32| word.wrapping_sub(0x0101_0101) & !word & 0x8080_8080 != 0;
    Some(words.iter().position(has_nul)? + 1)
}

/// The bytes of the string at the start of `words`, without its terminator.
pub fn string_bytes(words: &[u32]) -> Cow<'_, [u8]> {
    let bytes = words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0);
    if cfg!(target_endian = "big") {
        return bytes.collect();
    }
    let all: &[u8] = bytemuck::cast_slice(words);
    Cow::Borrowed(&all[..memchr::memchr(0, all).unwrap_or(all.len())])
}

/// The string at the start of `words`, with what is not UTF-8 replaced.
pub fn string(words: &[u32]) -> Cow<'_, str> {
    match string_bytes(words) {
        // Checking is several times as fast as replacing.
        Cow::Borrowed(bytes) if let Ok(text) = str::from_utf8(bytes) => text.into(),
        bytes => String::from_utf8_lossy(&bytes).into_owned().into(),
    }
}

/// Appends a string, with its terminator and padding.
pub fn push_string(words: &mut Vec<u32>, text: &[u8]) {
    let (chunks, rest) = text.as_chunks::<4>();
    words.extend(chunks.iter().map(|&chunk| u32::from_le_bytes(chunk)));
    words.push(rest.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_byte_orders_give_the_same_words() {
        let module = [MAGIC, 0x0001_0300, 0, 7, 0];
        for bytes in [module.map(u32::to_le_bytes), module.map(u32::to_be_bytes)] {
            assert_eq!(words(bytes.as_flattened()).unwrap()[..], module);
        }
    }

    #[test]
    fn strings_survive_at_every_padding() {
        for text in ["", "a", "abc", "abcd", "abcdé"] {
            let mut words = Vec::new();
            push_string(&mut words, text.as_bytes());
            assert_eq!(string_word_count(&words), Some(words.len()));
            assert_eq!(string(&words), text);
        }
    }
}
