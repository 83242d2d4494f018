//! A hash table of names that is built during compilation and holds a single pointer.

/// Numbered names. `SLOTS` is a power of two, and at least twice their count.
pub(super) struct NameTable<const SLOTS: usize> {
    text: &'static str,
    /// Where each name starts in `text`.
    starts: [u16; SLOTS],
    lengths: [u8; SLOTS],
    /// Open addressing. A slot holds a name's number plus one, or zero.
    slots: [u16; SLOTS],
}

impl<const SLOTS: usize> NameTable<SLOTS> {
    /// Numbers the names in `text`, where a space follows each. A raw identifier loses its `r#`.
    pub(super) const fn new(text: &'static str) -> Self {
        let mut table = Self { text, starts: [0; SLOTS], lengths: [0; SLOTS], slots: [0; SLOTS] };
        let (mut rest, mut count) = (text.as_bytes(), 0);
        while !rest.is_empty() {
            if let [b'r', b'#', name @ ..] = rest {
                rest = name;
            }
            table.starts[count] = (text.len() - rest.len()) as u16;
            let mut length = 0;
            while rest[length] != b' ' {
                length += 1;
            }
            let mut slot = hash(rest.split_at(length).0) % SLOTS;
            while table.slots[slot] != 0 {
                slot = (slot + 1) % SLOTS;
            }
            table.lengths[count] = length as u8;
            rest = rest.split_at(length + 1).1;
            count += 1;
            table.slots[slot] = count as u16;
        }
        assert!(count <= SLOTS / 2 && text.len() <= u16::MAX as usize);
        table
    }

    /// The name with this number.
    pub(super) fn name(&self, number: usize) -> &'static str {
        &self.text[self.starts[number].into()..][..self.lengths[number].into()]
    }

    /// The number of `name`.
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        let first = hash(name.as_bytes()) % SLOTS;
        (first..)
            .map_while(|slot| usize::from(self.slots[slot % SLOTS]).checked_sub(1))
            .find(|&number| self.name(number) == name)
    }
}

/// FNV-1a.
const fn hash(mut bytes: &[u8]) -> usize {
    let mut hash = 0x811c_9dc5_u32;
    while let [byte, rest @ ..] = bytes {
        hash = (hash ^ *byte as u32).wrapping_mul(0x0100_0193);
        bytes = rest;
    }
    hash as usize
}
