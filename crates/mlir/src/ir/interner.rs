//! Arenas that hold each distinct item once.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use spirula_base::{Idx, IndexVec};

pub struct Interner<I, T> {
    pub items: IndexVec<I, T>,
    known: HashTable<I>,
    hasher: RandomState,
}

impl<I: Idx, T> Default for Interner<I, T> {
    fn default() -> Self {
        Self { items: IndexVec::new(), known: HashTable::new(), hasher: RandomState::default() }
    }
}

impl<I: Idx, T: Eq + Hash> Interner<I, T> {
    /// The index of the item that equals `key`.
    #[inline]
    pub fn find<Key: Eq + Hash + ?Sized>(&self, key: &Key) -> Option<I>
    where
        T: Borrow<Key>,
    {
        let is_key = |&index: &I| self.items[index].borrow() == key;
        self.known.find(self.hasher.hash_one(key), is_key).copied()
    }

    #[inline]
    pub fn intern(&mut self, item: T) -> I {
        self.find(&item).unwrap_or_else(|| self.add(item))
    }

    /// Adds an item that is not there yet.
    pub fn add(&mut self, item: T) -> I {
        let index = self.items.push(item);
        let hash = |&index: &I| self.hasher.hash_one(&self.items[index]);
        self.known.insert_unique(hash(&index), index, hash);
        index
    }
}
