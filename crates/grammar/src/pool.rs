//! References into the tables, as positions rather than pointers.

use crate::Category;
use crate::generated::tables::{NAMES, TEXT};

/// A string in the text pool: start and length.
#[derive(Debug, Clone, Copy)]
pub struct Text(pub u32, pub u8);

impl Text {
    #[inline]
    pub fn get(self) -> &'static str {
        &TEXT[self.0 as usize..][..self.1 as usize]
    }
}

/// Consecutive rows of a table: start and length.
#[derive(Debug, Clone, Copy)]
pub struct Run(pub u16, pub u16);

impl Run {
    #[inline]
    pub const fn of<T>(self, table: &'static [T]) -> &'static [T] {
        table.split_at(self.0 as usize).1.split_at(self.1 as usize).0
    }
}

/// An instruction set. Its instructions are in order of opcode.
pub struct SetRow {
    pub instructions: Run,
    pub names: Run,
}

/// An operand kind. Its enumerants are in order of value.
pub struct KindRow {
    pub name: Text,
    pub category: Category,
    pub enumerants: Run,
    pub names: Run,
}

/// The position that a run of names gives to `name`. Names are ordered by length first, so that
/// most steps of the search read no text.
pub fn find_name(names: Run, name: &str) -> Option<usize> {
    let names = names.of(&NAMES);
    let found = names.binary_search_by(|&(Text(start, len), _)| {
        let bytes = || &TEXT.as_bytes()[start as usize..][..len as usize];
        usize::from(len).cmp(&name.len()).then_with(|| bytes().cmp(name.as_bytes()))
    });
    Some(names[found.ok()?].1.into())
}
