//! The names of ids, and what the assembler must remember about each.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use spirula_base::number::IntegerFormat;
use spirula_base::{IndexVec, Span, index_type};
use spirula_spirv::grammar::ExtInstSet;
use spirula_spirv::{Id, NumberType};

use super::lexer::{Lexer, Token};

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

const IS_NAME_BYTE: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0u8);
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    table
};

struct Entry {
    /// The name in the text, with its `%`.
    name: Span,
    /// The name's [`tail`], which tells most names apart without a look at the text.
    tail: u64,
    id: Id,
    /// The type of a value.
    type_symbol: Option<Symbol>,
}

pub struct Symbols<'t> {
    text: &'t str,
    entries: IndexVec<Symbol, Entry>,
    /// The symbols whose names are small decimal numbers, which need no hashing.
    by_number: Vec<Option<Symbol>>,
    by_name: HashTable<Symbol>,
    hasher: RandomState,
    meanings: foldhash::HashMap<Symbol, Meaning>,
    /// With numeric ids preserved: those that the text has and `last_id` has not passed, falling.
    reserved: Option<Vec<u32>>,
    last_id: u32,
    pub bound: u32,
}

impl<'t> Symbols<'t> {
    pub fn new(text: &'t str, preserve_numeric_ids: bool) -> Self {
        let definitions = memchr::memchr_iter(b'=', text.as_bytes()).count();
        Self {
            text,
            entries: Vec::with_capacity(definitions.min(text.len() / 12)).into(),
            by_number: Vec::new(),
            by_name: HashTable::new(),
            hasher: RandomState::default(),
            meanings: foldhash::HashMap::default(),
            reserved: preserve_numeric_ids.then(|| numeric_ids(text)),
            last_id: 0,
            bound: 1,
        }
    }

    /// The symbol that a token such as `%name` stands for, if it is well formed.
    #[inline(always)]
    pub fn intern(&mut self, token: Token) -> Option<Symbol> {
        let name = token.text.as_bytes();
        if let Some(number) = small_number(name).filter(|&number| number <= self.text.len() / 4) {
            if number >= self.by_number.len() {
                self.by_number.resize(number + 1, None);
            }
            let symbol = self.by_number[number].or_else(|| self.add(token));
            self.by_number[number] = symbol;
            return symbol;
        }
        let (hash, tail) = (self.hash(name), tail(name));
        let is_name = |&symbol: &Symbol| {
            let entry = &self.entries[symbol];
            let known = || &self.text.as_bytes()[entry.name.range()];
            entry.tail == tail
                && entry.name.range().len() == name.len()
                && (name.len() <= 8 || known() == name)
        };
        match self.by_name.find(hash, is_name) {
            Some(&symbol) => Some(symbol),
            None => self.add_name(token, hash),
        }
    }

    /// Names that differ only in their last character get neighbouring buckets. Generated names
    /// count up, so this saves most cache misses.
    #[inline(always)]
    fn hash(&self, name: &[u8]) -> u64 {
        let (&last, stem) = name.split_last().unwrap_or((&0, name));
        let mut hasher = self.hasher.build_hasher();
        if name.len() <= 8 {
            hasher.write_u64(tail(name) << 8)
        } else {
            hasher.write(stem)
        }
        hasher.finish().wrapping_add(u64::from(last) << 57 | u64::from(last))
    }

    fn add_name(&mut self, token: Token, hash: u64) -> Option<Symbol> {
        let symbol = self.add(token)?;
        let mut by_name = std::mem::take(&mut self.by_name);
        let rehash = |&symbol: &Symbol| self.hash(self.name(symbol).as_bytes());
        if by_name.is_empty() {
            by_name.reserve(self.entries.capacity(), rehash);
        }
        by_name.insert_unique(hash, symbol, rehash);
        self.by_name = by_name;
        Some(symbol)
    }

    fn add(&mut self, token: Token) -> Option<Symbol> {
        let name = token.text.strip_prefix('%').filter(|name| !name.is_empty())?;
        name.bytes().all(|byte| IS_NAME_BYTE[usize::from(byte)]).then_some(())?;
        let preserved = self.reserved.as_ref().and_then(|_| numeric_id(token));
        let id = preserved.unwrap_or_else(|| self.next_free_id());
        self.bound = self.bound.max(id.saturating_add(1));
        Some(self.entries.push(Entry {
            name: token.span(),
            tail: tail(token.text.as_bytes()),
            id: Id(id),
            type_symbol: None,
        }))
    }

    fn next_free_id(&mut self) -> u32 {
        self.last_id += 1;
        while let Some(reserved) = &mut self.reserved
            && let Some(passed) = reserved.pop_if(|id| *id <= self.last_id)
        {
            self.last_id = self.last_id.max(passed + 1);
        }
        self.last_id
    }

    #[inline]
    pub fn id(&self, symbol: Symbol) -> Id {
        self.entries[symbol].id
    }

    /// The name, with its `%`.
    pub fn name(&self, symbol: Symbol) -> &'t str {
        &self.text[self.entries[symbol].name.range()]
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
        self.meanings.get(&symbol).copied()
    }

    /// Gives a symbol a meaning unless it has one, and tells whether it was free to take it.
    pub fn define(&mut self, symbol: Symbol, meaning: Meaning) -> bool {
        let earlier = self.meaning(symbol);
        self.meanings.entry(symbol).or_insert(meaning);
        earlier.is_none_or(|earlier| earlier == Meaning::Broken)
    }
}

/// The last eight bytes of a name, with the very last in the highest place.
#[inline(always)]
fn tail(name: &[u8]) -> u64 {
    let half = |bytes: &[u8; 4]| u64::from(u32::from_le_bytes(*bytes));
    match (name.last_chunk(), name.first_chunk(), name.last_chunk()) {
        (Some(&tail), ..) => u64::from_le_bytes(tail),
        (_, Some(first), Some(last)) => half(last) << 32 | half(first) << (64 - 8 * name.len()),
        _ => name.iter().fold(0, |tail, &byte| tail >> 8 | u64::from(byte) << 56),
    }
}

/// The number in `%123`, if it has at most nine digits and no leading zero.
#[inline]
fn small_number(name: &[u8]) -> Option<usize> {
    let ([b'%', b'1'..=b'9', ..], ..=10) = (name, name.len()) else { return None };
    name[1..].iter().try_fold(0, |number, &digit| {
        digit.is_ascii_digit().then(|| number * 10 + usize::from(digit - b'0'))
    })
}

fn numeric_id(token: Token) -> Option<u32> {
    IntegerFormat::U32.parse(token.text.strip_prefix('%')?).ok().map(|id| id as u32)
}

fn numeric_ids(text: &str) -> Vec<u32> {
    let (mut lexer, mut ids) = (Lexer::new(text, 0), Vec::new());
    while !lexer.is_at_end() {
        ids.extend(numeric_id(lexer.take()));
    }
    ids.sort_unstable_by(|a, b| b.cmp(a));
    ids
}
