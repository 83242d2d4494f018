//! Finds the `#version` line ahead of preprocessing, since the rules of the rest depend on it.

/// A `#version` line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct VersionLine<'a> {
    /// The number.
    pub number: u32,
    /// The word after the number, such as `es` or `core`. It is empty if there is none.
    pub profile: &'a str,
    /// Whether a comment or a line break stands before it, which ESSL 3.00 and later forbid.
    pub after_comment_or_line: bool,
    /// Whether a token stands before it.
    pub after_token: bool,
    /// The byte where its number stands.
    pub byte: usize,
    /// Its line.
    pub line: i32,
}

/// Finds the first `#version` line that has a number.
pub fn scan_version(text: &str) -> Option<VersionLine<'_>> {
    let start = skip_white_space(text);
    let mut rest = start;
    while !rest.is_empty() {
        if let Some((at_number, number, profile)) = version_directive(rest) {
            let before = &text[..text.len() - rest.len()];
            let byte = text.len() - at_number.len();
            let line = before.matches('\n').count() as i32 + 1;
            return Some(VersionLine {
                number,
                profile,
                after_comment_or_line: before.contains(|c| !is_blank(c)),
                after_token: rest.len() != start.len(),
                byte,
                line,
            });
        }
        rest = skip_white_space(from_line_end(rest));
    }
    None
}

/// The text from the number on, the number and the profile.
fn version_directive(text: &str) -> Option<(&str, u32, &str)> {
    let name = text.strip_prefix('#')?.trim_start_matches(is_blank);
    let at_number = name.strip_prefix("version")?.trim_start_matches(is_blank);
    let rest = at_number.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = at_number[..at_number.len() - rest.len()].parse().ok().filter(|&it| it != 0)?;
    let rest = rest.trim_start_matches(is_blank);
    let length = rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len());
    Some((at_number, number, &rest[..length]))
}

fn is_blank(c: char) -> bool {
    c == ' ' || c == '\t'
}

fn from_line_end(text: &str) -> &str {
    memchr::memchr2(b'\n', b'\r', text.as_bytes()).map_or("", |at| &text[at..])
}

/// Skips blanks, line breaks and comments.
fn skip_white_space(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches([' ', '\t', '\n', '\r']);
        if text.starts_with("//") {
            let rest = from_line_end(text);
            let is_continued = text[..text.len() - rest.len()].ends_with('\\');
            let next_line = &rest[crate::scan::line_break(rest.as_bytes(), 0)..];
            let is_version = version_directive(next_line).is_some();
            text = if is_continued && !is_version { from_line_end(next_line) } else { rest };
        } else if let Some(comment) = text.strip_prefix("/*") {
            text = comment.split_once("*/").map_or("", |(_, after)| after);
        } else {
            return text;
        }
    }
}
