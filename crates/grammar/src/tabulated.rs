//! Tables by opcode, built at compile time.

use crate::Op;
use crate::generated::tables::{CORE, INSTRUCTIONS, OPCODE_ROWS};

/// Calls a `const fn` of an [`Op`], by way of a table of its results. All unknown opcodes must have
/// the same one.
///
/// ```
/// use spirula_grammar::{Op, tabulated};
///
/// const fn has_result(op: Op) -> bool {
///     matches!(op.info(), Some(info) if info.has_result)
/// }
/// assert!(*tabulated!(has_result(Op::Load) -> bool));
/// ```
#[macro_export]
macro_rules! tabulated {
    ($($function:ident)::+($op:expr) -> $result:ty) => {{
        static TABLE: [$result; $crate::Op::SLOTS] = {
            let mut table = [$($function)::+($crate::Op(0)); $crate::Op::SLOTS];
            let mut slot = 1;
            while slot < table.len() {
                table[slot] = $($function)::+($crate::Op::in_slot(slot));
                slot += 1;
            }
            table
        };
        &TABLE[$crate::Op::slot($op)]
    }};
}

/// Opcodes below this are their own slot. After the core's, they leap into the thousands.
const DENSE: usize = Op::PtrDiff.0 as usize + 1;
const FIRST_SPARSE_ROW: usize = OPCODE_ROWS[DENSE - 1] as usize + 1;
const UNKNOWN: usize = DENSE + CORE.instructions.1 as usize - FIRST_SPARSE_ROW;

/// What [`tabulated!`] is made of.
impl Op {
    /// The length of a table.
    pub const SLOTS: usize = UNKNOWN + 1;

    /// Its place in a table.
    #[inline]
    pub fn slot(self) -> usize {
        let opcode = usize::from(self.0);
        if opcode < DENSE {
            return opcode;
        }
        let row = OPCODE_ROWS.get(opcode).copied().unwrap_or(u16::MAX);
        (DENSE - FIRST_SPARSE_ROW + usize::from(row)).min(UNKNOWN)
    }

    /// An opcode that has this place in a table.
    pub const fn in_slot(slot: usize) -> Self {
        match slot {
            ..DENSE => Self(slot as u16),
            UNKNOWN.. => Self(u16::MAX),
            _ => Self(INSTRUCTIONS[slot - DENSE + FIRST_SPARSE_ROW].opcode),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_known_opcode_has_a_slot_of_its_own() {
        for op in (0..=u16::MAX).map(Op) {
            let found = Op::in_slot(op.slot());
            assert!(found == op || found.info().is_none() && op.info().is_none(), "{op}");
        }
    }
}
