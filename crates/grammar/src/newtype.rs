//! The shapes of the generated newtypes.

use std::fmt;

use crate::{Enumerant, OperandKind};

/// A value or a mask of one operand kind.
pub trait Enum: Copy + Eq + fmt::Display + From<u32> + Into<u32> {
    /// The operand kind.
    const KIND: OperandKind;

    /// The grammar of this value, or of this single bit.
    #[inline]
    fn info(self) -> Option<&'static Enumerant> {
        Self::KIND.enumerant(self.into())
    }

    /// The value with this name or alias.
    fn from_name(name: &str) -> Option<Self> {
        Some(Self::KIND.enumerant_named(name)?.value.into())
    }
}

macro_rules! word_newtype {
    ($name:ident, $doc:expr) => {
        #[doc = $doc]
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl From<u32> for $name {
            #[inline]
            fn from(word: u32) -> Self {
                Self(word)
            }
        }

        impl From<$name> for u32 {
            #[inline]
            fn from(value: $name) -> u32 {
                value.0
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    };
}

macro_rules! value_enum {
    ($name:ident) => {
        word_newtype!($name, concat!("An operand of kind `", stringify!($name), "`."));

        impl crate::Enum for $name {
            const KIND: OperandKind = OperandKind::$name;
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                OperandKind::$name.write(self.0, f)
            }
        }
    };
}

macro_rules! bit_enum {
    ($name:ident) => {
        value_enum!($name);

        impl $name {
            /// Whether all bits of `other` are set.
            #[inline]
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }

            /// Whether any bit of `other` is set.
            #[inline]
            pub const fn intersects(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            /// The bits of both; `|` for constants.
            #[inline]
            pub const fn union(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl std::ops::BitOr for $name {
            type Output = Self;

            #[inline]
            fn bitor(self, other: Self) -> Self {
                self.union(other)
            }
        }

        impl std::ops::BitOrAssign for $name {
            #[inline]
            fn bitor_assign(&mut self, other: Self) {
                self.0 |= other.0;
            }
        }

        impl std::ops::BitAnd for $name {
            type Output = Self;

            #[inline]
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }
    };
}

macro_rules! extended_set {
    ($name:ident) => {
        word_newtype!($name, concat!("An instruction of [`ExtInstSet::", stringify!($name), "`]."));

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match ExtInstSet::$name.instruction(self.0) {
                    Some(info) => f.write_str(info.name()),
                    None => write!(f, "{}", self.0),
                }
            }
        }
    };
}

pub(crate) use {bit_enum, extended_set, value_enum, word_newtype};
