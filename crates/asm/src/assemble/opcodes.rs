//! The opcodes that a text has used. It uses few, and each of them often.

use hashbrown::HashTable;
use spirula_base::scan;
use spirula_spirv::grammar::{Instruction, Op, Operand};

/// An opcode, with what reading its instruction needs.
#[derive(Clone, Copy)]
pub struct Opcode<'t> {
    /// As it is written.
    pub name: &'t str,
    pub info: &'static Instruction,
    pub operands: &'static [Operand],
}

impl<'t> Opcode<'t> {
    pub fn new(name: &'t str, info: &'static Instruction) -> Self {
        // An extended instruction's own grammar replaces what the core grammar has after it.
        let is_extended = matches!(Op(info.opcode), Op::ExtInst | Op::ExtInstWithForwardRefsKHR);
        let operands = &info.operands()[..info.operands().len() - usize::from(is_extended)];
        Self { name, info, operands }
    }
}

/// A name of up to 31 bytes, filled up with zeros. Unlike a slice, it compares without a call.
type Key = [u64; 4];

#[derive(Default)]
pub struct KnownOpcodes<'t>(HashTable<(Key, Opcode<'t>)>);

impl<'t> KnownOpcodes<'t> {
    /// The opcode that `text` has before its first blank or control character.
    #[inline(always)]
    pub fn at_start_of(&self, text: &[u8]) -> Option<&Opcode<'t>> {
        let key = key_at_start_of(text)?;
        Some(&self.0.find(hash(&key), |known| known.0 == key)?.1)
    }

    /// Notes the opcode that `text` starts with.
    pub fn insert(&mut self, text: &[u8], opcode: Opcode<'t>) {
        let is_whole = text.get(opcode.name.len()).is_some_and(u8::is_ascii_whitespace);
        if let Some(key) = key_at_start_of(text).filter(|_| is_whole) {
            let entry = self.0.entry(hash(&key), |known| known.0 == key, |known| hash(&known.0));
            entry.or_insert((key, opcode));
        }
    }
}

#[inline(always)]
fn key_at_start_of(text: &[u8]) -> Option<Key> {
    let mut key = Key::default();
    for (word, &bytes) in key.iter_mut().zip(text.first_chunk::<32>()?.as_chunks().0) {
        *word = u64::from_le_bytes(bytes);
        let blanks = scan::below(*word, b' ' + 1);
        if blanks != 0 {
            *word &= (blanks ^ (blanks - 1)) >> 8;
            return Some(key);
        }
    }
    None
}

/// Only the grammar's names get into the table, so the hash needs no seed.
#[inline(always)]
fn hash(key: &Key) -> u64 {
    let product = (key[0] ^ key[1].rotate_left(7) ^ key[2]).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}
