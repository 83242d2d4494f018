//! Going on after an error, at the next operation.
//!
//! MLIR's syntax ignores line ends, but people and printers start each operation on a line of its
//! own. So the rest of a broken one is skipped by its lines and its braces. What the skipped text
//! may have defined is *lost*, and the uses of lost names stay silent.

use super::{Parsed, Parser, Stop};
use crate::ir::RegionId;

impl Parser<'_> {
    /// Skips the rest of what starts at `start` in `region`, unless `stop` ends all reading.
    #[cold]
    pub fn recover(&mut self, stop: Stop, start: usize, region: RegionId) -> Parsed {
        if stop == Stop::Text || self.findings.is_full() {
            return Err(Stop::Text);
        }
        let end = self.end_of_broken(start, self.at.max(start + 1));
        self.lose_names(start, end);
        self.advance_to(end);
        self.open_structs.clear();
        self.ir[region].is_incomplete = true;
        Ok(())
    }

    /// Whether skipped text has this value, block or alias.
    pub fn is_lost(&self, name: &str) -> bool {
        let without_result = if name.starts_with('%') { name.split('#').next() } else { None };
        self.lost_names.contains(without_result.unwrap_or(name).trim_end())
    }

    fn lose_names(&mut self, start: usize, end: usize) {
        let text = self.text;
        for (offset, _) in text[start..end].match_indices(['%', '^', '!', '#']) {
            self.lost_names.insert(&text[start + offset..self.name_end(start + offset + 1)]);
        }
    }

    /// Where the next operation or label starts, or the enclosing region ends. That is at `error`
    /// or later, or else the start of its line, which an unfinished operation has run into.
    fn end_of_broken(&self, start: usize, error: usize) -> usize {
        let bytes = self.text.as_bytes();
        // For each open brace, whether it ends its line, as that of a region does.
        let (mut braces, mut regions) = (Vec::new(), 0);
        let mut at = start;
        while let Some(&byte) = bytes.get(at) {
            at += 1;
            match byte {
                b'"' => at = string_end(bytes, at),
                b'/' if self.byte_at(at) == b'/' => at = line_end(bytes, at),
                b'{' => {
                    let rest = bytes[at..].iter().find(|byte| !matches!(byte, b' ' | b'\t'));
                    let is_region = matches!(rest, Some(b'\n' | b'\r' | b'/'));
                    regions += usize::from(is_region);
                    braces.push(is_region);
                }
                b'}' => match braces.pop() {
                    Some(is_region) => regions -= usize::from(is_region),
                    None if at > error => return at - 1,
                    None => {}
                },
                b'\n' | b'\r' if regions == 0 => {
                    let end = line_end(bytes, at);
                    if end >= error && starts_anew(self.text[at..end].trim()) {
                        return at;
                    }
                }
                _ => {}
            }
        }
        bytes.len()
    }
}

fn line_end(bytes: &[u8], start: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &bytes[start..]).map_or(bytes.len(), |length| start + length)
}

/// The position after the closing quote, or else the end of the line.
fn string_end(bytes: &[u8], mut at: usize) -> usize {
    loop {
        match bytes[at..] {
            [] | [b'\n' | b'\r', ..] => return at,
            [b'"', ..] => return at + 1,
            [b'\\', b'"' | b'\\', ..] => at += 2,
            _ => at += 1,
        }
    }
}

/// Whether a line looks like the start of an operation, a label or an alias, or a region's end.
fn starts_anew(line: &str) -> bool {
    let is_in_name = |it: char| it.is_ascii_alphanumeric() || "_$.-".contains(it);
    let Some(first) = line.chars().next() else { return false };
    let after_name = line[first.len_utf8()..].trim_start_matches(is_in_name);
    match first {
        '}' => true,
        '%' => {
            let is_in_results = |it| is_in_name(it) || "%:, ".contains(it);
            line.trim_start_matches(is_in_results).starts_with('=')
        }
        '^' => after_name.starts_with(':') || after_name.contains("):"),
        '!' | '#' => after_name.trim_start().starts_with('='),
        '"' => after_name.starts_with("\"("),
        _ => {
            let word = &line[..line.len() - after_name.len()];
            let is_operation = word.contains('.') || matches!(word, "module" | "return" | "call");
            first.is_ascii_alphabetic() && is_operation && !after_name.trim_start().starts_with('=')
        }
    }
}
