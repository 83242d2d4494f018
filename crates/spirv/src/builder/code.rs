//! A list of encoded instructions.

use spirula_grammar::{Op, OperandKind};

use super::Operands;
use crate::Id;

/// What a word of an instruction stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The opcode and the length, which start an instruction.
    Header,
    /// A number, or part of a string.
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

impl Role {
    /// Whether the word is an id that the instruction uses.
    #[inline]
    pub(super) fn is_use(self) -> bool {
        matches!(self, Self::ResultType | Self::Id)
    }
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
        match self.roles {
            [_, Role::Result, ..] => Some(Id(self.words[1])),
            [_, _, Role::Result, ..] => Some(Id(self.words[2])),
            _ => None,
        }
    }

    /// The ids that it uses, its result type first.
    #[inline]
    pub fn uses(self) -> impl Iterator<Item = Id> + 'a {
        self.tagged().filter(|(_, role)| role.is_use()).map(|(word, _)| Id(word))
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
        self.word(0, Role::Header);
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

    #[inline]
    fn open_definition(&mut self, ty: Option<Id>, result: Id) -> usize {
        let start = self.len();
        if let Some(ty) = ty {
            self.words.extend_from_slice(&[0, ty.0, result.0]);
            self.roles.extend_from_slice(&[Role::Header, Role::ResultType, Role::Result]);
        } else {
            self.words.extend_from_slice(&[0, result.0]);
            self.roles.extend_from_slice(&[Role::Header, Role::Result]);
        }
        start
    }

    /// Writes the header. An instruction that is too long is cut, and fails the encoding.
    #[inline]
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
    pub(super) fn set(&mut self, offset: usize, word: u32) {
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

    /// Moves all of `other` from `start` on here, and empties it.
    ///
    /// The longer of the two keeps its memory, as touching new pages costs more than moving words.
    pub(super) fn absorb(&mut self, other: &mut Self, start: usize) {
        let too_long = self.too_long.or(other.too_long);
        if other.len() > self.len() {
            other.words.splice(..start, self.words.iter().copied());
            other.roles.splice(..start, self.roles.iter().copied());
            std::mem::swap(self, other);
        } else {
            self.words.extend_from_slice(&other.words[start..]);
            self.roles.extend_from_slice(&other.roles[start..]);
        }
        self.too_long = too_long;
        other.truncate(0);
    }

    /// Adds a copy of an instruction.
    pub(super) fn copy(&mut self, instruction: Emitted<'_>) {
        self.words.extend_from_slice(instruction.words);
        self.roles.extend_from_slice(instruction.roles);
    }

    /// Each word with its role, for a pass that need not tell instructions apart.
    #[inline]
    pub(super) fn tagged(&self) -> impl Iterator<Item = (u32, Role)> {
        self.words.iter().copied().zip(self.roles.iter().copied())
    }

    /// The opcode of each instruction.
    #[inline]
    pub(super) fn ops(&self) -> impl Iterator<Item = Op> {
        let mut offset = 0;
        std::iter::from_fn(move || {
            let header = *self.words.get(offset)?;
            offset += (header >> 16) as usize;
            Some(Op(header as u16))
        })
    }

    /// Visits each enumerant or mask.
    #[inline]
    pub(super) fn for_each_enumerant(&self, mut visit: impl FnMut(OperandKind, u32)) {
        for (offset, role) in self.roles.iter().enumerate() {
            if let Role::Enumerant(kind) = *role {
                visit(kind, self.words[offset]);
            }
        }
    }

    /// The instructions, from the last to the first.
    #[inline]
    pub(super) fn iter_backward(&self) -> impl Iterator<Item = Emitted<'_>> {
        let mut end = self.len();
        std::iter::from_fn(move || {
            end = self.roles[..end].iter().rposition(|role| matches!(role, Role::Header))?;
            Some(self.at(end))
        })
    }

    pub(super) fn into_words(self) -> Vec<u32> {
        self.words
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
