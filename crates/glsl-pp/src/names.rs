//! Interned text.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use spirula_base::index_type;

index_type! {
    /// An interned text. Names are dense, so a vector can serve as a table of them.
    pub struct Name;
}

/// A set of texts, each with a [`Name`].
#[derive(Debug, Clone, Default)]
pub struct Names {
    text: String,
    /// Where each name starts and ends in `text`.
    ranges: Vec<(u32, u32)>,
    /// Each name with its hash, so that the table grows without reading the text.
    table: HashTable<(Name, u32)>,
}

impl Names {
    /// The name of `text`, new if need be.
    #[inline]
    pub fn intern(&mut self, text: &str) -> Name {
        let hash = hash(text);
        self.probe(text, hash).unwrap_or_else(|| self.insert(text, hash))
    }

    /// The name of `text`, if it has one.
    pub fn find(&self, text: &str) -> Option<Name> {
        self.probe(text, hash(text))
    }

    /// The text of `name`.
    #[inline]
    pub fn text(&self, name: Name) -> &str {
        let (start, end) = self.ranges[name.index()];
        &self.text[start as usize..end as usize]
    }

    /// How many names there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.ranges.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty()
    }

    /// All names with their texts, in the order of their indices.
    pub fn iter(&self) -> impl Iterator<Item = (Name, &str)> {
        (0..self.len()).map(Name::new).map(|name| (name, self.text(name)))
    }

    #[inline]
    fn probe(&self, text: &str, hash: u32) -> Option<Name> {
        let is_same = |&(name, known): &(Name, u32)| {
            let (start, end) = self.ranges[name.index()];
            known == hash && &self.text.as_bytes()[start as usize..end as usize] == text.as_bytes()
        };
        self.table.find(widen(hash), is_same).map(|&(name, _)| name)
    }

    #[inline(never)]
    fn insert(&mut self, text: &str, hash: u32) -> Name {
        const FIRST_CAPACITY: usize = 200;
        let rehash = |&(_, hash): &(Name, u32)| widen(hash);
        if self.table.len() == self.table.capacity() {
            // Growing is much of the cost, and the entries are small.
            self.table.reserve((3 * self.table.len()).max(FIRST_CAPACITY), rehash);
        }
        let name = Name::new(self.ranges.len());
        let start = self.text.len() as u32;
        self.text.push_str(text);
        self.ranges.push((start, self.text.len() as u32));
        self.table.insert_unique(widen(hash), (name, hash), rehash);
        name
    }
}

impl std::ops::Index<Name> for Names {
    type Output = str;

    #[inline]
    fn index(&self, name: Name) -> &str {
        self.text(name)
    }
}

#[inline]
fn hash(text: &str) -> u32 {
    let mut hasher = FixedState::default().build_hasher();
    hasher.write(text.as_bytes());
    (hasher.finish() >> 32) as u32
}

/// The table looks at both ends of a hash.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
