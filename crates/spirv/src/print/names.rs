//! The names that ids are printed with.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use hashbrown::hash_table::{Entry, HashTable};
use spirula_base::Span;
use spirula_base::number::{FloatFormat, write_decimal};
use spirula_grammar::{BuiltIn, Class, Decoration, Enumerant, Op, OperandKind};

use self::Part::{NameOf, Number, Text};
use super::literal;
use crate::{Id, Inst, InstId, Module, NumberType, binary};

/// The longest name, without its suffix. An id with a longer one goes by its number.
const MAX_NAME: usize = 256;

/// A name for some ids. The others, and all in the default value, go by their numbers.
#[derive(Debug, Default)]
pub struct Names {
    text: Vec<u8>,
    /// Each id's name in `text`. An empty span stands for none.
    dense: Vec<Span>,
    /// The names of ids that are too far apart for `dense`.
    sparse: HashMap<Id, Span>,
}

impl Names {
    /// The names that spirv-dis gives: from `OpName`, built-ins, types and constants.
    pub fn friendly(module: &Module) -> Self {
        // Names are given before the first function, and rehashing them would take the longest.
        let globals = module.insts().take_while(|inst| inst.op() != Op::Function);
        let is_named = |inst: &Inst| {
            matches!(inst.op(), Op::Name | Op::Constant) || inst.class() == Class::TypeDeclaration
        };
        let mut namer = Namer {
            module,
            names: Self::default(),
            taken: HashTable::with_capacity(globals.filter(is_named).count()),
            hasher: RandomState::default(),
            has_numerals: false,
        };
        let mut name = Vec::new();
        for inst in module.insts().filter(|inst| !inst.is_damaged()) {
            name.clear();
            if let Some(id) = namer.suggest(inst, &mut name) {
                namer.give(id, &mut name, inst.index());
            }
        }
        namer.names
    }

    /// Names an id.
    pub fn insert(&mut self, id: Id, name: &[u8]) {
        let span = self.store(name);
        self.assign(id, span, 4096 + 8 * self.text.len());
    }

    fn store(&mut self, name: &[u8]) -> Span {
        self.text.extend_from_slice(name);
        Span::new(self.text.len() - name.len(), self.text.len())
    }

    /// `reach` keeps `dense` in proportion to the input, however large an id is.
    fn assign(&mut self, id: Id, span: Span, reach: usize) {
        let index = id.0 as usize;
        if index >= self.dense.len() && index < reach {
            self.dense.resize(index + 1, Span::default());
        }
        match self.dense.get_mut(index) {
            Some(slot) => *slot = span,
            None => drop(self.sparse.insert(id, span)),
        }
    }

    /// The name of an id without the `%`, if it has one.
    #[inline(always)]
    pub fn get(&self, id: Id) -> Option<&[u8]> {
        let span = match self.dense.get(id.0 as usize) {
            Some(span) if span.end != 0 => span,
            _ if self.sparse.is_empty() => return None,
            _ => self.get_sparse(id)?,
        };
        Some(&self.text[span.range()])
    }

    #[cold]
    fn get_sparse(&self, id: Id) -> Option<&Span> {
        self.sparse.get(&id)
    }

    /// An id as assembly spells it, such as `%main` or `%17`.
    pub fn text(&self, id: Id) -> String {
        self.get(id).map_or_else(|| id.to_string(), |name| format!("%{}", name.escape_ascii()))
    }

    /// Appends an id as assembly spells it.
    #[inline]
    pub fn write(&self, id: Id, out: &mut Vec<u8>) {
        out.push(b'%');
        self.write_bare(id, out);
    }

    /// Appends an id without the `%`.
    #[inline(always)]
    pub fn write_bare(&self, id: Id, out: &mut Vec<u8>) {
        match self.get(id) {
            Some(name) => out.extend_from_slice(name),
            None => write_decimal(id.0.into(), out),
        }
    }
}

/// A part of the name of a type.
enum Part<'a> {
    Text(&'a str),
    Number(u32),
    /// The name of the id that is this argument.
    NameOf(usize),
}

/// Gives out distinct names. An id keeps the first that it gets.
struct Namer<'m> {
    module: &'m Module<'m>,
    names: Names,
    /// The names that are given, each with the next suffix to try for it.
    taken: HashTable<(Span, u32)>,
    hasher: RandomState,
    /// Whether a given name is a number, which another id would go by.
    has_numerals: bool,
}

impl Namer<'_> {
    /// Writes the name that an instruction suggests, and returns the id that it is for.
    #[inline]
    fn suggest(&self, inst: Inst, name: &mut Vec<u8>) -> Option<Id> {
        match inst.op() {
            Op::Name => name.extend_from_slice(&binary::string_bytes(inst.args_from(1))),
            Op::Decorate if inst.arg::<Decoration>(1) == Decoration::BuiltIn => {
                name.extend_from_slice(built_in_name(inst.arg(2))?.as_bytes());
            }
            _ => {
                let result = inst.result()?;
                if self.describe(inst, name).is_none() {
                    self.has_numerals.then_some(())?;
                    name.clear();
                    write_decimal(result.0.into(), name);
                }
                return Some(result);
            }
        }
        Some(inst.id(0))
    }

    /// Writes a name that describes a type or a constant.
    #[inline]
    fn describe(&self, inst: Inst, name: &mut Vec<u8>) -> Option<()> {
        let enumerant = |kind: OperandKind| kind.enumerant(inst.arg(0)).map_or("", Enumerant::name);
        let mut spell = |parts: &[Part]| {
            for part in parts {
                match *part {
                    Text(text) => name.extend_from_slice(text.as_bytes()),
                    Number(number) => write_decimal(number.into(), name),
                    NameOf(argument) => self.names.write_bare(inst.id(argument), name),
                }
            }
        };
        match inst.op() {
            Op::TypeVoid => spell(&[Text("void")]),
            Op::TypeBool => spell(&[Text("bool")]),
            Op::ConstantTrue => spell(&[Text("true")]),
            Op::ConstantFalse => spell(&[Text("false")]),
            Op::TypeInt | Op::TypeFloat => {
                spell(&[Text(&scalar_name(self.module.number_type(inst.result()?)?))]);
            }
            Op::TypeVector => spell(&[Text("v"), Number(inst.arg(1)), NameOf(0)]),
            Op::TypeMatrix => spell(&[Text("mat"), Number(inst.arg(1)), NameOf(0)]),
            Op::TypeArray => spell(&[Text("_arr_"), NameOf(0), Text("_"), NameOf(1)]),
            Op::TypeRuntimeArray => spell(&[Text("_runtimearr_"), NameOf(0)]),
            Op::TypeNodePayloadArrayAMDX => spell(&[Text("_payloadarr_"), NameOf(0)]),
            Op::TypePointer => {
                let storage = Text(enumerant(OperandKind::StorageClass));
                spell(&[Text("_ptr_"), storage, Text("_"), NameOf(1)]);
            }
            Op::TypeUntypedPointerKHR => {
                spell(&[Text("_ptr_"), Text(enumerant(OperandKind::StorageClass))]);
            }
            Op::TypeStruct => spell(&[Text("_struct_"), Number(inst.result()?.0)]),
            Op::TypeOpaque => spell(&[Text("Opaque_"), Text(&inst.string(0))]),
            Op::TypePipe => spell(&[Text("Pipe"), Text(enumerant(OperandKind::AccessQualifier))]),
            Op::TypeEvent
            | Op::TypeDeviceEvent
            | Op::TypeReserveId
            | Op::TypeQueue
            | Op::TypePipeStorage
            | Op::TypeNamedBarrier => spell(&[Text(&inst.op().info()?.name()["OpType".len()..])]),
            Op::Constant => return self.describe_constant(inst, name),
            _ => return None,
        }
        Some(())
    }

    fn describe_constant(&self, inst: Inst, name: &mut Vec<u8>) -> Option<()> {
        self.names.write_bare(inst.result_type()?, name);
        name.push(b'_');
        let start = name.len();
        literal::write_number(inst.number_type(), inst.args(), name);
        name[start..].iter_mut().filter(|byte| **byte == b'-').for_each(|minus| *minus = b'n');
        Some(())
    }

    /// Names `id` after `name`, unless it has a name or was defined without one before `now`.
    fn give(&mut self, id: Id, name: &mut Vec<u8>, now: InstId) {
        if self.names.get(id).is_some() || self.is_defined(id, now) {
            return;
        }
        if name.len() > MAX_NAME {
            name.clear();
            write_decimal(id.0.into(), name);
        }
        name.extend(name.is_empty().then_some(b'_'));
        for byte in name.iter_mut() {
            *byte = if byte.is_ascii_alphanumeric() { *byte } else { b'_' };
        }
        let is_numeral = name.iter().all(u8::is_ascii_digit);
        self.has_numerals |= is_numeral;
        if is_numeral && self.is_number_of_earlier_id(name, now) {
            self.claim(name);
        }
        let span = self.claim(name).unwrap_or_else(|| self.claim_with_suffix(name));
        self.names.assign(id, span, self.module.words().len());
    }

    /// Takes a name, unless it is taken.
    fn claim(&mut self, name: &[u8]) -> Option<Span> {
        let (hasher, text) = (&self.hasher, &self.names.text);
        let is_name = |(span, _): &(Span, u32)| text[span.range()] == *name;
        let rehash = |(span, _): &(Span, u32)| hash(hasher, &text[span.range()]);
        let Entry::Vacant(entry) = self.taken.entry(hash(hasher, name), is_name, rehash) else {
            return None;
        };
        Some(entry.insert((self.names.store(name), 0)).get().0)
    }

    /// Takes the first of `name_0`, `name_1` and so on that is free.
    fn claim_with_suffix(&mut self, name: &mut Vec<u8>) -> Span {
        let stem = name.len();
        loop {
            name.truncate(stem);
            let is_name = |(span, _): &(Span, u32)| self.names.text[span.range()] == *name;
            let taken = self.taken.find_mut(hash(&self.hasher, name), is_name);
            let suffix = taken.map_or(0, |(_, next)| std::mem::replace(next, *next + 1));
            name.push(b'_');
            write_decimal(suffix.into(), name);
            if let Some(span) = self.claim(name) {
                return span;
            }
        }
    }

    fn is_defined(&self, id: Id, now: InstId) -> bool {
        self.module.position_of(id).is_some_and(|position| position < now)
    }

    fn is_number_of_earlier_id(&self, numeral: &[u8], now: InstId) -> bool {
        let id = String::from_utf8_lossy(numeral).parse().map(Id);
        numeral[0] != b'0'
            && id.is_ok_and(|id| self.is_defined(id, now) && self.names.get(id).is_none())
    }
}

/// Names that differ only in their last two characters get nearby buckets. Most end in a number
/// that counts up, so this saves a large module most of its cache misses.
fn hash(hasher: &RandomState, name: &[u8]) -> u64 {
    let (stem, &[tens, ones]) = name.split_last_chunk().unwrap_or((name, &[0, 0]));
    let number = 10 * u64::from(tens) + u64::from(ones);
    hasher.hash_one(stem).wrapping_add(number << 57 | (2 * number))
}

fn scalar_name(number: NumberType) -> String {
    let name = match (number, number.named_format()) {
        (NumberType::Int { width, signed }, _) => {
            let sign = if signed { "" } else { "u" };
            return match width {
                8 => format!("{sign}char"),
                16 => format!("{sign}short"),
                32 => format!("{sign}int"),
                64 => format!("{sign}long"),
                _ => format!("{}{width}", if signed { "i" } else { "u" }),
            };
        }
        (_, None) => return format!("fp{}", number.width()),
        (_, Some(FloatFormat::F64)) => "double",
        (_, Some(FloatFormat::F32)) => "float",
        (_, Some(FloatFormat::F16)) => "half",
        (_, Some(FloatFormat::BFloat16)) => "bfloat16",
        (_, Some(FloatFormat::E4M3)) => "fp8e4m3",
        (_, Some(FloatFormat::E5M2)) => "fp8e5m2",
        (_, Some(FloatFormat::E2M3)) => "fp6e2m3",
        (_, Some(FloatFormat::E3M2)) => "fp6e3m2",
        (_, Some(FloatFormat::E2M1)) => "fp4e2m1",
        (_, Some(FloatFormat::E8M0)) => "fp8e8m0",
        (_, Some(FloatFormat::MxInt8)) => "mxint8",
    };
    name.to_owned()
}

/// Only the oldest built-ins name their variables: as GLSL does, or else as SPIR-V does.
fn built_in_name(built_in: BuiltIn) -> Option<String> {
    let between = |first, last| (first..=last).contains(&built_in);
    if between(BuiltIn::WorkDim, BuiltIn::SubgroupLocalInvocationId) {
        Some(built_in.to_string())
    } else if between(BuiltIn::SubgroupEqMask, BuiltIn::SubgroupLtMask) {
        Some(format!("{built_in}KHR"))
    } else if built_in <= BuiltIn::InstanceIndex || built_in == BuiltIn::BaseInstance {
        Some(format!("gl_{built_in}").replace("Id", "ID").replace("Workgroup", "WorkGroup"))
    } else {
        None
    }
}
