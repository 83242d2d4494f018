//! The bound on work that can grow faster than the module.
//!
//! Most checks take time in proportion to their own instruction. Some also go through a struct's
//! members, an id's decorations or the entry points, and a small module can make them do so again
//! and again. Those count their steps here.

use std::cell::Cell;

pub struct Meter {
    taken: Cell<u64>,
    pub limit: u64,
}

impl Meter {
    /// The steps that it counts to hash or to store something.
    pub const ENTRY: usize = 16;
    /// The steps that it counts to word a finding, apart from its length.
    pub const FINDING: usize = 128;

    /// The meter for a module of so many words.
    pub fn new(words: usize) -> Self {
        Self { taken: Cell::new(0), limit: (1 << 27) + 16 * words as u64 }
    }

    /// Counts steps. The run ends at the next [`has_room`](super::Context::has_room) past the limit.
    #[inline]
    pub fn count(&self, steps: usize) {
        self.taken.set(self.taken.get() + steps as u64);
    }

    /// Counts a step for each item that is taken.
    pub fn each<T>(&self, items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        items.into_iter().inspect(|_| self.count(1))
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.taken.get() > self.limit
    }
}
