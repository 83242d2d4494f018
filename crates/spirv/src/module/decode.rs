//! Matches each instruction's words to its grammar, once.

use spirula_grammar::{self as grammar, Category, ExtInstSet, Op, OperandKind as Kind, Quantifier};

use super::{Damage, Fault, Inst, Module, NumberType, Record};
use crate::{Id, binary};

impl Module<'_> {
    pub(super) fn decode(&mut self) {
        let mut kinds = std::mem::take(&mut self.kinds);
        while let Some(&first) = self.words.get(self.framed) {
            let (offset, len) = (self.framed, (first >> 16) as usize);
            let left = self.words.len() - offset;
            if len == 0 || len > left {
                let fault = if len == 0 {
                    Fault::ZeroWordCount
                } else {
                    Fault::Truncated { needed: len, left }
                };
                self.damage.push(Damage { inst: self.records.next_index(), word: 0, fault });
                break;
            }
            self.decode_instruction(offset, &mut kinds[offset..offset + len]);
            self.framed += len;
        }
        self.kinds = kinds;
    }

    #[inline]
    fn decode_instruction(&mut self, offset: usize, kinds: &mut [Kind]) {
        let words = &self.words[offset..offset + kinds.len()];
        let (inst, op) = (self.records.next_index(), Op(words[0] as u16));
        let info = op.info();
        let first_argument =
            info.map_or(1, |it| 1 + u8::from(it.has_result_type) + u8::from(it.has_result));

        let (mut set, mut damage) = (None, None);
        if !info.is_some_and(|info| match_plain(info.operands(), words, kinds)) {
            let mut decoder = Decoder::new(self, words, |word, kind, _| kinds[word] = kind);
            damage = decoder.instruction().err().map(|fault| (decoder.at, fault));
            set = decoder.set;
        }

        // Even a damaged instruction defines its result, so that its uses are not blamed.
        let word = usize::from(first_argument) - 1;
        if let Some(&id) = words.get(word).filter(|&&id| word > 0 && id != 0) {
            let first = self.definitions.define(Id(id), inst);
            if first != inst {
                damage.get_or_insert((word, Fault::Redefinition(Id(id), first)));
            }
        }
        let (offset, len, damaged) = (offset as u32, words.len() as u16, damage.is_some());
        self.records.push(Record { offset, op, len, first_argument, damaged, set });
        if let Some((word, fault)) = damage {
            self.damage.push(Damage { inst, word, fault });
        }
    }
}

/// The fast path for most instructions: sound ones whose operands are all ids and single integers.
#[inline]
fn match_plain(operands: &[grammar::Operand], words: &[u32], kinds: &mut [Kind]) -> bool {
    let mut operands = operands;
    for (&word, slot) in words.iter().zip(kinds).skip(1) {
        let [operand, rest @ ..] = operands else { return false };
        match operand.kind {
            Kind::IdResultType | Kind::IdResult | Kind::IdRef if word != 0 => *slot = operand.kind,
            Kind::LiteralInteger => {}
            _ => return false,
        }
        if operand.quantifier != Quantifier::Variadic {
            operands = rest;
        }
    }
    operands.first().is_none_or(|next| next.quantifier != Quantifier::One)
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
        let info = self.op().info().ok_or(Fault::UnknownOpcode(self.op().0.into()))?;
        self.at = 1;
        match self.op() {
            Op::ExtInst | Op::ExtInstWithForwardRefsKHR => self.extended(info)?,
            Op::ExtInstImport => self.import(info)?,
            _ => self.operands(info.operands())?,
        }
        match self.words.len() - self.at {
            0 => Ok(()),
            extra => Err(Fault::ExtraWords(extra)),
        }
    }

    fn import(&mut self, info: &'static grammar::Instruction) -> Result<(), Fault> {
        self.operands(info.operands())?;
        let name = binary::string(&self.words[2..]);
        self.set = ExtInstSet::from_name(&name);
        if self.set.is_none() && !name.starts_with("NonSemantic.") {
            self.at = 2;
            return Err(Fault::UnknownSet(name.into_owned()));
        }
        Ok(())
    }

    fn extended(&mut self, info: &'static grammar::Instruction) -> Result<(), Fault> {
        self.operands(&info.operands()[..3])?;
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
        let operand = &info.operands()[3];
        let number = self.peek(operand)?;
        let inner = self.set.and_then(|set| set.instruction(number));
        let semantic_set = self.set.filter(|set| !set.is_non_semantic());
        if let (Some(set), None) = (semantic_set, inner) {
            return Err(Fault::UnknownExtInst(set, number));
        }
        self.take(1, operand.kind, operand)?;
        self.operands(inner.map_or(&[], grammar::Instruction::operands))?;
        // Later versions of a non-semantic set may add instructions and operands, all of them ids.
        while semantic_set.is_none() && self.at < self.words.len() {
            if self.words[self.at] == 0 {
                return Err(Fault::ZeroId);
            }
            (self.visit)(self.at, Kind::IdRef, None);
            self.at += 1;
        }
        Ok(())
    }

    fn operands(&mut self, operands: &'static [grammar::Operand]) -> Result<(), Fault> {
        for operand in operands {
            if operand.quantifier == Quantifier::One || self.at < self.words.len() {
                self.operand(operand.kind, operand)?;
            }
            while operand.quantifier == Quantifier::Variadic && self.at < self.words.len() {
                self.operand(operand.kind, operand)?;
            }
        }
        Ok(())
    }

    fn operand(&mut self, kind: Kind, operand: Grammar) -> Result<(), Fault> {
        let word = self.peek(operand)?;
        match (kind.category(), kind) {
            (Category::Id, _) if word == 0 => Err(Fault::ZeroId),
            (Category::ValueEnum, _) => {
                let enumerant = kind.enumerant(word).ok_or(Fault::UnknownEnumerant(kind, word))?;
                self.take(1, kind, operand)?;
                self.operands(enumerant.parameters())
            }
            (Category::BitEnum, _) => {
                if let Some(bit) = kind.bits(word).find_map(Result::err) {
                    return Err(Fault::UnknownEnumerant(kind, bit));
                }
                self.take(1, kind, operand)?;
                kind.bits(word).flatten().try_for_each(|bit| self.operands(bit.parameters()))
            }
            (_, Kind::LiteralString) => {
                let count = binary::string_word_count(&self.words[self.at..]);
                self.take(count.ok_or(Fault::UnterminatedString)?, kind, operand)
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

    fn peek(&self, operand: Grammar) -> Result<u32, Fault> {
        self.words.get(self.at).copied().ok_or_else(|| Fault::MissingOperand(operand.name()))
    }

    fn take(&mut self, count: usize, kind: Kind, operand: Grammar) -> Result<(), Fault> {
        if count > self.words.len() - self.at {
            return Err(Fault::MissingOperand(operand.name()));
        }
        (self.at..self.at + count).for_each(|word| (self.visit)(word, kind, Some(operand)));
        self.at += count;
        Ok(())
    }
}
