//! Versions of SPIR-V.

use std::fmt;

/// A version of SPIR-V.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    /// The number before the dot.
    pub major: u8,
    /// The number after the dot.
    pub minor: u8,
}

impl Version {
    /// SPIR-V 1.0.
    pub const V1_0: Self = Self { major: 1, minor: 0 };
    /// SPIR-V 1.1.
    pub const V1_1: Self = Self { major: 1, minor: 1 };
    /// SPIR-V 1.2.
    pub const V1_2: Self = Self { major: 1, minor: 2 };
    /// SPIR-V 1.3.
    pub const V1_3: Self = Self { major: 1, minor: 3 };
    /// SPIR-V 1.4.
    pub const V1_4: Self = Self { major: 1, minor: 4 };
    /// SPIR-V 1.5.
    pub const V1_5: Self = Self { major: 1, minor: 5 };
    /// SPIR-V 1.6.
    pub const V1_6: Self = Self { major: 1, minor: 6 };

    /// The newest version that the grammar describes.
    pub const LATEST: Self = Self::V1_6;

    /// The version in a module's header. The word's other two bytes are ignored.
    pub const fn from_word(word: u32) -> Self {
        let [_, major, minor, _] = word.to_be_bytes();
        Self { major, minor }
    }

    /// The version as a module's header has it.
    pub const fn word(self) -> u32 {
        u32::from_be_bytes([0, self.major, self.minor, 0])
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}
