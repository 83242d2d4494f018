//! The text files that build systems take from a compiler.

use std::fmt::Write;

/// A rule for Make or Ninja, which says that `target` is made from `sources`.
pub fn depfile(target: &str, sources: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut text = escape_for_make(target) + ":";
    for source in sources {
        text += " ";
        text += &escape_for_make(source.as_ref());
    }
    text + "\n"
}

fn escape_for_make(path: &str) -> String {
    let mut escaped = String::with_capacity(path.len());
    let mut backslashes = 0;
    for character in path.chars() {
        match character {
            // Backslashes are literal, except before a character that they escape.
            ' ' | '\t' | '#' | '\n' => escaped.extend(std::iter::repeat_n('\\', backslashes + 1)),
            '$' => escaped.push('$'),
            _ => {}
        }
        backslashes = if character == '\\' { backslashes + 1 } else { 0 };
        escaped.push(character);
    }
    escaped
}

/// A C header that defines an array of `words`. What C allows in no name becomes `_`.
pub fn c_array(name: &str, words: &[u32]) -> String {
    let prefix = if name.starts_with(|first: char| first.is_ascii_alphabetic()) { "" } else { "_" };
    let name = name.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
    let mut text = format!(
        "#pragma once\n#include <stdint.h>\n\nstatic const uint32_t {prefix}{name}[] = {{\n"
    );
    for line in words.chunks(8) {
        text += "   ";
        line.iter().for_each(|word| _ = write!(text, " {word:#010x},"));
        text += "\n";
    }
    text + "};\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odd_paths_stay_one_word_for_make() {
        let rule = depfile("a b.spv", ["$x#.frag", r"c\ d\e"]);
        assert_eq!(rule, "a\\ b.spv: $$x\\#.frag c\\\\\\ d\\e\n");
    }

    #[test]
    fn any_name_becomes_an_identifier() {
        assert!(c_array("2d */.frag", &[7]).contains("_2d____frag[] = {\n    0x00000007,\n};"));
    }
}
