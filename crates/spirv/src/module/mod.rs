//! The module index: one flat record per instruction, one operand kind per word, and the
//! definition of each id.

mod damage;
mod decode;
mod inst;
mod outline;

use foldhash::HashMap;
use spirula_base::{IndexVec, index_type};
use spirula_grammar::{ExtInstSet, FPEncoding, Op, OperandKind};

pub use damage::{Damage, Fault};
pub use inst::{Inst, Operand};

use crate::Id;
use crate::binary::{Header, NotAModule};

index_type! {
    /// The position of an instruction in its module.
    pub struct InstId;
}

impl InstId {
    /// The position as diagnostics count it, from 1.
    pub fn number(self) -> u32 {
        self.index() as u32 + 1
    }
}

#[derive(Debug, Clone, Copy)]
struct Record {
    /// The position in the module of its first word.
    offset: u32,
    op: Op,
    /// Its words before the arguments: the opcode, and perhaps a result type and a result.
    first_argument: u8,
    note: Note,
}

/// What decoding found out about an instruction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Note {
    None,
    Damaged,
    /// It imports this set, or is one of its instructions.
    Set(ExtInstSet),
}

/// The type of a literal number whose size depends on its context.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NumberType {
    /// An `OpTypeInt`.
    Int {
        /// The width in bits.
        width: u32,
        /// Whether it is signed.
        signed: bool,
    },
    /// An `OpTypeFloat`.
    Float {
        /// The width in bits.
        width: u32,
        /// The format, unless it is IEEE 754's.
        encoding: Option<FPEncoding>,
    },
}

impl NumberType {
    /// The width in bits.
    pub fn width(self) -> u32 {
        let (Self::Int { width, .. } | Self::Float { width, .. }) = self;
        width
    }

    /// How many words a literal takes.
    pub fn word_count(self) -> usize {
        self.width().div_ceil(32).max(1) as usize
    }
}

/// The defining instruction of each id. A huge bound alone must not size an allocation, so ids
/// far beyond what the module's length can use go to a map.
#[derive(Debug, Default)]
struct Definitions {
    dense: Vec<Option<InstId>>,
    sparse: HashMap<Id, InstId>,
}

impl Definitions {
    fn reset(&mut self, bound: u32, words: usize) {
        self.dense.clear();
        self.dense.resize((bound as usize).min(words + 4096), None);
        self.sparse.clear();
    }

    #[inline]
    fn get(&self, id: Id) -> Option<InstId> {
        match self.dense.get(id.0 as usize) {
            Some(&found) => found,
            None => self.get_sparse(id),
        }
    }

    #[cold]
    fn get_sparse(&self, id: Id) -> Option<InstId> {
        self.sparse.get(&id).copied()
    }

    /// Records a definition, unless the id is 0. False if that takes [`define`](Self::define).
    #[inline(always)]
    fn define_new(&mut self, id: Id, inst: InstId) -> bool {
        let Some(slot @ None) = self.dense.get_mut(id.0 as usize) else { return false };
        *slot = Some(inst);
        // Undoing is quicker than a branch that cannot be predicted.
        self.dense[0] = None;
        true
    }

    /// Records a definition, unless the id is 0. If there is an earlier one, it gives that instead.
    fn define(&mut self, id: Id, inst: InstId) -> Option<InstId> {
        let first = match self.dense.get_mut(id.0 as usize) {
            _ if id == Id(0) => inst,
            Some(slot) => *slot.get_or_insert(inst),
            None => *self.sparse.entry(id).or_insert(inst),
        };
        Some(first).filter(|&first| first != inst)
    }
}

/// The memory of a [`Module`], for the next one to use.
#[derive(Debug, Default)]
pub struct Buffers {
    records: IndexVec<InstId, Record>,
    kinds: Vec<OperandKind>,
    definitions: Definitions,
}

/// A module's words, indexed.
///
/// An instruction that is not [damaged](Inst::is_damaged) matches its grammar: it has all required
/// operands and no more, its enumerants are known, and none of its ids is 0. Nothing else is
/// checked here: its ids may well be undefined.
#[derive(Debug)]
pub struct Module<'a> {
    words: &'a [u32],
    header: Header,
    records: IndexVec<InstId, Record>,
    /// For each word, the kind of operand that it is part of. Pairs count as two operands.
    kinds: Vec<OperandKind>,
    definitions: Definitions,
    damage: Vec<Damage>,
    framed: usize,
}

impl<'a> Module<'a> {
    /// Indexes a module. Only a bad header is an error; see [`damage`](Self::damage).
    pub fn read(words: &'a [u32]) -> Result<Self, NotAModule> {
        Self::read_into(words, Buffers::default())
    }

    /// As [`read`](Self::read), with the memory of an earlier module.
    pub fn read_into(words: &'a [u32], buffers: Buffers) -> Result<Self, NotAModule> {
        let header = Header::read(words)?;
        let Buffers { mut records, mut kinds, mut definitions } = buffers;
        records.clear();
        records.reserve(words.len() / 3);
        kinds.clear();
        kinds.resize(words.len(), OperandKind::IdRef);
        definitions.reset(header.bound, words.len());
        let (damage, framed) = (Vec::new(), Header::WORDS);
        let mut module = Self { words, header, records, kinds, definitions, damage, framed };
        module.decode();
        Ok(module)
    }

    /// Gives up its memory.
    pub fn into_buffers(self) -> Buffers {
        Buffers { records: self.records, kinds: self.kinds, definitions: self.definitions }
    }

    /// The header.
    #[inline]
    pub fn header(&self) -> Header {
        self.header
    }

    /// All words, the header's too.
    pub fn words(&self) -> &'a [u32] {
        self.words
    }

    /// What is wrong with the instructions, in order, and at most one fault for each.
    pub fn damage(&self) -> &[Damage] {
        &self.damage
    }

    /// The words from the first impossible word count on. They belong to no instruction.
    pub fn unframed(&self) -> &'a [u32] {
        &self.words[self.framed..]
    }

    /// The number of instructions.
    #[inline]
    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// Whether there is only a header.
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// The instruction at a position.
    #[inline]
    pub fn inst(&self, index: InstId) -> Inst<'_> {
        Inst::new(self, index, &self.records[index])
    }

    /// All instructions, in order.
    #[inline]
    pub fn insts(&self) -> impl DoubleEndedIterator<Item = Inst<'_>> + ExactSizeIterator + Clone {
        self.range(InstId::new(0), self.records.next_index())
    }

    /// The instructions from `start` up to, but without, `end`.
    #[inline]
    pub fn range(
        &self,
        start: InstId,
        end: InstId,
    ) -> impl DoubleEndedIterator<Item = Inst<'_>> + ExactSizeIterator + Clone {
        let indices = start.index()..end.index();
        let records = self.records.get(indices.clone()).unwrap_or_default();
        records
            .iter()
            .zip(indices)
            .map(|(record, index)| Inst::new(self, InstId::new(index), record))
    }

    /// The position of the first instruction that defines `id`.
    #[inline]
    pub fn position_of(&self, id: Id) -> Option<InstId> {
        self.definitions.get(id)
    }

    /// The first instruction that defines `id`.
    #[inline]
    pub fn definition(&self, id: Id) -> Option<Inst<'_>> {
        Some(self.inst(self.position_of(id)?))
    }

    /// The instructions whose result is not below the header's bound, in order.
    pub fn beyond_bound(&self) -> Vec<InstId> {
        let sparse = self.definitions.sparse.iter().filter(|(id, _)| id.0 >= self.header.bound);
        let mut found: Vec<_> = sparse.map(|(_, &inst)| inst).collect();
        found.sort_unstable();
        found
    }

    /// The scalar type with this id, if it is one.
    #[inline]
    pub fn number_type(&self, id: Id) -> Option<NumberType> {
        let definition = self.definition(id)?;
        match (definition.op(), definition.words().get(2..)?) {
            (Op::TypeInt, &[width, signed, ..]) => {
                Some(NumberType::Int { width, signed: signed != 0 })
            }
            (Op::TypeFloat, &[width, ref encoding @ ..]) => Some(NumberType::Float {
                width,
                encoding: encoding.first().copied().map(FPEncoding),
            }),
            _ => None,
        }
    }
}
