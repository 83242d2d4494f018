//! Getting a module out of a file, however it was saved.

mod spelled;

use std::borrow::Cow;

use spirula_base::{Diagnostic, Place, decode_text};
use spirula_spirv::binary::{self, NotAModule};
use spirula_spirv::{Module, rules};

use crate::files::kind::Kind;

/// The words of a module that is saved as a binary, a C array or a hex dump.
pub fn words(contents: &[u8]) -> Result<Cow<'_, [u32]>, Vec<Diagnostic>> {
    let error = match binary::words(contents) {
        Err(error @ NotAModule::Magic(_)) => error,
        result => return result.map_err(refusal),
    };
    let text = decode_text(contents);
    if let Some(bytes) = spelled::bytes(&text) {
        if text.lines().any(|line| line == "*") {
            return Err(refusal("the dump has `*` for repeated lines; make it again with `-v`"));
        }
        return Ok(binary::words(&bytes).map_err(refusal)?.into_owned().into());
    }
    Err(refusal(Kind::Module.mismatch(contents).unwrap_or_else(|| error.to_string())))
}

/// Indexes a module's words.
pub fn read(words: &[u32]) -> Result<Module<'_>, Vec<Diagnostic>> {
    Module::read(words).map_err(refusal)
}

fn refusal(reason: impl ToString) -> Vec<Diagnostic> {
    vec![Diagnostic::error(rules::NOT_A_MODULE, Place::default(), reason.to_string())]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dump_with_lines_left_out_is_refused() {
        let refusal = words(b"00000000  03 02 23 07\n00000004  00 00 00 00\n*\n00000010");
        assert!(refusal.unwrap_err()[0].message.contains("`-v`"));
    }

    #[test]
    fn arrays_and_dumps_are_read() {
        for text in [
            "// 0xdead\nconst uint32_t a[2] = {\n\t0x07230203, /* 0x5 */ 0x10000u\n};\nint b = 0x8;",
            "// old line ends\rint a[] = {0x07230203,\r0x10000};",
            "unsigned char a[] = { 0x03, 0x02, 0x23, 0x07, 0x00, 0x0, 0x01, 0x00 };",
            "unsigned char a[8] = {3,2,35,7,0,0,1,0};",
            "&[119734787, 65536]",
            "0x07230203,0x00010000",
            "07230203 00010000",
            "x07 x23 x02 x03 x00 x01 x00 x00",
            "00000000: 0302 2307  ab#.\n00000004: 0000 0100  cafe",
            "00000000  03 02 23 07  00 00 01 00  |..#. 12 .|\n00000008",
            "0000000 0203 0723 0000 0001\n0000008",
            "0000000 07230203 00010000\n0000010",
            "030223070000\n0100",
        ] {
            let found = words(text.as_bytes()).ok();
            assert_eq!(found.as_deref(), Some(&[binary::MAGIC, 0x10000][..]), "{text}");
        }
    }
}
