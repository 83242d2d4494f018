//! The names of ids, and what the assembler must remember about each.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use spirula_base::number::IntegerFormat;
use spirula_base::{IndexVec, Span, index_type};
use spirula_spirv::grammar::ExtInstSet;
use spirula_spirv::{Id, NumberType};

use super::lexer::{Lexer, Name};

index_type! {
    /// A distinct name of an id.
    pub struct Symbol;
}

/// What a symbol was defined as, as far as later encoding depends on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Number(NumberType),
    OtherType,
    /// An import. One without a set is non-semantic.
    Import(Option<ExtInstSet>),
    /// Its definition has an error.
    Broken,
}

/// A name in one word: a short one as [`Name::packed`], and a long one as its place in the text.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Key(u64);

impl Key {
    /// The highest bit, which no character of a name has.
    const LONG: u64 = 1 << 63;

    #[inline]
    fn of(Name { span, packed }: Name) -> Self {
        Self(match packed {
            0 => Self::LONG | u64::from(span.end) << 32 | u64::from(span.start),
            _ => packed,
        })
    }

    /// A long name, with its `%`.
    #[inline]
    fn long(self, text: &str) -> Option<&[u8]> {
        let span = Span { start: self.0 as u32, end: (self.0 << 1 >> 33) as u32 };
        (self.0 & Self::LONG != 0).then(|| &text.as_bytes()[span.range()])
    }
}

struct Entry {
    key: Key,
    id: Id,
    /// The type of a value.
    type_symbol: Option<Symbol>,
}

pub struct Symbols<'t> {
    text: &'t str,
    entries: IndexVec<Symbol, Entry>,
    by_name: HashTable<Symbol>,
    hasher: RandomState,
    /// Whether each symbol means [`Meaning::OtherType`], which many do, and the other meanings.
    other_types: Vec<bool>,
    meanings: foldhash::HashMap<Symbol, Meaning>,
    /// With numeric ids preserved: those that the text has and `last_id` has not passed, falling.
    reserved: Option<Vec<u32>>,
    last_id: u32,
}

impl<'t> Symbols<'t> {
    pub fn new(text: &'t str, preserve_numeric_ids: bool) -> Self {
        // Each definition has an `=`, and few take less than a dozen bytes.
        let definitions = memchr::memchr_iter(b'=', text.as_bytes()).count().min(text.len() / 12);
        Self {
            text,
            entries: Vec::with_capacity(definitions).into(),
            by_name: HashTable::with_capacity(definitions),
            hasher: RandomState::default(),
            other_types: Vec::new(),
            meanings: foldhash::HashMap::default(),
            reserved: preserve_numeric_ids.then(|| numeric_ids(text)),
            last_id: 0,
        }
    }

    #[inline(always)]
    pub fn intern(&mut self, name: Name) -> Symbol {
        if name.packed == 0 {
            return self.intern_long(name);
        }
        let key = Key(name.packed);
        let hash = short_hash(&self.hasher, key);
        match self.by_name.find(hash, |&symbol| self.entries[symbol].key == key) {
            Some(&symbol) => symbol,
            None => self.add(name, hash),
        }
    }

    #[inline(never)]
    fn intern_long(&mut self, name: Name) -> Symbol {
        let text = &self.text.as_bytes()[name.span.range()];
        let hash = long_hash(&self.hasher, text);
        let is_name = |&symbol: &Symbol| self.entries[symbol].key.long(self.text) == Some(text);
        match self.by_name.find(hash, is_name) {
            Some(&symbol) => symbol,
            None => self.add(name, hash),
        }
    }

    #[inline(never)]
    fn add(&mut self, name: Name, hash: u64) -> Symbol {
        let id = match &mut self.reserved {
            None => next_id(&mut self.last_id, &mut Vec::new()),
            Some(reserved) => numeric_id(&self.text[name.span.range()])
                .unwrap_or_else(|| next_id(&mut self.last_id, reserved)),
        };
        let symbol = self.entries.push(Entry { key: Key::of(name), id: Id(id), type_symbol: None });
        self.by_name.insert_unique(hash, symbol, |&symbol| {
            let key = self.entries[symbol].key;
            match key.long(self.text) {
                Some(text) => long_hash(&self.hasher, text),
                None => short_hash(&self.hasher, key),
            }
        });
        symbol
    }

    #[inline]
    pub fn id(&self, symbol: Symbol) -> Id {
        self.entries[symbol].id
    }

    /// One more than the highest id.
    pub fn bound(&self) -> u32 {
        let highest = match self.reserved {
            Some(_) => self.entries.iter().map(|entry| entry.id.0).max().unwrap_or(0),
            None => self.last_id,
        };
        highest.saturating_add(1)
    }

    /// The name, with its `%`.
    pub fn name(&self, symbol: Symbol) -> String {
        let key = self.entries[symbol].key;
        let short = std::iter::once(b'%').chain(key.0.to_le_bytes()).filter(|&byte| byte != 0);
        let bytes = key.long(self.text).map_or_else(|| short.collect(), <[u8]>::to_vec);
        bytes.into_iter().map(char::from).collect()
    }

    pub fn all(&self) -> impl Iterator<Item = Symbol> + use<> {
        self.entries.indices()
    }

    pub fn type_of(&self, value: Symbol) -> Option<Symbol> {
        self.entries[value].type_symbol
    }

    #[inline]
    pub fn set_type(&mut self, value: Symbol, type_symbol: Symbol) {
        self.entries[value].type_symbol = Some(type_symbol);
    }

    pub fn meaning(&self, symbol: Symbol) -> Option<Meaning> {
        match self.other_types.get(symbol.index()) {
            Some(true) => Some(Meaning::OtherType),
            _ => self.meanings.get(&symbol).copied(),
        }
    }

    /// Gives a symbol a meaning unless it has one, and tells whether it was free to take it.
    pub fn define(&mut self, symbol: Symbol, meaning: Meaning) -> bool {
        match (self.meaning(symbol), meaning) {
            (Some(earlier), _) => return earlier == Meaning::Broken,
            (None, Meaning::OtherType) => {
                self.other_types.resize(self.entries.len(), false);
                self.other_types[symbol.index()] = true;
            }
            (None, _) => drop(self.meanings.insert(symbol, meaning)),
        }
        true
    }
}

#[inline(always)]
fn short_hash(hasher: &RandomState, key: Key) -> u64 {
    beside(hasher.hash_one(key.0 << 8), (key.0 >> 56) as u8)
}

#[inline(always)]
fn long_hash(hasher: &RandomState, name: &[u8]) -> u64 {
    let Some((&last, stem)) = name.split_last() else { return 0 };
    let mut hasher = hasher.build_hasher();
    hasher.write(stem);
    beside(hasher.finish(), last)
}

/// Names that differ only in their last character get neighbouring buckets. Generated names count
/// up, so this saves most cache misses.
#[inline(always)]
fn beside(stem_hash: u64, last: u8) -> u64 {
    stem_hash.wrapping_add(u64::from(last) << 57 | u64::from(last))
}

/// Counts on from `last`, past those that are `reserved`.
#[inline]
fn next_id(last: &mut u32, reserved: &mut Vec<u32>) -> u32 {
    *last += 1;
    while let Some(passed) = reserved.pop_if(|id| *id <= *last) {
        *last = (*last).max(passed + 1);
    }
    *last
}

fn numeric_id(token: &str) -> Option<u32> {
    IntegerFormat::U32.parse(token.strip_prefix('%')?).ok().map(|id| id as u32)
}

fn numeric_ids(text: &str) -> Vec<u32> {
    let (mut lexer, mut ids) = (Lexer::new(text, 0), Vec::new());
    while !lexer.is_at_end() {
        ids.extend(numeric_id(lexer.take().text));
    }
    ids.sort_unstable_by(|a, b| b.cmp(a));
    ids
}
