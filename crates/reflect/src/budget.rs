//! The limit on the size of a reflection.

use std::cell::Cell;

/// How many bytes a reflection may take. Each entry point lists what it reaches, and each member
/// repeats its type's name, so a small module could ask for a huge one.
pub const MAX_SIZE: usize = 1 << 28;

/// Counts the bytes that are made, or walked to make them.
pub struct Budget {
    left: Cell<Option<usize>>,
}

impl Budget {
    pub fn new(size: usize) -> Self {
        Self { left: Cell::new(Some(size)) }
    }

    /// Whether there is room for `size` more bytes. Once there is not, there never is.
    pub fn take(&self, size: usize) -> bool {
        self.left.set(self.left.get().and_then(|left| left.checked_sub(size)));
        !self.is_spent()
    }

    pub fn is_spent(&self) -> bool {
        self.left.get().is_none()
    }
}
