//! Positions, and the map from them back to files, includes and macros.
//!
//! Every reading of a file takes its own range of offsets, below 2^31. Every expansion of a macro
//! takes a range above, with one offset for each token of the macro's body.

use std::fmt;
use std::sync::Arc;

use spirula_base::{Diagnostic, Place, Source, Span};

use crate::scan;

/// Where a token starts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// A key into the [`SourceMap`]. Offsets say nothing about order.
    pub offset: u32,
    /// The logical line: it obeys `#line`, and in a macro it is the line of the call's end.
    pub line: i32,
}

impl Position {
    /// The position of what no text declares.
    pub const NONE: Self = Self { offset: 0, line: 0 };

    /// Whether it is in the body of a macro.
    pub fn is_in_macro(self) -> bool {
        self.offset >= EXPANDED
    }

    /// Whether this is [`Self::NONE`].
    pub fn is_none(self) -> bool {
        self.offset == 0
    }
}

/// The tokens from one to another, both included.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct TokenRange {
    /// Where the first token starts.
    pub first: Position,
    /// Where the last token starts.
    pub last: Position,
}

impl From<Position> for TokenRange {
    fn from(position: Position) -> Self {
        Self { first: position, last: position }
    }
}

/// The file that `#line` and `#include` say that a position is in.
///
/// It displays as in glslang's messages: the name, or else the number.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct LogicalFile {
    /// The number of the source string. Tree dumps show it.
    pub number: i32,
    /// The name, unless the source has none or `#line` has given a number.
    pub name: Option<Arc<str>>,
}

impl fmt::Display for LogicalFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => f.write_str(name),
            None => self.number.fmt(f),
        }
    }
}

/// One reading of a file.
#[derive(Debug, Clone)]
pub(crate) struct Reading {
    pub start: u32,
    pub source: Arc<Source<'static>>,
    /// The offset of the `#include` that caused it.
    pub included_at: Option<u32>,
    /// The logical file from each offset on. The first entry is at `start`.
    pub logical_files: Vec<(u32, LogicalFile)>,
}

/// One expansion of a macro.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Expansion {
    pub start: u32,
    /// The offset of the macro's name in the call.
    pub call: u32,
    /// The offset in a file of the call that has led to this one, or else `call`.
    pub outermost_call: u32,
    /// The index in `body_offsets` of the body's first token.
    pub body: u32,
}

/// Finds the text that a [`Position`] stands for.
#[derive(Debug, Clone, Default)]
pub struct SourceMap {
    pub(crate) readings: Vec<Reading>,
    pub(crate) expansions: Vec<Expansion>,
    /// The offset of each token of each macro's body.
    pub(crate) body_offsets: Vec<u32>,
    /// How many offsets the expansions have taken.
    expanded: u32,
}

/// The first offset that belongs to an expansion.
const EXPANDED: u32 = 1 << 31;

impl SourceMap {
    /// The position of a byte of the source that will be preprocessed next.
    pub fn position_in_next_source(&self, byte: usize, line: i32) -> Position {
        Position { offset: (self.end_of_readings() + byte) as u32, line }
    }

    /// The first offset that no reading has. Each has one more than its bytes, for its end.
    pub(crate) fn end_of_readings(&self) -> usize {
        self.readings.last().map_or(1, |last| last.start as usize + last.source.text().len() + 1)
    }

    /// The length of all readings together.
    pub(crate) fn bytes_read(&self) -> usize {
        self.end_of_readings() - 1 - self.readings.len()
    }

    /// Gives a reading of `source` its offsets, and returns the first.
    pub(crate) fn add_reading(
        &mut self,
        source: Arc<Source<'static>>,
        included_at: Option<u32>,
        number: i32,
    ) -> u32 {
        let start = self.end_of_readings() as u32;
        let name = Some(source.name()).filter(|name| !name.is_empty()).map(Arc::from);
        let logical_files = vec![(start, LogicalFile { number, name })];
        self.readings.push(Reading { start, source, included_at, logical_files });
        start
    }

    /// Gives an expansion its offsets, and returns the first.
    pub(crate) fn add_expansion(&mut self, call: u32, body: u32, length: usize) -> u32 {
        let start = EXPANDED + self.expanded;
        self.expanded += length as u32;
        self.expansions.push(Expansion {
            start,
            call,
            outermost_call: self.outermost_call(call),
            body,
        });
        start
    }

    /// Every file that was read, in order. A file that was read twice comes twice.
    pub fn sources(&self) -> impl Iterator<Item = &Arc<Source<'static>>> {
        self.readings.iter().map(|reading| &reading.source)
    }

    /// The files that `#include` brought in, in order.
    pub fn included(&self) -> impl Iterator<Item = &Arc<Source<'static>>> {
        let included = self.readings.iter().filter(|reading| reading.included_at.is_some());
        included.map(|reading| &reading.source)
    }

    /// The file and the byte in it where `position` is, or the macro call that it came from.
    pub fn resolve(&self, position: Position) -> Option<(&Arc<Source<'static>>, u32)> {
        let offset = self.outermost_call(position.offset);
        self.reading(offset).map(|reading| (&reading.source, offset - reading.start))
    }

    /// The file that goes with `position.line`.
    pub fn logical_file(&self, position: Position) -> &LogicalFile {
        static NONE: LogicalFile = LogicalFile { number: 0, name: None };
        let offset = self.outermost_call(position.offset);
        self.reading(offset).map_or(&NONE, |reading| {
            let after = reading.logical_files.partition_point(|&(from, _)| from <= offset);
            &reading.logical_files[after.saturating_sub(1)].1
        })
    }

    /// The place of some tokens, or of the macro call that they came from.
    pub fn place(&self, tokens: impl Into<TokenRange>) -> Place {
        let TokenRange { first, last } = tokens.into();
        let mut place = self
            .physical_place(self.outermost_call(first.offset), self.outermost_call(last.offset));
        if let Some(location) = &mut place.location {
            if let Some(name) = &self.logical_file(first).name {
                location.file = name.to_string();
            }
            if self.follows_line_directive(self.outermost_call(first.offset)) {
                location.line = first.line.max(1) as u32;
            }
        }
        place
    }

    /// Adds the macros and includes that lead to `position`, as far as there is room for them.
    pub fn with_chain(&self, mut diagnostic: Diagnostic, position: Position) -> Diagnostic {
        let has_room = |diagnostic: &Diagnostic| diagnostic.related.len() < Diagnostic::MAX_RELATED;
        let mut offset = position.offset;
        while let Some(expansion) = self.expansion(offset).filter(|_| has_room(&diagnostic)) {
            let spelled = self.spelled_at(offset);
            let name = self.token_text(self.spelled_at(expansion.call));
            let place = self.physical_place(spelled, spelled);
            diagnostic = diagnostic.with_related(place, format!("in the macro `{name}`"));
            offset = expansion.call;
        }
        while let Some(directive) = self.reading(offset).and_then(|reading| reading.included_at)
            && has_room(&diagnostic)
        {
            let place = self.physical_place(directive, directive);
            diagnostic = diagnostic.with_related(place, "included from here");
            offset = directive;
        }
        diagnostic
    }

    fn follows_line_directive(&self, offset: u32) -> bool {
        let first_directive = self.reading(offset).and_then(|it| it.logical_files.get(1));
        first_directive.is_some_and(|&(from, _)| from <= offset)
    }

    fn physical_place(&self, first: u32, last: u32) -> Place {
        let Some(reading) = self.reading(first) else { return Place::default() };
        let in_same_reading = self.reading(last).is_some_and(|it| it.start == reading.start);
        let last = if in_same_reading { last.max(first) } else { first };
        let end = last + self.token_text(last).len() as u32;
        reading.source.place(Span { start: first - reading.start, end: end - reading.start })
    }

    /// The token at a file offset.
    fn token_text(&self, offset: u32) -> &str {
        let Some(reading) = self.reading(offset) else { return "" };
        let rest = reading.source.text().get((offset - reading.start) as usize..).unwrap_or("");
        if rest.is_empty() { rest } else { &rest[..scan::token(rest.as_bytes(), 0).1] }
    }

    fn reading(&self, offset: u32) -> Option<&Reading> {
        let after = self.readings.partition_point(|reading| reading.start <= offset);
        self.readings.get(after.checked_sub(1)?)
    }

    fn expansion(&self, offset: u32) -> Option<&Expansion> {
        if offset < EXPANDED {
            return None;
        }
        // A macro's call mostly comes from one of the last few expansions.
        let recent = self.expansions.iter().rev().take(4).find(|it| it.start <= offset);
        if recent.is_some() {
            return recent;
        }
        let after = self.expansions.partition_point(|expansion| expansion.start <= offset);
        self.expansions.get(after.checked_sub(1)?)
    }

    /// The file offset of the text of the token at `offset`.
    fn spelled_at(&self, offset: u32) -> u32 {
        self.expansion(offset).map_or(offset, |expansion| {
            self.body_offsets[(expansion.body + offset - expansion.start) as usize]
        })
    }

    fn outermost_call(&self, offset: u32) -> u32 {
        self.expansion(offset).map_or(offset, |expansion| expansion.outermost_call)
    }
}
