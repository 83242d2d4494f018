//! The outline of each opcode: enough of its grammar to decode most instructions at a glance.

use spirula_grammar::{Class, Op, OperandKind, Quantifier};

/// What follows an opcode's required leading ids.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tail {
    /// Any number of ids.
    Ids,
    /// Nothing that is required.
    Optional,
    /// Exactly this many integers.
    Integers(u8),
    /// Any number of integers.
    AnyIntegers,
    /// This many integers, and a string.
    Text(u8),
    /// Anything else.
    Other,
}

impl Tail {
    /// Whether the words plainly match. If so, it notes their kinds.
    #[inline(always)]
    pub fn matches(self, words: &[u32], kinds: &mut [OperandKind]) -> bool {
        let integers = match self {
            Self::Ids | Self::Optional => return words.is_empty(),
            Self::Integers(count) if words.len() == count.into() => words.len(),
            Self::AnyIntegers => words.len(),
            Self::Text(count) if words.get(count.into()..).is_some_and(is_one_string) => {
                count.into()
            }
            _ => return false,
        };
        for (index, kind) in kinds.iter_mut().enumerate() {
            *kind = if index < integers {
                OperandKind::LiteralInteger
            } else {
                OperandKind::LiteralString
            };
        }
        true
    }
}

fn is_one_string(words: &[u32]) -> bool {
    crate::binary::string_word_count(words) == Some(words.len())
}

#[derive(Debug, Clone, Copy)]
pub struct Outline {
    pub class: Class,
    /// The word after the opcode, the result type and the result.
    pub first_argument: u8,
    /// How many operands at the start are required ids, the result type and the result among them.
    pub ids: u8,
    pub tail: Tail,
}

/// The outlines of the core's opcodes.
static CORE: [Outline; 512] = {
    let mut all = [Outline::UNKNOWN; 512];
    let mut opcode = 0;
    while opcode < all.len() {
        all[opcode] = Outline::work_out(Op(opcode as u16));
        opcode += 1;
    }
    all
};

impl Outline {
    const UNKNOWN: Self =
        Self { class: Class::Unclassified, first_argument: 1, ids: 0, tail: Tail::Other };

    #[inline]
    pub fn of(op: Op) -> Self {
        CORE.get(usize::from(op.0)).copied().unwrap_or_else(|| Self::work_out(op))
    }

    #[inline(never)]
    const fn work_out(op: Op) -> Self {
        let Some(info) = op.info() else { return Self::UNKNOWN };
        let (mut rest, mut ids) = (info.operands(), 0);
        while let [next, later @ ..] = rest
            && matches!(
                next.kind,
                OperandKind::IdResultType | OperandKind::IdResult | OperandKind::IdRef
            )
            && matches!(next.quantifier, Quantifier::One)
        {
            (rest, ids) = (later, ids + 1);
        }
        let mut integers = 0;
        while let [next, later @ ..] = rest
            && matches!(
                (next.kind, next.quantifier),
                (OperandKind::LiteralInteger, Quantifier::One)
            )
        {
            (rest, integers) = (later, integers + 1);
        }
        let tail = match rest {
            [] if integers > 0 => Tail::Integers(integers),
            [] => Tail::Optional,
            [next, later @ ..] => match (integers, next.kind, next.quantifier, later) {
                // An import's name must be looked at.
                _ if matches!(op, Op::ExtInstImport) => Tail::Other,
                (_, OperandKind::LiteralString, Quantifier::One, []) => Tail::Text(integers),
                (0, OperandKind::IdRef, Quantifier::Variadic, []) => Tail::Ids,
                (0, OperandKind::LiteralInteger, Quantifier::Variadic, []) => Tail::AnyIntegers,
                (0, _, Quantifier::Optional | Quantifier::Variadic, _) => Tail::Optional,
                _ => Tail::Other,
            },
        };
        let first_argument = 1 + info.has_result_type as u8 + info.has_result as u8;
        Self { class: info.class, first_argument, ids, tail }
    }
}
