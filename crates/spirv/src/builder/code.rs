//! A list of encoded instructions.

use spirula_grammar::{Op, OperandKind};

use super::Operands;
use crate::Id;

/// What a word of an instruction stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The header, a number, or part of a string.
    Literal,
    /// The id of the result's type.
    ResultType,
    /// The id that the instruction defines.
    Result,
    /// An id that the instruction uses.
    Id,
    /// An enumerant, or a mask of them.
    Enumerant(OperandKind),
}

/// Encoded instructions, with the role of each word.
#[derive(Debug, Clone, Default)]
pub struct Code {
    words: Vec<u32>,
    roles: Vec<Role>,
    too_long: Option<Op>,
}

/// One instruction of a [`Code`].
#[derive(Debug, Clone, Copy)]
pub struct Emitted<'a> {
    /// Where it starts in its code.
    pub offset: usize,
    /// All of its words, the header too.
    pub words: &'a [u32],
    /// The role of each word.
    pub roles: &'a [Role],
}

impl<'a> Emitted<'a> {
    /// The opcode.
    #[inline]
    pub fn op(self) -> Op {
        Op(self.words[0] as u16)
    }

    /// The type of the result.
    #[inline]
    pub fn result_type(self) -> Option<Id> {
        (self.roles.get(1) == Some(&Role::ResultType)).then(|| Id(self.words[1]))
    }

    /// The id that it defines.
    #[inline]
    pub fn result(self) -> Option<Id> {
        self.tagged().take(3).find(|&(_, role)| role == Role::Result).map(|(word, _)| Id(word))
    }

    /// The ids that it uses, its result type first.
    #[inline]
    pub fn uses(self) -> impl Iterator<Item = Id> + 'a {
        let is_use = |&(_, role): &_| matches!(role, Role::ResultType | Role::Id);
        self.tagged().filter(is_use).map(|(word, _)| Id(word))
    }

    /// Each word with its role.
    #[inline]
    pub fn tagged(self) -> impl Iterator<Item = (u32, Role)> + 'a {
        self.words.iter().copied().zip(self.roles.iter().copied())
    }
}

impl Code {
    /// Adds an instruction without a result.
    #[inline]
    pub fn push(&mut self, op: Op, operands: impl Operands) {
        let start = self.len();
        self.word(0, Role::Literal);
        operands.write(self);
        self.seal(op, start);
    }

    /// Adds an instruction that defines `result`.
    #[inline]
    pub fn define(&mut self, op: Op, ty: Option<Id>, result: Id, operands: impl Operands) {
        let start = self.open_definition(ty, result);
        operands.write(self);
        self.seal(op, start);
    }

    fn open_definition(&mut self, ty: Option<Id>, result: Id) -> usize {
        let start = self.len();
        self.word(0, Role::Literal);
        if let Some(ty) = ty {
            self.word(ty.0, Role::ResultType);
        }
        self.word(result.0, Role::Result);
        start
    }

    /// Writes the header. An instruction that is too long is cut, and fails the encoding.
    fn seal(&mut self, op: Op, start: usize) {
        if self.len() - start > usize::from(u16::MAX) {
            self.too_long = Some(op);
            self.truncate(start + usize::from(u16::MAX));
        }
        self.words[start] = ((self.len() - start) as u32) << 16 | u32::from(op.0);
    }

    /// Adds a word to the instruction that is being written.
    #[inline]
    pub fn word(&mut self, word: u32, role: Role) {
        self.words.push(word);
        self.roles.push(role);
    }

    /// The number of words.
    #[inline]
    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Whether there is no instruction.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The encoded instructions.
    #[inline]
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// Replaces one word.
    pub fn set(&mut self, offset: usize, word: u32) {
        self.words[offset] = word;
    }

    /// Removes all from `offset` on.
    pub fn truncate(&mut self, offset: usize) {
        self.words.truncate(offset);
        self.roles.truncate(offset);
    }

    /// Adds all of `other`.
    pub fn append(&mut self, other: &Self) {
        self.words.extend_from_slice(&other.words);
        self.roles.extend_from_slice(&other.roles);
        self.too_long = self.too_long.or(other.too_long);
    }

    /// The instruction that starts at `offset`.
    #[inline]
    pub fn at(&self, offset: usize) -> Emitted<'_> {
        let range = offset..offset + (self.words[offset] >> 16) as usize;
        Emitted { offset, words: &self.words[range.clone()], roles: &self.roles[range] }
    }

    /// The instructions, in order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Emitted<'_>> {
        let mut offset = 0;
        std::iter::from_fn(move || {
            let instruction = (offset < self.len()).then(|| self.at(offset))?;
            offset += instruction.words.len();
            Some(instruction)
        })
    }

    /// Keeps the instructions that `keep` says yes to.
    pub fn retain(&mut self, mut keep: impl FnMut(Emitted<'_>) -> bool) {
        let (mut from, mut to) = (0, 0);
        while from < self.len() {
            let instruction = self.at(from);
            let end = from + instruction.words.len();
            if keep(instruction) {
                if from != to {
                    self.words.copy_within(from..end, to);
                    self.roles.copy_within(from..end, to);
                }
                to += end - from;
            }
            from = end;
        }
        self.truncate(to);
    }

    pub(super) fn too_long(&self) -> Option<Op> {
        self.too_long
    }
}
