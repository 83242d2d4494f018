//! From an operand kind and a value to its enumerant, by a hash table that is built at compile time.

use crate::generated::tables::{ENUMERANTS, KINDS};
use crate::pool::Run;
use crate::{Enumerant, OperandKind};

const SIZE: usize = (3 * ENUMERANTS.len()).next_power_of_two();
const FREE: u16 = u16::MAX;

/// The row of each enumerant, in the first free slot from its home on.
static ROWS: [u16; SIZE] = {
    let (mut rows, mut kind) = ([FREE; SIZE], 0);
    while kind < KINDS.len() {
        let Run(start, count) = KINDS[kind].enumerants;
        let mut row = start;
        while row < start + count {
            let mut slot = home(kind, ENUMERANTS[row as usize].value);
            while rows[slot] != FREE {
                slot = (slot + 1) % SIZE;
            }
            rows[slot] = row;
            row += 1;
        }
        kind += 1;
    }
    rows
};

#[inline]
const fn home(kind: usize, value: u32) -> usize {
    let key = (value as u64) << 8 | kind as u64;
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SIZE.ilog2())) as usize
}

#[inline]
pub fn find(kind: OperandKind, value: u32) -> Option<&'static Enumerant> {
    let Run(start, count) = KINDS[kind as usize].enumerants;
    let mut slot = home(kind as usize, value);
    loop {
        let row = ROWS[slot];
        let enumerant = ENUMERANTS.get(usize::from(row))?;
        if enumerant.value == value && row.wrapping_sub(start) < count {
            return Some(enumerant);
        }
        slot = (slot + 1) % SIZE;
    }
}
