//! Source text, and positions in it.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use crate::{Excerpt, Location, Place};

/// Decodes a text file. It honours a byte-order mark, and replaces what is not UTF-8.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// A range of bytes in source text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// The offset of the first byte.
    pub start: u32,
    /// The offset after the last byte.
    pub end: u32,
}

impl Span {
    /// The span of `start..end`. Front ends refuse input too long for 32-bit offsets.
    #[inline]
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// The smallest span that covers both.
    #[inline]
    #[must_use]
    pub fn to(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    /// The span as an index into its text.
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A named text. Its lines are found only when a diagnostic first asks for one.
#[derive(Debug)]
pub struct Source<'a> {
    name: Cow<'a, str>,
    text: Cow<'a, str>,
    line_starts: OnceLock<Vec<u32>>,
}

impl<'a> Source<'a> {
    /// Wraps a text, under the name that diagnostics will show.
    pub fn new(name: impl Into<Cow<'a, str>>, text: impl Into<Cow<'a, str>>) -> Self {
        Self { name: name.into(), text: text.into(), line_starts: OnceLock::new() }
    }

    /// The name that diagnostics show.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The whole text.
    #[inline]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The number, from 1, of the line that holds the byte at `offset`.
    pub fn line_of(&self, offset: u32) -> u32 {
        self.line_starts().partition_point(|&start| start <= offset) as u32
    }

    /// The line with this number, without its ending.
    pub fn line(&self, number: u32) -> Option<&str> {
        let starts = self.line_starts();
        let start = *starts.get((number as usize).checked_sub(1)?)? as usize;
        let end = starts.get(number as usize).map_or(self.text.len(), |&next| next as usize);
        Some(self.text[start..end].trim_end_matches(['\n', '\r']))
    }

    /// The place of `span`. One of several lines is marked to the end of its first.
    pub fn place(&self, span: Span) -> Place {
        let number = self.line_of(span.start);
        let line_start = self.line_starts()[number as usize - 1];
        let line = self.line(number).unwrap_or_default();
        let start = line.floor_char_boundary((span.start - line_start) as usize);
        let end = span.end.saturating_sub(line_start) as usize;
        let column = line[..start].chars().count() as u32 + 1;
        Place {
            location: Some(Location::new(self.name(), number, column)),
            source: Some(Excerpt::new(line, start..end)),
            ..Place::default()
        }
    }

    /// Lines end in LF, CRLF or a lone CR.
    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
                .filter(|&at| !bytes[at..].starts_with(b"\r\n"));
            std::iter::once(0).chain(ends.map(|at| at as u32 + 1)).collect()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_line_endings_count_once() {
        let source = Source::new("a", "one\r\ntwo\rthré x\n");
        let place = source.place(Span::new(15, 16));
        assert_eq!(place.location, Some(Location::new("a", 3, 6)));
        assert_eq!(place.source, Some(Excerpt { text: "thré x".into(), mark: 6..7 }));
    }

    #[test]
    fn a_span_past_the_end_marks_the_end() {
        let place = Source::new("a", "x").place(Span::new(7, 9));
        assert_eq!(place.location, Some(Location::new("a", 1, 2)));
    }
}
