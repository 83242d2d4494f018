//! Sets of decorations, and lists of them that know their set.

use std::ops::{BitOr, BitOrAssign};

use spirula_grammar::Decoration;

use crate::facts::Applied;

/// A set of decorations. It can hold the core ones, and the later ones that rules ask about.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Marks(u64);

impl Marks {
    pub const BLOCKS: Self = Self::of(&[Decoration::Block, Decoration::BufferBlock]);
    pub const ARRAY_STRIDES: Self =
        Self::of(&[Decoration::ArrayStride, Decoration::ArrayStrideIdEXT]);

    /// The set of one decoration, or the empty set if it has no bit.
    #[inline]
    pub const fn one(kind: Decoration) -> Self {
        Self(match kind {
            Decoration(core @ 0..48) => 1 << core,
            Decoration::ArrayStrideIdEXT => 1 << 48,
            Decoration::OffsetIdEXT => 1 << 49,
            Decoration::PerPrimitiveEXT => 1 << 50,
            Decoration::PerVertexKHR => 1 << 51,
            Decoration::PerViewNV => 1 << 52,
            Decoration::ViewportRelativeNV => 1 << 53,
            Decoration::RestrictPointer => 1 << 54,
            Decoration::AliasedPointer => 1 << 55,
            Decoration::ExplicitInterpAMD => 1 << 56,
            _ => 0,
        })
    }

    pub const fn of(kinds: &[Decoration]) -> Self {
        match kinds {
            [] => Self(0),
            [first, rest @ ..] => Self(Self::one(*first).0 | Self::of(rest).0),
        }
    }

    #[inline]
    pub fn has(self, kind: Decoration) -> bool {
        self.any(Self::one(kind))
    }

    #[inline]
    pub fn any(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    pub fn within(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl BitOr for Marks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Marks {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// The decorations of one id, or of one member.
#[derive(Debug, Clone, Copy, Default)]
pub struct Decorated<'c> {
    pub list: &'c [Applied],
    pub marks: Marks,
}

impl<'c> Decorated<'c> {
    #[inline]
    pub fn new(list: &'c [Applied]) -> Self {
        let marks = list.iter().fold(Marks::default(), |marks, it| marks | Marks::one(it.kind));
        Self { list, marks }
    }

    #[inline]
    pub fn has(&self, kind: Decoration) -> bool {
        self.marks.has(kind)
    }

    /// The first decoration that is one of these.
    #[inline]
    pub fn first_of(&self, kinds: Marks) -> Option<&'c Applied> {
        self.marks.any(kinds).then(|| self.list.iter().find(|it| kinds.has(it.kind)))?
    }

    #[inline]
    pub fn get(&self, kind: Decoration) -> Option<&'c Applied> {
        self.first_of(Marks::one(kind))
    }

    #[inline]
    pub fn value(&self, kind: Decoration) -> Option<u32> {
        self.get(kind).map(|applied| applied.value)
    }
}
