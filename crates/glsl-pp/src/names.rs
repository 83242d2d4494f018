//! Interned text.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::FixedState;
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
    /// An open-addressed table, at most half full, whose length is a power of two.
    slots: Vec<Slot>,
}

#[derive(Debug, Clone, Copy, Default)]
struct Slot {
    hash: u32,
    name: Option<Name>,
}

impl Names {
    const FIRST_SLOTS: usize = 256;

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
        let mask = self.slots.len().wrapping_sub(1);
        let mut at = hash as usize;
        loop {
            let slot = self.slots.get(at & mask)?;
            let name = slot.name?;
            if slot.hash == hash {
                let (start, end) = self.ranges[name.index()];
                if &self.text.as_bytes()[start as usize..end as usize] == text.as_bytes() {
                    return Some(name);
                }
            }
            at += 1;
        }
    }

    #[inline(never)]
    fn insert(&mut self, text: &str, hash: u32) -> Name {
        if self.ranges.len() * 2 >= self.slots.len() {
            let larger = vec![Slot::default(); (self.slots.len() * 2).max(Self::FIRST_SLOTS)];
            let old = std::mem::replace(&mut self.slots, larger);
            old.into_iter().filter(|slot| slot.name.is_some()).for_each(|slot| self.place(slot));
        }
        let name = Name::new(self.ranges.len());
        let start = self.text.len() as u32;
        self.text.push_str(text);
        self.ranges.push((start, self.text.len() as u32));
        self.place(Slot { hash, name: Some(name) });
        name
    }

    fn place(&mut self, slot: Slot) {
        let mask = self.slots.len() - 1;
        let mut at = slot.hash as usize & mask;
        while self.slots[at].name.is_some() {
            at = (at + 1) & mask;
        }
        self.slots[at] = slot;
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
