//! The outline of each opcode: enough of its grammar to decode most instructions at a glance.
//!
//! An instruction is *plain* if its outline alone shows that it matches the grammar. The test has no
//! loop over operands, because which way such a loop goes cannot be predicted.

use spirula_grammar::{
    Category, Enumerant, Op, Operand, OperandKind as Kind, Quantifier, SmallValues, small_values,
    tabulated,
};

use super::{Note, Record};
use crate::Id;
use crate::binary::string_word_count;

/// How many words an outline describes. Only a string makes a plain instruction longer.
pub const SPAN: usize = 8;

/// The first word of an instruction, and those that follow it in the module.
pub type Head = [u32; 1 + SPAN];

#[derive(Debug, Clone, Copy)]
pub struct Outline {
    /// The kind of each word.
    pub kinds: [Kind; SPAN],
    /// The record of a plain instruction, but for its offset.
    pub record: Record,
    /// All ones for each word after the first that is an id. Masks take the place of branches here.
    ids: [u32; SPAN],
    /// All ones if there is a result.
    has_result: u32,
    /// Bit `n` is set if the instruction may have `n` words.
    lengths: u16,
    detail: Detail,
}

/// The one operand whose value decides whether the instruction is plain.
#[derive(Debug, Clone, Copy)]
enum Detail {
    None,
    /// The enumerant at this word.
    Enumerant(u8),
    /// The string from this word to the end.
    Text(u8),
    /// A constant's literal, whose size depends on its type.
    Number,
}

impl Outline {
    #[inline(always)]
    pub fn of(op: Op) -> &'static Self {
        tabulated!(Outline::work_out(op) -> Outline)
    }

    /// The id that a plain instruction defines, or 0.
    #[inline(always)]
    pub fn result(&self, head: &Head) -> Id {
        Id(head[usize::from(self.record.first_argument - 1) % SPAN] & self.has_result)
    }

    /// Whether an instruction is plain.
    #[inline(always)]
    pub fn fits(
        &self,
        words: &[u32],
        head: &Head,
        is_one_word_type: impl FnOnce(u32) -> bool,
    ) -> bool {
        let is_length =
            |length: usize| length <= SPAN && u32::from(self.lengths) >> length & 1 != 0;
        let is_complete = match self.detail {
            Detail::None => is_length(words.len()),
            Detail::Enumerant(at) => {
                let at = usize::from(at) % SPAN;
                let (kind, value) = (self.kinds[at], head[at]);
                let has_integer = WITH_INTEGER.contains(kind, value);
                (has_integer | BARE.contains(kind, value))
                    && is_length(words.len().wrapping_sub(has_integer.into()))
            }
            Detail::Text(at) => words
                .get(at.into()..)
                .is_some_and(|text| string_word_count(text) == Some(text.len())),
            Detail::Number => is_length(words.len()) && is_one_word_type(head[1]),
        };
        // A 0 in the next instruction can look like an id of this one. That is rare, and only slower.
        let zero_ids = head[1..]
            .iter()
            .zip(&self.ids)
            .map(|(&word, &is_id)| if word == 0 { is_id } else { 0 });
        is_complete && zero_ids.fold(0, |any, next| any | next) == 0
    }

    const fn work_out(op: Op) -> Self {
        let mut this = Self {
            kinds: [Kind::IdRef; SPAN],
            record: Record { offset: 0, op, first_argument: 1, note: Note::None },
            ids: [0; SPAN],
            has_result: 0,
            lengths: 0,
            detail: Detail::None,
        };
        let Some(info) = op.info() else { return this };
        this.record.first_argument += info.has_result_type as u8 + info.has_result as u8;
        this.has_result = if info.has_result { u32::MAX } else { 0 };
        let (mut operands, mut word) = (info.operands(), 1);
        loop {
            this.lengths |= (are_optional(operands) as u16) << word;
            let [next, later @ ..] = operands else { return this };
            if word == SPAN || !this.add(op, word, next, later) {
                return this;
            }
            if !matches!(next.quantifier, Quantifier::Variadic) {
                operands = later;
            }
            word += 1;
        }
    }

    /// Describes the operand at a word. False if the outline ends with it, or before it.
    const fn add(&mut self, op: Op, word: usize, operand: &Operand, later: &[Operand]) -> bool {
        let is_last = later.is_empty();
        let may_be_detail =
            matches!((self.detail, operand.quantifier), (Detail::None, Quantifier::One));
        match (operand.kind.category(), operand.kind) {
            (Category::Id, _) => self.ids[word - 1] = u32::MAX,
            (_, Kind::LiteralInteger) => {}
            _ if !may_be_detail => return false,
            (_, Kind::LiteralContextDependentNumber) => self.detail = Detail::Number,
            // An import's name must be looked up.
            (_, Kind::LiteralString) if is_last && !matches!(op, Op::ExtInstImport) => {
                self.detail = Detail::Text(word as u8);
                self.fill_from(word, Kind::LiteralString);
                return false;
            }
            // A parameter would move the operands after it.
            (Category::ValueEnum | Category::BitEnum, kind)
                if word + 1 < SPAN && (is_last || !WITH_INTEGER.has_any(kind)) =>
            {
                self.detail = Detail::Enumerant(word as u8);
                self.fill_from(word, Kind::LiteralInteger);
            }
            _ => return false,
        }
        self.kinds[word] = operand.kind;
        true
    }

    const fn fill_from(&mut self, mut word: usize, kind: Kind) {
        while word < SPAN {
            self.kinds[word] = kind;
            word += 1;
        }
    }
}

const fn are_optional(operands: &[Operand]) -> bool {
    match operands {
        [] => true,
        [first, rest @ ..] => !matches!(first.quantifier, Quantifier::One) && are_optional(rest),
    }
}

/// The enumerants that have no parameter.
static BARE: SmallValues = small_values!(is_bare);
/// The enumerants whose one parameter is an integer.
static WITH_INTEGER: SmallValues = small_values!(takes_integer);

const fn is_bare(_: Kind, enumerant: &Enumerant) -> bool {
    enumerant.parameters().is_empty()
}

const fn takes_integer(_: Kind, enumerant: &Enumerant) -> bool {
    matches!(
        enumerant.parameters(),
        [Operand { kind: Kind::LiteralInteger, quantifier: Quantifier::One, .. }]
    )
}
