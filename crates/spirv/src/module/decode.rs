//! Matches each instruction's words to its grammar, once.

use std::ops::Range;

use spirula_grammar::{self as grammar, Category, ExtInstSet, Op, OperandKind as Kind, Quantifier};

use super::outline::{Outline, SPAN};
use super::{Damage, Fault, Inst, InstId, Module, Note, NumberType, Record};
use crate::{Id, binary};

impl Module<'_> {
    pub(super) fn decode(&mut self) {
        // An outline's kinds are stored whole, so they may reach past the last word.
        let mut kinds = vec![Kind::IdRef; self.words.len() + SPAN];
        let mut rest = self.unframed();
        while let Some(&first) = rest.first() {
            let (offset, length) = (self.words.len() - rest.len(), (first >> 16) as usize);
            let Some((words, later)) = rest.split_at_checked(length).filter(|_| length > 0) else {
                self.lose_framing(length, rest.len());
                break;
            };
            let head = rest.first_chunk().copied().unwrap_or_else(|| padded(rest));
            self.decode_instruction(offset, words, &head, &mut kinds[offset..]);
            rest = later;
        }
        (self.kinds, self.framed) = (kinds, self.words.len() - rest.len());
    }

    #[cold]
    fn lose_framing(&mut self, needed: usize, left: usize) {
        let fault =
            if needed == 0 { Fault::ZeroWordCount } else { Fault::Truncated { needed, left } };
        self.damage.push(Damage { inst: self.records.next_index(), word: 0, fault });
    }

    #[inline(always)]
    fn decode_instruction(
        &mut self,
        offset: usize,
        words: &[u32],
        head: &[u32; SPAN],
        kinds: &mut [Kind],
    ) {
        let op = Op(head[0] as u16);
        let outline = Outline::of(op);
        kinds[..SPAN].copy_from_slice(&outline.kinds);
        let mut record = Record {
            offset: offset as u32,
            op,
            first_argument: outline.first_argument,
            note: Note::None,
        };
        let is_one_word = |ty| self.number_type(Id(ty)).is_some_and(|it| it.word_count() == 1);
        if !outline.fits(words, head, is_one_word) {
            record = self.decode_in_full(record, words, kinds);
        } else if words.len() > SPAN {
            kinds[SPAN..words.len()].fill(Kind::LiteralString);
        }
        let inst = self.records.push(record);

        // Even a damaged instruction defines its result, so that its uses are not blamed.
        let word = usize::from(record.first_argument - 1);
        let result = Id(if word == 0 { 0 } else { head[word % SPAN] });
        if let Err(first) = self.definitions.define(result, inst) {
            self.add_damage(inst, word, Fault::Redefinition(result, first));
        }
    }

    #[inline(never)]
    fn decode_in_full(&mut self, mut record: Record, words: &[u32], kinds: &mut [Kind]) -> Record {
        let mut decoder = Decoder::new(self, words, |words, kind, _| kinds[words].fill(kind));
        let outcome = decoder.instruction();
        record.note = decoder.set.map_or(Note::None, Note::Set);
        if let Err(fault) = outcome {
            let word = decoder.at;
            self.damage.push(Damage { inst: self.records.next_index(), word, fault });
            record.note = Note::Damaged;
            if words.len() < record.first_argument.into() {
                record.first_argument = 1;
            }
        }
        record
    }

    /// Notes a fault of the last instruction, unless it has one.
    #[cold]
    fn add_damage(&mut self, inst: InstId, word: usize, fault: Fault) {
        if std::mem::replace(&mut self.records[inst].note, Note::Damaged) != Note::Damaged {
            self.damage.push(Damage { inst, word, fault });
        }
    }
}

#[cold]
fn padded(words: &[u32]) -> [u32; SPAN] {
    std::array::from_fn(|index| words.get(index).copied().unwrap_or(0))
}

pub(super) fn operand_name(module: &Module, inst: Inst, wanted: usize) -> Option<&'static str> {
    let mut name = None;
    let mut decoder = Decoder::new(module, inst.words(), |words, _, operand| {
        if words.contains(&wanted) {
            name = operand.map(grammar::Operand::name);
        }
    });
    // The words before a fault still have their names.
    let _ = decoder.instruction();
    name
}

/// Walks one instruction, and tells `visit` the words of each operand, its kind and its grammar.
struct Decoder<'m, Visit> {
    module: &'m Module<'m>,
    words: &'m [u32],
    at: usize,
    set: Option<ExtInstSet>,

    visit: Visit,
}

type Grammar = &'static grammar::Operand;

impl<'m, Visit: FnMut(Range<usize>, Kind, Option<Grammar>)> Decoder<'m, Visit> {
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
        let count = self.words[self.at..].iter().take_while(|&&id| id != 0).count();
        (self.visit)(self.at..self.at + count, Kind::IdRef, operand);
        self.at += count;
        if self.at < self.words.len() { Err(Fault::ZeroId) } else { Ok(()) }
    }

    #[inline(never)]
    fn operands(&mut self, operands: &'static [grammar::Operand]) -> Result<(), Fault> {
        for operand in operands {
            let left = self.words.len() - self.at;
            match (operand.quantifier, operand.kind) {
                (Quantifier::Optional | Quantifier::Variadic, _) if left == 0 => {}
                (Quantifier::Variadic, Kind::IdRef) => self.remaining_ids(Some(operand))?,
                (Quantifier::Variadic, Kind::PairIdRefIdRef) if left % 2 == 0 => {
                    self.remaining_ids(Some(operand))?;
                }
                (Quantifier::Variadic, Kind::LiteralInteger) => {
                    self.take(left, Kind::LiteralInteger, operand)?
                }
                (Quantifier::Variadic, kind) => {
                    while self.at < self.words.len() {
                        self.operand(kind, operand)?;
                    }
                }
                (_, kind) => self.operand(kind, operand)?,
            }
        }
        Ok(())
    }

    #[inline]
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
        (self.visit)(self.at..self.at + count, kind, Some(operand));
        self.at += count;
        Ok(())
    }
}
