//! The output, which leaves in chunks.
//!
//! Each type and attribute is spelled once, and copied from then on. Aliases and shared types make
//! limits necessary: a short input can stand for a type that is too deep or too long to spell out.

use std::{fmt, io, mem};

use spirula_base::Span;
use spirula_base::number::write_decimal;

use crate::dialect::Enumeration;
use crate::ir::{AttributeId, Ir, Name, TypeId};
use crate::limits;
use crate::parse::is_bare_word;

/// How much text is gathered before it is written.
const CHUNK_SIZE: usize = 1 << 16;

/// Why the rest of the text is left out.
pub enum Halt {
    /// The text nests too deep for the parser.
    Nesting,
    /// One type or attribute is too long.
    Spelling,
    /// The whole text is too long.
    Length,
    Io(io::Error),
}

/// Where the text of a type or an attribute is kept, and how deep it nests.
#[derive(Clone, Copy, Default)]
struct Spelling {
    text: Span,
    height: u32,
}

pub struct Writer<'a> {
    pub ir: &'a Ir,
    out: Vec<u8>,
    sink: Option<&'a mut dyn io::Write>,
    flushed: usize,
    pub halt: Option<Halt>,
    /// The text of all `spellings`. While a new one is made, this changes places with `out`.
    spelled: Vec<u8>,
    /// One for each type, then one for each attribute. An empty one is yet to be made.
    spellings: Vec<Spelling>,
    /// The named structs that are being written.
    pub(super) open_structs: Vec<Name>,
    /// How many regions are open.
    pub(super) regions: usize,
    /// How many types and attributes are open, and the most that were within the innermost.
    depth: usize,
    deepest: usize,
    /// The most bytes that one type or attribute may take, and where the current one must end.
    budget: usize,
    end: usize,
}

impl<'a> Writer<'a> {
    /// A writer for all of `ir`.
    pub fn to_sink(ir: &'a Ir, sink: &'a mut dyn io::Write) -> Self {
        Self {
            out: Vec::with_capacity(2 * CHUNK_SIZE),
            sink: Some(sink),
            spellings: vec![Spelling::default(); ir.type_count() + ir.attribute_count()],
            ..Self::short(ir, limits::SPELLING_BYTES)
        }
    }

    /// A writer for a few words. It cuts a type or an attribute off after `budget` bytes.
    pub fn short(ir: &'a Ir, budget: usize) -> Self {
        Self {
            ir,
            out: Vec::new(),
            sink: None,
            flushed: 0,
            halt: None,
            spelled: Vec::new(),
            spellings: Vec::new(),
            open_structs: Vec::new(),
            regions: 0,
            depth: 0,
            deepest: 0,
            budget,
            end: 0,
        }
    }

    /// What has not gone to a sink.
    pub fn into_text(self) -> Vec<u8> {
        self.out
    }

    #[inline]
    fn flush_if_full(&mut self) {
        if self.out.len() >= CHUNK_SIZE {
            self.flush();
        }
    }

    pub fn flush(&mut self) {
        let Some(sink) = &mut self.sink else { return };
        self.flushed += self.out.len();
        if self.halt.is_none() {
            self.halt = match self.flushed {
                ..=limits::TEXT_BYTES => sink.write_all(&self.out).err().map(Halt::Io),
                _ => Some(Halt::Length),
            };
        }
        self.out.clear();
    }

    #[inline]
    pub fn ty(&mut self, ty: TypeId) -> &mut Self {
        self.spelled(ty.index(), move |writer| _ = writer.spell_type(ty))
    }

    #[inline]
    pub fn attribute(&mut self, attribute: AttributeId) -> &mut Self {
        let index = self.ir.type_count() + attribute.index();
        self.spelled(index, move |writer| _ = writer.spell_attribute(attribute))
    }

    /// Writes the spelling at `index`, which `spell` makes if it is new.
    #[inline]
    fn spelled(&mut self, index: usize, spell: impl FnOnce(&mut Self)) -> &mut Self {
        let known = self.spellings.get(index).copied().unwrap_or_default();
        if self.halt.is_some() {
            return self;
        } else if self.depth > 0 {
            return self.spell_part(index, known, spell);
        }
        let text = if known.height > 0 {
            self.reach(known.height as usize);
            known.text.range()
        } else {
            let start = self.spelled.len();
            self.end = start + self.budget;
            mem::swap(&mut self.out, &mut self.spelled);
            self.spell_part(index, known, spell);
            mem::swap(&mut self.out, &mut self.spelled);
            start..self.spelled.len()
        };
        self.out.extend_from_slice(&self.spelled[text]);
        self.flush_if_full();
        self
    }

    /// The same while `out` holds the spellings.
    #[inline(never)]
    fn spell_part(
        &mut self,
        index: usize,
        known: Spelling,
        spell: impl FnOnce(&mut Self),
    ) -> &mut Self {
        // Inside a named struct, the spelling of a type depends on which are open.
        let is_reusable = self.open_structs.is_empty();
        let (start, outer_deepest) = (self.out.len(), mem::take(&mut self.deepest));
        if is_reusable && known.height > 0 {
            self.reach(known.height as usize);
            self.out.extend_from_within(known.text.range());
        } else {
            self.reach(1);
            self.depth += 1;
            spell(self);
            self.depth -= 1;
        }
        if let Some(spelling) = self.spellings.get_mut(index).filter(|_| is_reusable) {
            let height = (self.deepest - self.depth) as u32;
            *spelling = Spelling { text: Span::new(start, self.out.len()), height };
        }
        self.deepest = self.deepest.max(outer_deepest);
        if self.out.len() > self.end {
            self.halt.get_or_insert(Halt::Spelling);
        }
        self
    }

    /// Notes that the text nests so many levels deeper here. The parser must be able to follow.
    #[inline]
    pub(super) fn reach(&mut self, levels: usize) -> &mut Self {
        self.deepest = self.deepest.max(self.depth + levels);
        if self.regions + self.depth + levels > limits::NESTING {
            self.halt.get_or_insert(Halt::Nesting);
        }
        self
    }

    #[inline(always)]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.bytes(text.as_bytes())
    }

    #[inline(always)]
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.out.extend_from_slice(bytes);
        self
    }

    #[inline]
    pub fn number(&mut self, number: impl Into<u64>) -> &mut Self {
        write_decimal(number.into(), &mut self.out);
        self
    }

    pub fn count(&mut self, count: usize) -> &mut Self {
        self.number(count as u64)
    }

    /// Starts a line, with two spaces for each level.
    #[inline]
    pub fn new_line(&mut self, levels: usize) -> &mut Self {
        self.flush_if_full();
        // A copy of a fixed size needs no call.
        let end = self.out.len() + 1 + 2 * levels;
        self.text("\n               ").out.resize(end, b' ');
        self
    }

    pub fn formatted(&mut self, arguments: fmt::Arguments) -> &mut Self {
        // Writing to a vector cannot fail.
        let _ = io::Write::write_fmt(&mut self.out, arguments);
        self
    }

    /// The items with commas between them.
    pub fn commas<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 && self.text(", ").halt.is_some() {
                break;
            }
            write(self, item);
        }
        self
    }

    pub fn string(&mut self, name: Name) -> &mut Self {
        self.text("\"");
        for byte in self.ir.names.text(name).bytes() {
            match byte {
                b'\\' => _ = self.text("\\\\"),
                b' '..=b'~' if byte != b'"' => self.out.push(byte),
                _ => _ = self.formatted(format_args!("\\{byte:02X}")),
            }
        }
        self.text("\"")
    }

    /// Text that was kept as it was written, with escapes for what could drive a terminal.
    pub fn verbatim(&mut self, spelling: Name) -> &mut Self {
        for byte in self.ir.names.text(spelling).bytes() {
            match byte {
                b' '..=b'~' | b'\t' | b'\n' | b'\r' => self.out.push(byte),
                _ => _ = self.formatted(format_args!("\\{byte:02X}")),
            }
        }
        self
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
            self.out.extend((index > 0).then_some(b'|'));
            match enumeration.name(part) {
                Some(name) => self.text(name),
                None => self.number(part),
            };
        }
        self
    }
}
