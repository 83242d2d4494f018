//! Sets of the enumerants that most modules keep to.

use crate::OperandKind;

/// For each operand kind, a set of its values below 64. Larger values are never in it.
#[derive(Debug, Clone)]
pub struct SmallValues([u64; OperandKind::ALL.len()]);

impl SmallValues {
    /// The set without any value.
    pub const EMPTY: Self = Self([0; OperandKind::ALL.len()]);

    /// Whether the set has this value of this kind.
    #[inline(always)]
    pub fn contains(&self, kind: OperandKind, value: u32) -> bool {
        self.0[kind as usize] & bit(value) != 0
    }

    /// Whether the set has any value of this kind.
    pub const fn has_any(&self, kind: OperandKind) -> bool {
        self.0[kind as usize] != 0
    }

    /// Adds a value, if it is small.
    #[inline(always)]
    pub const fn insert(&mut self, kind: OperandKind, value: u32) {
        self.0[kind as usize] |= bit(value);
    }
}

#[inline(always)]
const fn bit(value: u32) -> u64 {
    1u64.unbounded_shl(value)
}

/// The [`SmallValues`] that a `const fn` of an operand kind and one of its enumerants accepts.
///
/// ```
/// use spirula_grammar::{Enumerant, OperandKind, SmallValues, small_values};
///
/// const fn is_universal(_: OperandKind, enumerant: &Enumerant) -> bool {
///     enumerant.availability.is_universal()
/// }
/// static UNIVERSAL: SmallValues = small_values!(is_universal);
/// assert!(UNIVERSAL.contains(OperandKind::StorageClass, 0));
/// ```
#[macro_export]
macro_rules! small_values {
    ($accepts:path) => {{
        let mut values = $crate::SmallValues::EMPTY;
        let mut kinds = $crate::OperandKind::ALL.as_slice();
        while let [kind, later_kinds @ ..] = kinds {
            let mut enumerants = kind.enumerants();
            while let [enumerant, later @ ..] = enumerants {
                if $accepts(*kind, enumerant) {
                    values.insert(*kind, enumerant.value);
                }
                enumerants = later;
            }
            kinds = later_kinds;
        }
        values
    }};
}
