//! The types, constants, strings and imports that exist only once.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use spirula_grammar::Op;

use super::{Builder, Operands, Section};
use crate::Id;

/// An index of definitions. It points into the sections, and so holds no copy of them.
#[derive(Debug, Clone, Default)]
pub(super) struct Interned {
    tables: [HashTable<Definition>; Section::COUNT],
    hasher: RandomState,
}

#[derive(Debug, Clone, Copy)]
struct Definition {
    /// Where it starts in its section.
    offset: u32,
    /// The hash of its words, plus its tag. Equal words and equal keys thus mean equal tags.
    key: u32,
}

impl Definition {
    /// The table looks at the highest bits and at the lowest.
    fn hash(&self) -> u64 {
        u64::from(self.key) << 32 | u64::from(self.key)
    }
}

impl Builder {
    /// The id of an extended instruction set, imported once.
    pub fn import(&mut self, name: &str) -> Id {
        self.intern(Section::Imports, 0, Op::ExtInstImport, None, name).0
    }

    /// The id of an `OpString`, declared once.
    pub fn string(&mut self, text: &str) -> Id {
        self.intern(Section::Sources, 0, Op::String, None, text).0
    }

    /// The id of a type, declared once.
    pub fn intern_type(&mut self, op: Op, operands: impl Operands) -> Id {
        self.intern(Section::Globals, 0, op, None, operands).0
    }

    /// The id of a constant or another global value, declared once.
    pub fn intern_constant(&mut self, op: Op, ty: Id, operands: impl Operands) -> Id {
        self.intern(Section::Globals, 0, op, Some(ty), operands).0
    }

    /// The id of a definition that exists once per `tag`, and whether it is new. A tag tells apart
    /// what differs only in decorations, such as arrays by their stride.
    pub fn intern(
        &mut self,
        section: Section,
        tag: u32,
        op: Op,
        ty: Option<Id>,
        operands: impl Operands,
    ) -> (Id, bool) {
        let code = self.section(section);
        let start = code.len();
        code.define(op, ty, Id(0), operands);
        self.intern_last(section, tag, start, 1 + usize::from(ty.is_some()))
    }

    /// Gives the last instruction of a section an id in its word `result`, or else removes it for
    /// an equal one.
    fn intern_last(
        &mut self,
        section: Section,
        tag: u32,
        start: usize,
        result: usize,
    ) -> (Id, bool) {
        let (code, Interned { tables, hasher }) =
            (&mut self.sections[section as usize], &mut self.interned);
        let (words, new) = (code.words(), &code.words()[start..]);
        let mut hash = hasher.build_hasher();
        new.iter().for_each(|&word| hash.write_u32(word));
        let key = (hash.finish() as u32).wrapping_add(tag);
        let definition = Definition { offset: start as u32, key };
        let is_equal = |known: &Definition| {
            let pairs = new.iter().zip(&words[known.offset as usize..]);
            known.key == key && pairs.enumerate().all(|(at, (a, b))| a == b || at == result)
        };
        match tables[section as usize].entry(definition.hash(), is_equal, Definition::hash) {
            Entry::Occupied(known) => {
                let id = Id(words[known.get().offset as usize + result]);
                code.truncate(start);
                (id, false)
            }
            Entry::Vacant(room) => {
                room.insert(definition);
                code.set(start + result, self.bound);
                (self.id(), true)
            }
        }
    }
}
