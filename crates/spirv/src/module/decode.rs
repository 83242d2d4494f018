//! Matches each instruction's words to its grammar, once.

use spirula_grammar::{self as grammar, Category, ExtInstSet, Op, OperandKind as Kind, Quantifier};

use super::outline::{Outline, Tail};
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
        let Outline { class, first_argument, ids, tail } = Outline::of(op);
        // Words are ids until they are found to be something else.
        let (result_type, result, first_argument) = match (first_argument, words, &mut *kinds) {
            (3, &[_, ty, result, ..], [_, first, second, ..]) => {
                (*first, *second) = (Kind::IdResultType, Kind::IdResult);
                (Id(ty), Id(result), 3)
            }
            (2, &[_, result, ..], [_, first, ..]) => {
                *first = Kind::IdResult;
                (Id(0), Id(result), 2)
            }
            _ => (Id(0), Id(0), 1),
        };
        let required = 1 + usize::from(ids);
        let after_ids = if tail == Tail::Ids { words.len().max(required) } else { required };
        let ids_are_sound =
            words.get(1..after_ids).is_some_and(|ids| ids.iter().all(|&id| id != 0));

        let (mut set, mut has_other_operands, mut damage) = (None, false, None);
        if !(ids_are_sound && tail.matches(&words[after_ids..], &mut kinds[after_ids..])) {
            let mut decoder = Decoder::new(self, words, |word, kind, _| kinds[word] = kind);
            let done = if ids_are_sound { ids.into() } else { 0 };
            if let Err(fault) = decoder.instruction(done) {
                damage = Some((decoder.at, fault));
            }
            (set, has_other_operands) = (decoder.set, decoder.saw_more_than_literals);
        }

        // Even a damaged instruction defines its result, so that its uses are not blamed.
        if result != Id(0) {
            let first = self.definitions.define(result, inst);
            if first != inst {
                damage.get_or_insert((first_argument - 1, Fault::Redefinition(result, first)));
            }
        }
        self.records.push(Record {
            arguments: (offset + first_argument) as u32,
            argument_count: (words.len() - first_argument) as u16,
            op,
            result,
            result_type,
            first_argument: first_argument as u8,
            class,
            leading_ids: (after_ids - first_argument) as u16,
            has_other_operands,
            damaged: damage.is_some(),
            set,
        });
        if let Some((word, fault)) = damage {
            self.damage.push(Damage { inst, word, fault });
        }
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
    let _ = decoder.instruction(0);
    name
}

/// Walks one instruction, and tells `visit` the kind and the grammar of each word.
struct Decoder<'m, Visit> {
    module: &'m Module<'m>,
    words: &'m [u32],
    at: usize,
    set: Option<ExtInstSet>,
    saw_more_than_literals: bool,
    visit: Visit,
}

type Grammar = &'static grammar::Operand;

impl<'m, Visit: FnMut(usize, Kind, Option<Grammar>)> Decoder<'m, Visit> {
    fn new(module: &'m Module<'m>, words: &'m [u32], visit: Visit) -> Self {
        Self { module, words, at: 0, set: None, saw_more_than_literals: false, visit }
    }

    fn op(&self) -> Op {
        Op(self.words[0] as u16)
    }

    /// Walks all but the first `done` operands, which are sound ids.
    fn instruction(&mut self, done: usize) -> Result<(), Fault> {
        let Some(info) = self.op().info() else {
            return Err(Fault::UnknownOpcode(self.op().0.into()));
        };
        self.at = 1 + done;
        let operands = info.operands();
        match self.op() {
            Op::ExtInst | Op::ExtInstWithForwardRefsKHR => {
                self.operands(&operands[done..3])?;
                self.extended(&operands[3])?;
            }
            op => {
                self.operands(&operands[done..])?;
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
        self.saw_more_than_literals = true;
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
        while semantic_set.is_none() && self.at < self.words.len() {
            if self.words[self.at] == 0 {
                return Err(Fault::ZeroId);
            }
            (self.visit)(self.at, Kind::IdRef, None);
            self.at += 1;
        }
        Ok(())
    }

    #[inline(never)]
    fn operands(&mut self, operands: &'static [grammar::Operand]) -> Result<(), Fault> {
        for operand in operands {
            let mut is_due = operand.quantifier == Quantifier::One || self.at < self.words.len();
            while is_due {
                match operand.kind {
                    Kind::LiteralInteger => self.take(1, Kind::LiteralInteger, operand)?,
                    kind => self.operand(kind, operand)?,
                }
                is_due = operand.quantifier == Quantifier::Variadic && self.at < self.words.len();
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn operand(&mut self, kind: Kind, operand: Grammar) -> Result<(), Fault> {
        let word = self.peek(operand)?;
        self.saw_more_than_literals |= kind.category() != Category::Literal;
        match (kind.category(), kind) {
            (Category::Id, _) if word == 0 => Err(Fault::ZeroId),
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
