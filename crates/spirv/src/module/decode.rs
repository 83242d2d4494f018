//! Matches each instruction's words to its grammar, once.

use spirula_grammar::{self as grammar, Category, ExtInstSet, Op, OperandKind as Kind, Quantifier};

use super::outline::{Outline, SPAN};
use super::{Damage, Fault, Inst, Module, Note, NumberType, Record};
use crate::{Id, binary};

impl Module<'_> {
    pub(super) fn decode(&mut self) {
        loop {
            self.decode_plain_run();
            let rest = self.unframed();
            let Some(needed) = rest.first().map(|&first| (first >> 16) as usize) else { return };
            let fault = match rest.get(..needed) {
                Some([]) => Fault::ZeroWordCount,
                None => Fault::Truncated { needed, left: rest.len() },
                Some(words) => {
                    self.decode_in_full(words);
                    continue;
                }
            };
            return self.damage.push(Damage { inst: self.records.next_index(), word: 0, fault });
        }
    }

    /// Decodes for as long as outlines suffice, and results are new.
    #[inline(never)]
    fn decode_plain_run(&mut self) {
        let mut offset = self.framed;
        let all = self.words;
        while let Some(rest) = all.get(offset..)
            && let Some(head) = rest.first_chunk::<{ 1 + SPAN }>()
            && let Some(words) = rest.get(..(head[0] >> 16) as usize)
        {
            let (outline, inst) = (Outline::of(Op(head[0] as u16)), self.records.next_index());
            let is_one_word = |ty| self.number_type(Id(ty)).is_some_and(|it| it.word_count() == 1);
            if !outline.fits(words, head, is_one_word)
                || !self.definitions.define_new(outline.result(head), inst)
            {
                break;
            }
            // What reaches past the instruction is overwritten by the next.
            self.kinds[offset..offset + SPAN].copy_from_slice(&outline.kinds);
            if words.len() > SPAN {
                self.kinds[offset + SPAN..offset + words.len()].fill(Kind::LiteralString);
            }
            self.records.push(Record { offset: offset as u32, ..outline.record });
            offset += words.len();
        }
        self.framed = offset;
    }

    fn decode_in_full(&mut self, words: &[u32]) {
        let (offset, inst, op) = (self.framed, self.records.next_index(), Op(words[0] as u16));
        let mut all_kinds = std::mem::take(&mut self.kinds);
        let kinds = &mut all_kinds[offset..offset + words.len()];
        kinds[0] = Kind::IdRef;
        let mut decoder = Decoder::new(self, words, |word, kind, _| kinds[word] = kind);
        let mut damage = decoder.instruction().err().map(|fault| (decoder.at, fault));
        let mut note = decoder.set.map_or(Note::None, Note::Set);
        self.kinds = all_kinds;

        // Even a damaged instruction defines its result, so that its uses are not blamed.
        let first_argument = Outline::of(op).record.first_argument;
        let first_argument = if words.len() < first_argument.into() { 1 } else { first_argument };
        let word = usize::from(first_argument - 1);
        if word > 0
            && let Some(first) = self.definitions.define(Id(words[word]), inst)
        {
            damage.get_or_insert((word, Fault::Redefinition(Id(words[word]), first)));
        }
        if let Some((word, fault)) = damage {
            self.damage.push(Damage { inst, word, fault });
            note = Note::Damaged;
        }
        self.records.push(Record { offset: offset as u32, op, first_argument, note });
        self.framed += words.len();
    }
}

pub(super) fn operand_name(module: &Module, inst: Inst, wanted: usize) -> Option<&'static str> {
    let mut name = None;
    let mut decoder = Decoder::new(module, inst.words(), |word, _, operand| {
        if word == wanted {
            name = operand.map(grammar::Operand::name);
        }
    });
    // The words before a fault still have their names.
    let _ = decoder.instruction();
    name
}

/// Walks one instruction, and tells `visit` the kind and the grammar of each word.
struct Decoder<'m, Visit> {
    module: &'m Module<'m>,
    words: &'m [u32],
    at: usize,
    set: Option<ExtInstSet>,
    visit: Visit,
}

type Grammar = &'static grammar::Operand;

impl<'m, Visit: FnMut(usize, Kind, Option<Grammar>)> Decoder<'m, Visit> {
    fn new(module: &'m Module<'m>, words: &'m [u32], visit: Visit) -> Self {
        Self { module, words, at: 0, set: None, visit }
    }

    fn op(&self) -> Op {
        Op(self.words[0] as u16)
    }

    fn instruction(&mut self) -> Result<(), Fault> {
        let Some(info) = self.op().info() else {
            return Err(Fault::UnknownOpcode(self.op().0.into()));
        };
        self.at = 1;
        let operands = info.operands();
        match self.op() {
            Op::ExtInst | Op::ExtInstWithForwardRefsKHR => {
                self.operands(&operands[..3])?;
                self.extended(&operands[3])?;
            }
            op => {
                self.operands(operands)?;
                if op == Op::ExtInstImport {
                    self.import()?;
                }
            }
        }
        match self.words.len() - self.at {
            0 => Ok(()),
            extra => Err(Fault::ExtraWords(extra)),
        }
    }

    fn import(&mut self) -> Result<(), Fault> {
        let name = binary::string(&self.words[2..]);
        self.set = ExtInstSet::from_name(&name);
        if self.set.is_none() && !name.starts_with("NonSemantic.") {
            self.at = 2;
            return Err(Fault::UnknownSet(name.into_owned()));
        }
        Ok(())
    }

    /// An extended instruction, from the `operand` with its number on.
    fn extended(&mut self, operand: Grammar) -> Result<(), Fault> {
        let id = Id(self.words[3]);
        let import = self.module.definition(id).filter(|it| it.op() == Op::ExtInstImport);
        let Some(import) = import.filter(|it| !it.is_damaged()) else {
            self.at = 3;
            return Err(if import.is_some() {
                Fault::DamagedImport
            } else {
                Fault::NotAnImport(id)
            });
        };
        self.set = import.ext_set();
        let number = self.peek(operand)?;
        let inner = self.set.and_then(|set| set.instruction(number));
        let semantic_set = self.set.filter(|set| !set.is_non_semantic());
        if let (Some(set), None) = (semantic_set, inner) {
            return Err(Fault::UnknownExtInst(set, number));
        }
        self.take(1, operand.kind, operand)?;
        self.operands(inner.map_or(&[], grammar::Instruction::operands))?;
        // Later versions of a non-semantic set may add instructions and operands, all of them ids.
        if semantic_set.is_none() { self.remaining_ids(None) } else { Ok(()) }
    }

    fn remaining_ids(&mut self, operand: Option<Grammar>) -> Result<(), Fault> {
        for &id in &self.words[self.at..] {
            if id == 0 {
                return Err(Fault::ZeroId);
            }
            (self.visit)(self.at, Kind::IdRef, operand);
            self.at += 1;
        }
        Ok(())
    }

    #[inline(never)]
    fn operands(&mut self, operands: &'static [grammar::Operand]) -> Result<(), Fault> {
        for operand in operands {
            let left = self.words.len() - self.at;
            match (operand.quantifier, operand.kind) {
                (Quantifier::One, kind @ (Kind::IdResultType | Kind::IdResult | Kind::IdRef))
                    if self.words.get(self.at).is_some_and(|&id| id != 0) =>
                {
                    self.take(1, kind, operand)?;
                }
                (Quantifier::One, kind) => self.operand(kind, operand)?,
                _ if left == 0 => {}
                (Quantifier::Optional, kind) => self.operand(kind, operand)?,
                (Quantifier::Variadic, Kind::IdRef) => self.remaining_ids(Some(operand))?,
                (Quantifier::Variadic, Kind::PairIdRefIdRef) if left.is_multiple_of(2) => {
                    self.remaining_ids(Some(operand))?;
                }
                (Quantifier::Variadic, kind) => {
                    while self.at < self.words.len() {
                        self.operand(kind, operand)?;
                    }
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn operand(&mut self, kind: Kind, operand: Grammar) -> Result<(), Fault> {
        let word = self.peek(operand)?;

        match (kind.category(), kind) {
            (Category::Id, _) if word == 0 => Err(Fault::ZeroId),
            (Category::Id, _) | (_, Kind::LiteralInteger) => self.take(1, kind, operand),
            (Category::ValueEnum, _) => {
                let Some(enumerant) = kind.enumerant(word) else {
                    return Err(Fault::UnknownEnumerant(kind, word));
                };
                self.take(1, kind, operand)?;
                match enumerant.parameters() {
                    [] => Ok(()),
                    parameters => self.operands(parameters),
                }
            }
            (Category::BitEnum, _) if word == 0 => self.take(1, kind, operand),
            (Category::BitEnum, _) => {
                if let Some(bit) = kind.bits(word).find_map(Result::err) {
                    return Err(Fault::UnknownEnumerant(kind, bit));
                }
                self.take(1, kind, operand)?;
                kind.bits(word).flatten().try_for_each(|bit| self.operands(bit.parameters()))
            }
            (_, Kind::LiteralString) => {
                let Some(count) = binary::string_word_count(&self.words[self.at..]) else {
                    return Err(Fault::UnterminatedString);
                };
                self.take(count, kind, operand)
            }
            (_, Kind::LiteralContextDependentNumber) => {
                self.take(self.number_type()?.word_count(), kind, operand)
            }
            // An operation that nests itself is left to the validator, so that depth stays bounded.
            (_, Kind::LiteralSpecConstantOpInteger) if self.at == 3 => {
                let inner = u16::try_from(word).ok().and_then(|opcode| Op(opcode).info());
                let inner = inner.ok_or(Fault::UnknownOpcode(word))?;
                self.take(1, kind, operand)?;
                self.operands(inner.arguments())
            }
            (_, Kind::PairLiteralIntegerIdRef) => {
                self.pair(Kind::LiteralContextDependentNumber, Kind::IdRef, operand)
            }
            (_, Kind::PairIdRefLiteralInteger) => {
                self.pair(Kind::IdRef, Kind::LiteralInteger, operand)
            }
            (_, Kind::PairIdRefIdRef) => self.pair(Kind::IdRef, Kind::IdRef, operand),
            _ => self.take(1, kind, operand),
        }
    }

    #[inline(never)]
    fn pair(&mut self, first: Kind, second: Kind, operand: Grammar) -> Result<(), Fault> {
        self.operand(first, operand)?;
        self.operand(second, operand)
    }

    /// The type that sizes this instruction's literals. Word 1 is a type, or a switch's selector.
    fn number_type(&self) -> Result<NumberType, Fault> {
        let id = Id(self.words[1]);
        if self.op() != Op::Switch {
            return self.module.number_type(id).ok_or(Fault::NotANumberType(id));
        }
        let selector_type = self.module.definition(id).and_then(|selector| selector.result_type());
        let number = selector_type.and_then(|it| self.module.number_type(it));
        number
            .filter(|it| matches!(it, NumberType::Int { .. }))
            .ok_or(Fault::NotAnIntegerSelector(id))
    }

    #[inline(always)]
    fn peek(&self, operand: Grammar) -> Result<u32, Fault> {
        self.words.get(self.at).copied().ok_or_else(|| Fault::MissingOperand(operand.name()))
    }

    #[inline(always)]
    fn take(&mut self, count: usize, kind: Kind, operand: Grammar) -> Result<(), Fault> {
        if count > self.words.len() - self.at {
            return Err(Fault::MissingOperand(operand.name()));
        }
        (self.at..self.at + count).for_each(|word| (self.visit)(word, kind, Some(operand)));
        self.at += count;
        Ok(())
    }
}
