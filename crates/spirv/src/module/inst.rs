//! Views of one instruction and of its operands.

use std::borrow::Cow;
use std::fmt;

use spirula_grammar::{self as grammar, Class, ExtInstSet, Op, OperandKind, tabulated};

use super::{InstId, Module, Note, NumberType, Record, decode};
use crate::{Id, binary};

/// An instruction of a [`Module`].
///
/// Its *arguments* are its words after the opcode, the result type and the result. They count
/// from 0, in words.
#[derive(Clone, Copy)]
pub struct Inst<'m> {
    module: &'m Module<'m>,
    index: InstId,
    record: &'m Record,
}

/// One operand of an instruction. A pair is two operands, and so is an enumerant with a parameter.
#[derive(Debug, Clone, Copy)]
pub struct Operand<'m> {
    /// Its kind. A literal of `OpSwitch` is a `LiteralContextDependentNumber`.
    pub kind: OperandKind,
    /// The position of its first word in the instruction, where the opcode's is 0.
    pub word: usize,
    /// Its words. Only strings and numbers can have several.
    pub words: &'m [u32],
}

impl Operand<'_> {
    /// The id, if the operand is one.
    pub fn id(&self) -> Option<Id> {
        (self.kind.category() == grammar::Category::Id).then(|| Id(self.words[0]))
    }
}

impl<'m> Inst<'m> {
    #[inline]
    pub(super) fn new(module: &'m Module<'m>, index: InstId, record: &'m Record) -> Self {
        Self { module, index, record }
    }

    /// Its position in the module.
    #[inline]
    pub fn index(&self) -> InstId {
        self.index
    }

    /// The position of its first word in the module.
    #[inline]
    pub fn offset(&self) -> usize {
        self.record.offset as usize
    }

    /// The opcode.
    #[inline]
    pub fn op(&self) -> Op {
        self.record.op
    }

    /// The class of its opcode.
    #[inline]
    pub fn class(&self) -> Class {
        *tabulated!(Op::class(self.op()) -> Class)
    }

    /// Whether it fails to match its grammar. The kinds of its operands then mean nothing.
    #[inline]
    pub fn is_damaged(&self) -> bool {
        self.record.note == Note::Damaged
    }

    /// All its words.
    #[inline]
    pub fn words(&self) -> &'m [u32] {
        let rest = &self.module.words[self.offset()..];
        &rest[..(rest[0] >> 16) as usize]
    }

    /// For each of its words, the kind of operand that it is part of.
    #[inline]
    pub fn kinds(&self) -> &'m [OperandKind] {
        &self.module.kinds[self.offset()..][..self.words().len()]
    }

    /// The position among its words of argument 0.
    #[inline]
    pub fn first_argument(&self) -> usize {
        self.record.first_argument.into()
    }

    /// The id that it defines.
    #[inline]
    pub fn result(&self) -> Option<Id> {
        if self.first_argument() > 1 { self.id_at(self.first_argument() - 1) } else { None }
    }

    /// The type of its result.
    #[inline]
    pub fn result_type(&self) -> Option<Id> {
        if self.first_argument() == 3 { self.id_at(1) } else { None }
    }

    #[inline]
    fn id_at(&self, word: usize) -> Option<Id> {
        Some(Id(self.module.words[self.offset() + word])).filter(|id| id.0 != 0)
    }

    /// The words after the result.
    #[inline]
    pub fn args(&self) -> &'m [u32] {
        &self.words()[self.first_argument()..]
    }

    /// The arguments from this one on, if any.
    #[inline]
    pub fn args_from(&self, index: usize) -> &'m [u32] {
        self.words().get(self.first_argument() + index..).unwrap_or_default()
    }

    /// An optional argument, as an id, an enumerant or a number.
    #[inline]
    pub fn try_arg<T: From<u32>>(&self, index: usize) -> Option<T> {
        self.words().get(self.first_argument() + index).map(|&word| word.into())
    }

    /// A required argument, as an id, an enumerant or a number. A missing one reads as 0.
    #[inline]
    pub fn arg<T: From<u32>>(&self, index: usize) -> T {
        self.try_arg::<u32>(index).unwrap_or(0).into()
    }

    /// A required argument that is an id.
    #[inline]
    pub fn id(&self, index: usize) -> Id {
        self.arg(index)
    }

    /// The string that starts at this argument.
    pub fn string(&self, index: usize) -> Cow<'m, str> {
        binary::string(self.args_from(index))
    }

    /// The argument after the string that starts at this one.
    pub fn after_string(&self, index: usize) -> usize {
        index + binary::string_word_count(self.args_from(index)).unwrap_or(0)
    }

    /// The arguments, each with the kind of operand that it is part of.
    #[inline(always)]
    pub fn kinded_args(&self) -> impl Iterator<Item = (u32, OperandKind)> + use<'m> {
        let kinds = &self.module.kinds[self.offset() + self.first_argument()..];
        self.args().iter().copied().zip(kinds.iter().copied())
    }

    /// The arguments that are ids, each with its index.
    #[inline]
    pub fn ids(&self) -> impl Iterator<Item = (usize, Id)> + use<'m> {
        self.kinded_args()
            .enumerate()
            .filter(|(_, (_, kind))| {
                matches!(
                    kind,
                    OperandKind::IdRef | OperandKind::IdScope | OperandKind::IdMemorySemantics
                )
            })
            .map(|(index, (word, _))| (index, Id(word)))
    }

    /// All operands, the result type and the result among them.
    #[inline]
    pub fn operands(&self) -> impl Iterator<Item = Operand<'m>> + use<'m> {
        let (words, kinds) = (self.words(), self.kinds());
        let mut next = 1;
        std::iter::from_fn(move || {
            let (word, kind) = (next, *kinds.get(next)?);
            next += match kind {
                OperandKind::LiteralString => {
                    binary::string_word_count(&words[word..]).unwrap_or(1)
                }
                OperandKind::LiteralContextDependentNumber => {
                    kinds[word..].iter().take_while(|&&other| other == kind).count()
                }
                _ => 1,
            };
            Some(Operand { kind, word, words: &words[word..next] })
        })
    }

    /// The type of the literals of an `OpConstant`, `OpSpecConstant` or `OpSwitch`.
    pub fn number_type(&self) -> Option<NumberType> {
        let typed =
            if self.op() == Op::Switch { self.module.definition(self.id(0))? } else { *self };
        self.module.number_type(typed.result_type()?)
    }

    /// The set of an import or of an extended instruction. An unknown one is non-semantic.
    #[inline]
    pub fn ext_set(&self) -> Option<ExtInstSet> {
        match self.record.note {
            Note::Set(set) => Some(set),
            Note::None | Note::Damaged => None,
        }
    }

    /// Whether the set of an import or of an extended instruction is non-semantic.
    #[inline]
    pub fn has_non_semantic_set(&self) -> bool {
        self.ext_set().is_none_or(ExtInstSet::is_non_semantic)
    }

    /// The grammar of an extended instruction, or of the operation in an `OpSpecConstantOp`.
    #[inline]
    pub fn inner_grammar(&self) -> Option<&'static grammar::Instruction> {
        match self.op() {
            Op::ExtInst | Op::ExtInstWithForwardRefsKHR => self.ext_set()?.instruction(self.arg(1)),
            Op::SpecConstantOp => Op(self.arg::<u32>(0).try_into().ok()?).info(),
            _ => None,
        }
    }

    /// The specification's name for the operand that holds this word. It decodes again, so it is
    /// meant for diagnostics.
    pub fn operand_name(&self, word: usize) -> Option<&'static str> {
        decode::operand_name(self.module, *self, word)
    }
}

impl fmt::Debug for Inst<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?}", self.op(), &self.words()[1..])
    }
}
