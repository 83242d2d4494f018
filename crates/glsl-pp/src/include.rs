//! `#include`, `#pragma once`, include guards and the preamble.

use std::sync::Arc;

use foldhash::HashMap;
use spirula_base::Source;

use crate::lexer::Lexer;
use crate::limits::{MAX_INCLUDE_DEPTH, MAX_INCLUDES, MAX_TEXT_BYTES};
use crate::preprocessor::Preprocessor;
use crate::{EventKind, IncludeRequest, Name, Position, rules};

/// How far the current file looks like `#ifndef NAME` or `#if !defined(NAME)` ... `#endif`, with
/// nothing outside.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Guard {
    None,
    /// No directive has come yet. The output had this many tokens when the file began.
    Possible(usize),
    Open {
        name: Name,
        depth: usize,
    },
    /// The output had `tokens` tokens at the `#endif`.
    Closed {
        name: Name,
        tokens: usize,
    },
}

/// The number of the source string that the preamble is.
const PREAMBLE_NUMBER: i32 = -1;

/// A file that waits for the end of another.
struct Suspended {
    lexer: Lexer,
    reading: usize,
    guard: Guard,
    /// Whether it waits for an included file, and not for the preamble.
    by_directive: bool,
}

#[derive(Default)]
pub(crate) struct Includes {
    suspended: Vec<Suspended>,
    /// By the name of a file, the macro that guards all of it.
    guards: HashMap<String, Name>,
    /// The files with `#pragma once`, by their length.
    read_once: HashMap<usize, Vec<Arc<Source<'static>>>>,
    count: usize,
}

impl Preprocessor<'_> {
    /// Handles `#include`, through the end of its line.
    pub fn include(&mut self, at: Position) {
        const DIRECTIVE: &str = "#include";
        if !self.features.include {
            let message = "`#include` needs `#extension GL_GOOGLE_include_directive : require`";
            self.output.error(rules::INCLUDE, at, DIRECTIVE, message);
        }
        let Some((name, system)) = self.lexer.header_name() else {
            self.output.error(rules::INCLUDE, at, DIRECTIVE, "expected `\"file\"` or `<file>`");
            return self.skip_line();
        };
        let end = self.next();
        if !end.ends_line() {
            self.expected("the end of the line", end, DIRECTIVE);
            return self.skip_line();
        }
        let request = IncludeRequest { name: &name, system, includer: self.lexer.source.name() };
        let source = match self.host.include(request) {
            Ok(source) => source,
            Err(reason) => {
                let message = format!("cannot include `{}`: {reason}", name.escape_debug());
                return self.output.error(rules::INCLUDE, at, DIRECTIVE, message);
            }
        };
        if self.has_nothing_new(&source) {
            return;
        }
        self.includes.count += 1;
        if self.includes.suspended.len() == MAX_INCLUDE_DEPTH {
            self.output.exceeded(at, MAX_INCLUDE_DEPTH, "files include each other");
        } else if self.includes.count > MAX_INCLUDES {
            self.output.exceeded(at, MAX_INCLUDES, "files are included");
        } else if self.has_room_for(source.text(), at) {
            self.enter(source, Some(at));
            self.announce_file(at);
        }
    }

    fn has_nothing_new(&mut self, source: &Arc<Source<'static>>) -> bool {
        let mut read_once = self.includes.read_once.get(&source.text().len()).into_iter().flatten();
        read_once.any(|it| is_same_file(it, source))
            || self
                .includes
                .guards
                .get(source.name())
                .copied()
                .is_some_and(|it| self.is_defined(it))
    }

    pub fn pragma_once(&mut self, at: Position) {
        if self.includes.suspended.is_empty() {
            let message = "`#pragma once` is meant for included files";
            self.output.warning(rules::INCLUDE, at, "#pragma once", message);
        }
        let source = &self.lexer.source;
        let alike = self.includes.read_once.entry(source.text().len()).or_default();
        if !alike.iter().any(|it| Arc::ptr_eq(it, source)) {
            alike.push(source.clone());
        }
    }

    /// Checks that `text` can be read within the limit.
    pub fn has_room_for(&mut self, text: &str, at: Position) -> bool {
        let has_room = self.map.bytes_read() + text.len() <= MAX_TEXT_BYTES;
        if !has_room {
            self.output.exceeded(at, MAX_TEXT_BYTES, "bytes of source text");
        }
        has_room
    }

    pub fn enter_preamble(&mut self) {
        let text = self.options.preamble.to_owned();
        self.enter(Arc::new(Source::new("<command line>", text)), None);
    }

    fn enter(&mut self, source: Arc<Source<'static>>, directive: Option<Position>) {
        let reading = self.map.readings.len();
        let number =
            directive.map_or(PREAMBLE_NUMBER, |at| self.map.logical_file(at).number.max(0));
        let base = self.map.add_reading(source.clone(), directive.map(|at| at.offset), number);
        self.includes.suspended.push(Suspended {
            lexer: std::mem::replace(&mut self.lexer, Lexer::new(source, base)),
            reading: std::mem::replace(&mut self.reading, reading),
            guard: std::mem::replace(&mut self.guard, Guard::Possible(self.output.token_count())),
            by_directive: directive.is_some(),
        });
    }

    /// Goes back to the including file, if there is one.
    pub fn leave_file(&mut self) -> bool {
        let Some(outer) = self.includes.suspended.pop() else { return false };
        if let Guard::Closed { name, tokens } = self.guard
            && tokens == self.output.token_count()
            && !self.options.for_printing
        {
            let file = self.lexer.source.name().to_owned();
            self.includes.guards.insert(file, name);
        }
        let mut end = self.lexer.position();
        end.line = end.line.wrapping_add((!self.lexer.at_line_start()).into());
        (self.lexer, self.reading, self.guard) = (outer.lexer, outer.reading, outer.guard);
        if outer.by_directive {
            self.announce_file(end);
        }
        true
    }

    /// Records the `#line` that takes printed text from `from` to the lexer's position.
    fn announce_file(&mut self, from: Position) {
        if self.options.for_printing {
            let to = self.lexer.position();
            let file = self.map.logical_file(to);
            let text = if file.name.is_some() { format!("\"{file}\"") } else { file.to_string() };
            let line = to.line.wrapping_sub(self.line_bias());
            self.output
                .event(from, EventKind::Line { line, next_line: to.line, file: Some(text.into()) });
        }
    }
}

/// One file may be reached by several paths, so only their last components must agree.
fn is_same_file(one: &Source<'_>, other: &Source<'_>) -> bool {
    let [one_name, other_name] = [one, other].map(|it| it.name().rsplit(['/', '\\']).next());
    std::ptr::eq(one, other) || one_name == other_name && one.text() == other.text()
}
