//! Getting a module out of a file, however it was saved.

use std::borrow::Cow;

use spirula_base::{Diagnostic, Place, decode_text};
use spirula_spirv::binary::{self, MAGIC, NotAModule};
use spirula_spirv::{Module, rules};

use crate::load::Kind;

/// The words of a module that is saved as a binary, a C array or a hex dump.
pub fn words(contents: &[u8]) -> Result<Cow<'_, [u32]>, Vec<Diagnostic>> {
    let error = match binary::words(contents) {
        Err(error @ NotAModule::Magic(_)) => error,
        result => return result.map_err(refusal),
    };
    let text = decode_text(contents);
    if let Some(bytes) = hex_bytes(&text) {
        if text.lines().any(|line| line == "*") {
            return Err(refusal("the dump has `*` for repeated lines; make it again with `-v`"));
        }
        return Ok(binary::words(&bytes).map_err(refusal)?.into_owned().into());
    }
    Err(match likely_kind(&text) {
        Some(kind) => {
            refusal(format!("expected a SPIR-V module, but the input seems to be {kind}"))
        }
        None => refusal(error),
    })
}

/// Indexes a module's words.
pub fn read(words: &[u32]) -> Result<Module<'_>, Vec<Diagnostic>> {
    Module::read(words).map_err(refusal)
}

fn refusal(reason: impl ToString) -> Vec<Diagnostic> {
    vec![Diagnostic::error(rules::NOT_A_MODULE, Place::default(), reason.to_string())]
}

fn likely_kind(text: &str) -> Option<&'static str> {
    match Kind::of_text(text) {
        Some(Kind::Dialect) => Some("MLIR text, which `spirula mlir export` exports"),
        Some(Kind::Assembly) => Some("assembly text, which `spirula as` assembles"),
        Some(Kind::Glsl) => Some("GLSL, which `spirula compile` compiles"),
        _ if text.starts_with("DXBC") => Some("a Direct3D shader"),
        _ => (!text.contains(['\0', char::REPLACEMENT_CHARACTER])).then_some("text"),
    }
}

/// The bytes that a text spells in hexadecimal, from the magic number on.
fn hex_bytes(text: &str) -> Option<Vec<u8>> {
    let numbers = hex_numbers(text);
    let start = (0..numbers.len()).find(|&at| {
        let first: Vec<u8> =
            numbers[at..].iter().take(4).flat_map(HexNumber::bytes).take(4).collect();
        first == MAGIC.to_le_bytes() || first == MAGIC.to_be_bytes()
    })?;
    let HexNumber { width, is_prefixed, .. } = numbers[start];
    // C lets numbers be short. In a dump, a number of another width is an offset.
    let alike = numbers[start..].iter().filter(|it| it.is_prefixed == is_prefixed);
    let module = alike.filter(|it| is_prefixed || it.width == width);
    let width = if width > 4 { 8 } else { width.max(2) };
    Some(module.flat_map(|it| HexNumber { width, ..*it }.bytes()).collect())
}

#[derive(Clone, Copy)]
struct HexNumber {
    value: u32,
    /// The count of digits.
    width: u8,
    is_prefixed: bool,
}

impl HexNumber {
    fn parse(token: &str) -> Option<Self> {
        let digits = ["0x", "0X", "x", "X"].iter().find_map(|prefix| token.strip_prefix(prefix));
        let is_prefixed = digits.is_some();
        let digits = digits.map_or(token, |digits| digits.trim_end_matches(['u', 'U', 'l', 'L']));
        let value = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() <= 8)?;
        Some(Self { value, width: digits.len() as u8, is_prefixed })
    }

    fn bytes(&self) -> impl Iterator<Item = u8> + use<> {
        self.value.to_be_bytes().into_iter().skip(4 - usize::from(self.width.div_ceil(2)))
    }
}

/// The numbers of a text, without comments, and without the offsets and characters of a dump.
fn hex_numbers(text: &str) -> Vec<HexNumber> {
    let text: String =
        text.split("/*").map(|part| part.split_once("*/").map_or(part, |it| it.1)).collect();
    let (mut numbers, mut is_array) = (Vec::new(), false);
    for line in text.lines() {
        let data = match line.split_once(": ") {
            Some((offset, rest)) if HexNumber::parse(offset).is_some() => {
                rest.split("  ").next().unwrap_or_default()
            }
            _ => line.split(['|', '/', '>']).next().unwrap_or_default(),
        };
        let tokens =
            data.split(|character: char| !character.is_ascii_alphanumeric() && character != '_');
        numbers
            .extend(tokens.filter_map(HexNumber::parse).inspect(|it| is_array |= it.is_prefixed));
        if is_array && data.contains('}') {
            break;
        }
    }
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dump_with_lines_left_out_is_refused() {
        let refusal =
            words(b"00000000  03 02 23 07\n00000004  00 00 00 00\n*\n00000010").unwrap_err();
        assert!(refusal[0].message.contains("`-v`"));
    }

    #[test]
    fn arrays_and_dumps_are_read() {
        for text in [
            "// 0xdead\nconst uint32_t a[2] = {\n\t0x07230203, /* 0x5 */ 0x10000u\n};\nint b = 0x8;",
            "unsigned char a[] = { 0x03, 0x02, 0x23, 0x07, 0x00, 0x0, 0x01, 0x00 };",
            "07230203 00010000",
            "x07 x23 x02 x03 x00 x01 x00 x00",
            "00000000: 0302 2307  ab#.\n00000004: 0000 0100  cafe",
            "00000000  03 02 23 07  00 00 01 00  |..#. 12 .|\n00000008",
        ] {
            assert_eq!(
                words(text.as_bytes()).ok().as_deref(),
                Some(&[MAGIC, 0x10000][..]),
                "{text}"
            );
        }
    }
}
