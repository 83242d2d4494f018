//! The text files that build systems take from a compiler.

use std::fmt::Write;

/// A rule for Make or Ninja, which says that the file `target` is made from `sources`.
pub fn depfile(target: &str, sources: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    rule(&escape_for_make(target), sources)
}

/// A rule whose `targets` are written as they are given.
pub fn rule(targets: &str, sources: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut text = format!("{targets}:");
    for source in sources {
        text += " ";
        text += &escape_for_make(source.as_ref());
    }
    text + "\n"
}

fn escape_for_make(path: &str) -> String {
    let mut escaped = String::with_capacity(path.len());
    let mut backslashes = 0;
    for (at, character) in path.char_indices() {
        let is_drive = at == 1 && path[at..].starts_with(':') && path[2..].starts_with(['/', '\\']);
        match character {
            // Backslashes are literal, except before a character that they escape.
            ' ' | '\t' | '#' | ':' if !is_drive => {
                escaped.extend(std::iter::repeat_n('\\', backslashes + 1));
            }
            '$' => escaped.push('$'),
            _ => {}
        }
        backslashes = if character == '\\' { backslashes + 1 } else { 0 };
        // A rule has no spelling for these, and Make would run what follows a `;`. It takes `?` for
        // any character, and Ninja finds no such file, and so builds again.
        escaped.push(if matches!(character, '\n' | '\r' | ';' | '|') { '?' } else { character });
    }
    escaped + &"\\".repeat(backslashes)
}

/// `name` as C can spell it: what is allowed in no name becomes `_`.
pub fn c_identifier(name: &str) -> String {
    let is_start = |first: char| !first.is_ascii_digit();
    let prefix = if name.starts_with(is_start) { "" } else { "_" };
    prefix.to_owned() + &name.replace(|character: char| !character.is_ascii_alphanumeric(), "_")
}

/// A C header that defines an array of `words`.
pub fn c_array(name: &str, words: &[u32]) -> String {
    let (name, numbers) = (c_identifier(name), hexadecimal(words, 8, ", ", ",\n    "));
    format!(
        "#pragma once\n#include <stdint.h>\n\nstatic const uint32_t {name}[] = {{\n    {numbers},\n}};\n"
    )
}

/// The words as C's numbers. `separator` parts those of one line, and `line_break` the lines.
pub fn hexadecimal(words: &[u32], per_line: usize, separator: &str, line_break: &str) -> String {
    let mut text = String::with_capacity(words.len() * (10 + separator.len() + 1));
    for (index, word) in words.iter().enumerate() {
        if index > 0 {
            text += if index % per_line == 0 { line_break } else { separator };
        }
        _ = write!(text, "{word:#010x}");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odd_paths_stay_one_word_for_make() {
        let rule = depfile("a b.spv", ["$x#.frag", r"c\ d\e"]);
        assert_eq!(rule, "a\\ b.spv: $$x\\#.frag c\\\\\\ d\\e\n");
        let rule = depfile(r"C:\a:b", ["t;w|o\nlines", r"end\", "é:"]);
        assert_eq!(rule, "C:\\a\\:b: t?w?o?lines end\\\\ é\\:\n");
    }

    #[test]
    fn any_name_becomes_an_identifier() {
        assert!(c_array("2d */.frag", &[7]).contains(" _2d____frag[] = {\n    0x00000007,\n};"));
        assert_eq!(["_kept", "", "\u{1b}[0m"].map(c_identifier), ["_kept", "_", "__0m"]);
    }
}
