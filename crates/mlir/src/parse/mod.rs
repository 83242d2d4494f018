//! The parser: recursive descent over the text, straight into the arena.
//!
//! An operation with an error is left out, and [`recovery`] finds the next one. The result is
//! whole enough for the verifier.

mod attributes;
mod by_hand;
mod dialect_attributes;
mod dialect_types;
mod errors;
mod form;
mod literals;
mod operations;
mod recovery;
mod scanner;
mod scopes;
mod types;

use std::ops::Range;

use foldhash::{HashMap, HashSet};
pub use scanner::is_bare_word;
use spirula_base::Span;

use crate::dialect::{self, Kind, Role};
use crate::findings::Findings;
use crate::ir::{AttributeId, Draft, Ir, Name, OperationId, TypeId};
use crate::{limits, rules};

/// A text of mostly shorter lines is not taken to have an operation on each.
const SHORTEST_USUAL_LINE: usize = 24;

/// What cannot be read on, after an error that is recorded.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stop {
    Operation,
    Text,
}

type Parsed<T = ()> = Result<T, Stop>;

struct Parser<'a> {
    /// The text up to the end of the part that is read.
    text: &'a str,
    start: usize,
    at: usize,
    previous_end: usize,
    depth: usize,
    ir: Ir,
    findings: &'a mut Findings,
    scopes: scopes::Scopes<'a>,
    /// The operations that were met so far.
    kinds: HashMap<&'a [u8], Kind>,
    /// The roles of the operations whose regions are open.
    parents: Vec<Role>,
    type_aliases: HashMap<&'a str, TypeId>,
    attribute_aliases: HashMap<&'a str, AttributeId>,
    /// Types and constants by their exact text, because the same ones come again and again.
    spelled_types: HashMap<&'a [u8], TypeId>,
    spelled_constants: HashMap<&'a [u8], (AttributeId, TypeId)>,
    /// The values, blocks and aliases in the text that was skipped after errors.
    lost_names: HashSet<&'a str>,
    /// The named structs whose bodies are being read.
    open_structs: Vec<Name>,
    /// The names that were reported to stand for two structs.
    ambiguous_structs: HashSet<Name>,
    /// Where our own spelling is first used, and whether a module has stated its version.
    first_own_use: Option<Span>,
    has_own_version: bool,
    /// The buffers of finished regions, for the next ones.
    spare_forms: Vec<form::Form>,
}

/// A text that was read.
pub struct Document {
    pub ir: Ir,
    /// The `builtin.module` that holds everything.
    pub root: OperationId,
    /// Where it first uses our own spelling.
    pub first_own_use: Option<Span>,
}

/// Reads a part of `text`. There is no document if an error keeps its end from being found.
pub fn parse(text: &str, part: Range<usize>, findings: &mut Findings) -> Option<Document> {
    let mut parser = Parser {
        text: &text[..part.end],
        start: part.start,
        at: part.start,
        previous_end: part.start,
        depth: 0,
        ir: Ir::new(),
        findings,
        scopes: scopes::Scopes::default(),
        kinds: HashMap::default(),
        parents: Vec::new(),
        type_aliases: HashMap::default(),
        attribute_aliases: HashMap::default(),
        spelled_types: HashMap::default(),
        spelled_constants: HashMap::default(),
        lost_names: HashSet::default(),
        open_structs: Vec::new(),
        ambiguous_structs: HashSet::default(),
        first_own_use: None,
        has_own_version: false,
        spare_forms: Vec::new(),
    };
    let root = parser.document().ok()?;
    Some(Document { ir: parser.ir, root, first_own_use: parser.first_own_use })
}

impl<'a> Parser<'a> {
    fn document(&mut self) -> Parsed<OperationId> {
        if self.text.len() > limits::TEXT_BYTES {
            let message = format!("the text is longer than {} GiB", limits::TEXT_BYTES >> 30);
            return Err(self.give_up(Span::default(), rules::LIMIT, message));
        }
        let lines = memchr::memchr_iter(b'\n', &self.text.as_bytes()[self.start..]).count();
        self.ir.reserve(lines.min((self.text.len() - self.start) / SHORTEST_USUAL_LINE));
        self.advance_to(self.start);
        let region = self.ir.new_region();
        let block = self.ir.append_block(region);
        self.open_scope(region);
        let mut form = form::Form::default();
        while !self.at_end() {
            let start = self.at;
            let outcome = match self.peek() {
                b'!' | b'#' => self.alias_definition(),
                b'}' | b'^' => return Err(self.unbalanced("an operation")),
                _ => self.operation(block, &mut form),
            };
            outcome.or_else(|stop| self.recover(stop, start, region))?;
        }
        self.close_scope(true);
        if let Some(span) = self.first_own_use.filter(|_| !self.has_own_version) {
            let message = format!(
                "MLIR 22 has no such spelling; spirula's own needs the module attribute \
                 `spirula.version = {} : i32`",
                dialect::OWN_VERSION
            );
            self.error(span, rules::OWN_SPELLING, message);
        }
        match self.ir[block].operations[..] {
            [only] if self.ir[only].role() == Role::BuiltinModule => Ok(only),
            _ => {
                let span = Span::new(self.start, self.start);
                let kind = self.kind("builtin.module", span)?;
                let mut draft = Draft { region: Some(region), ..Draft::default() };
                Ok(self.ir.create(kind, span, &mut draft))
            }
        }
    }

    /// `!name = type` or `#name = attribute`.
    fn alias_definition(&mut self) -> Parsed {
        let (start, mark) = (self.at, self.peek());
        let name = self.marked_name(mark, "the name of an alias")?;
        let span = self.span_from(start);
        if name.contains('.') {
            return Err(self.stop(span, rules::SYNTAX, "the name of an alias cannot have a dot"));
        }
        self.expect(b'=')?;
        let is_new = if mark == b'!' {
            let ty = self.ty()?;
            self.type_aliases.insert(name, ty).is_none()
        } else {
            let attribute = self.attribute()?;
            self.attribute_aliases.insert(name, attribute).is_none()
        };
        if !is_new {
            self.error(span, rules::DEFINITION, format!("the alias `{name}` is defined twice"));
        }
        Ok(())
    }

    /// Goes one level deeper into regions, types or attributes.
    fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth >= limits::NESTING {
            let message = format!("this is nested more than {} deep", limits::NESTING);
            return Err(self.give_up(Span::new(self.at, self.at + 1), rules::LIMIT, message));
        }
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        result
    }

    /// Notes that the last tokens are in our own spelling.
    fn own_spelling(&mut self, span: Span) {
        self.first_own_use.get_or_insert(span);
    }

    fn show(&self, ty: TypeId) -> String {
        crate::print::show_type(&self.ir, ty)
    }
}
