//! The output, with the limits that aliases and shared types make necessary: a short input can
//! stand for a type that is too deep or too long to spell out.

use std::fmt::{self, Write};

use foldhash::HashMap;

use crate::dialect::Enumeration;
use crate::ir::{Ir, Name};
use crate::limits;
use crate::parse::is_bare_word;

pub struct Writer<'a> {
    pub ir: &'a Ir,
    pub out: String,
    /// Where in `out` each type was first spelled, for copying.
    pub(super) spelled_types: Vec<std::ops::Range<usize>>,
    pub(super) spelled_floats: HashMap<(crate::ir::FloatFormat, u64), (String, bool)>,
    /// The named structs that are being written.
    pub(super) open_structs: Vec<Name>,
    depth: usize,
    /// The length of `out` beyond which the current type or attribute is cut off.
    end: usize,
    budget: usize,
    /// Whether something was cut off.
    pub overflowed: bool,
}

impl<'a> Writer<'a> {
    /// `budget` is the most bytes that one type or attribute may take.
    pub fn new(ir: &'a Ir, budget: usize) -> Self {
        Self {
            ir,
            out: String::new(),
            spelled_types: Vec::new(),
            spelled_floats: HashMap::default(),
            open_structs: Vec::new(),
            depth: 0,
            end: 0,
            budget,
            overflowed: false,
        }
    }

    /// Whether the current type or attribute is still within the limits.
    pub(super) fn has_room(&mut self) -> bool {
        if self.depth == 0 {
            self.end = (self.out.len() + self.budget).min(limits::TEXT_BYTES);
        }
        self.overflowed |= self.depth >= limits::NESTING || self.out.len() > self.end;
        !self.overflowed
    }

    pub(super) fn nested(&mut self, inner: impl FnOnce(&mut Self)) {
        self.depth += 1;
        inner(self);
        self.depth -= 1;
    }

    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        // A call to copy memory costs more than the short pieces that most text comes in.
        match *text.as_bytes() {
            [] => {}
            [only] => self.out.push(only.into()),
            _ => self.out.push_str(text),
        }
        self
    }

    #[inline]
    pub fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.text(itoa::Buffer::new().format(number))
    }

    pub fn formatted(&mut self, arguments: fmt::Arguments) -> &mut Self {
        // Writing to a string cannot fail.
        let _ = self.out.write_fmt(arguments);
        self
    }

    /// The items with commas between them.
    pub fn commas<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            write(self.text(if index == 0 { "" } else { ", " }), item);
        }
        self
    }

    pub fn string(&mut self, name: Name) -> &mut Self {
        self.out.push('"');
        for byte in self.ir.names.text(name).bytes() {
            match byte {
                b'\\' => self.out.push_str("\\\\"),
                b' '..=b'~' if byte != b'"' => self.out.push(byte.into()),
                _ => _ = self.formatted(format_args!("\\{byte:02X}")),
            }
        }
        self.text("\"")
    }

    /// A name, in quotes if it needs them.
    pub fn name(&mut self, name: Name) -> &mut Self {
        let text = self.ir.names.text(name);
        if is_bare_word(text) { self.text(text) } else { self.string(name) }
    }

    pub fn symbol(&mut self, name: Name) -> &mut Self {
        self.text("@").name(name)
    }

    pub fn enumerant(&mut self, enumeration: Enumeration, value: impl Into<u32>) -> &mut Self {
        for (index, part) in enumeration.parts(value.into()).enumerate() {
            self.text(if index == 0 { "" } else { "|" });
            match enumeration.name(part) {
                Some(name) => self.text(name),
                None => self.number(part),
            };
        }
        self
    }
}
