//! Names for values and blocks, by MLIR's rules.
//!
//! A region is named as a whole when it is entered. The regions inside it then each go on from
//! there, so siblings reuse each other's names.

use foldhash::HashMap;
use spirula_base::{IndexVec, index_type};

use super::writer::Writer;
use crate::dialect::Role;
use crate::ir::{AttributeId, BlockId, Ir, OperationId, RegionId, Type, TypeId, ValueId, key};

index_type! {
    /// A name that an operation suggests for its result, such as `cst0_i32`.
    struct Stem;
}

#[derive(Clone, Copy)]
enum ValueName {
    Number(u32),
    /// One of several results: `%3#1`.
    Result(u32, u32),
    Argument(u32),
    Stem(Stem),
    /// A stem that was taken: `%cst_0`.
    Repeat(Stem, u32),
}

/// What a region passes on to those inside it.
#[derive(Clone, Copy, Default)]
pub struct Counters {
    value: u32,
    argument: u32,
    repeat: u32,
    taken: usize,
}

pub struct Naming {
    values: IndexVec<ValueId, ValueName>,
    blocks: IndexVec<BlockId, u32>,
    counters: Counters,
    /// The text of each stem, and whether an open region uses it.
    stems: IndexVec<Stem, (Vec<u8>, bool)>,
    stems_by_text: HashMap<Vec<u8>, Stem>,
    stems_by_cause: HashMap<(AttributeId, TypeId), Stem>,
    taken: Vec<Stem>,
    suggests: bool,
}

impl Naming {
    /// Operations suggest names only in their custom forms.
    pub fn new(ir: &Ir, suggests: bool) -> Self {
        Self {
            values: vec![ValueName::Number(0); ir.values.len()].into(),
            blocks: vec![0; ir.blocks.len()].into(),
            counters: Counters::default(),
            stems: IndexVec::new(),
            stems_by_text: HashMap::default(),
            stems_by_cause: HashMap::default(),
            taken: Vec::new(),
            suggests,
        }
    }

    /// Names what a region defines. Returns the state for [`leave`](Self::leave).
    pub fn enter(&mut self, ir: &Ir, region: RegionId) -> Counters {
        let outer = Counters { taken: self.taken.len(), ..self.counters };
        for (&block, number) in ir[region].blocks.iter().zip(0..) {
            self.blocks[block] = number;
            for &argument in &ir[block].arguments {
                self.values[argument] = match number {
                    0 => ValueName::Argument(next(&mut self.counters.argument)),
                    _ => ValueName::Number(next(&mut self.counters.value)),
                };
            }
            for &operation in &ir[block].operations {
                self.name_results(ir, operation);
            }
        }
        outer
    }

    pub fn leave(&mut self, outer: Counters) {
        self.counters = outer;
        for stem in self.taken.drain(outer.taken..) {
            self.stems[stem].1 = false;
        }
    }

    fn name_results(&mut self, ir: &Ir, operation: OperationId) {
        match *ir.results(operation) {
            [] => {}
            [only] => {
                self.values[only] = match self.stem(ir, operation, ir[only].ty) {
                    None => ValueName::Number(next(&mut self.counters.value)),
                    Some(stem) if self.stems[stem].1 => {
                        ValueName::Repeat(stem, next(&mut self.counters.repeat))
                    }
                    Some(stem) => {
                        self.stems[stem].1 = true;
                        self.taken.push(stem);
                        ValueName::Stem(stem)
                    }
                };
            }
            ref results => {
                let number = next(&mut self.counters.value);
                for (&result, index) in results.iter().zip(0..) {
                    self.values[result] = ValueName::Result(number, index);
                }
            }
        }
    }

    fn stem(&mut self, ir: &Ir, operation: OperationId, ty: TypeId) -> Option<Stem> {
        let cause = match ir[operation].role() {
            Role::Constant if self.suggests => ir.attribute(operation, key::VALUE)?,
            Role::AddressOf if self.suggests => ir.attribute(operation, key::VARIABLE)?,
            _ => return None,
        };
        Some(*self.stems_by_cause.entry((cause, ty)).or_insert_with(|| {
            let text = ir.text(cause).map_or_else(|| constant_stem(ir, cause, ty), address_stem);
            let stem = self.stems_by_text.entry(text);
            *stem.or_insert_with_key(|text| self.stems.push((text.clone(), false)))
        }))
    }

    /// Writes a value. A definition of several results is written as `%3:2`.
    pub fn write<'w, 'a>(
        &self,
        writer: &'w mut Writer<'a>,
        value: ValueId,
        defined_count: Option<usize>,
    ) -> &'w mut Writer<'a> {
        writer.text("%");
        match self.values[value] {
            ValueName::Number(number) => writer.number(number),
            ValueName::Result(number, index) => match defined_count {
                Some(count) => writer.number(number).text(":").count(count),
                None => writer.number(number).text("#").number(index),
            },
            ValueName::Argument(number) => writer.text("arg").number(number),
            ValueName::Stem(stem) => writer.bytes(&self.stems[stem].0),
            ValueName::Repeat(stem, number) => {
                writer.bytes(&self.stems[stem].0).text("_").number(number)
            }
        }
    }

    pub fn block_number(&self, block: BlockId) -> u32 {
        self.blocks[block]
    }
}

fn next(counter: &mut u32) -> u32 {
    *counter += 1;
    *counter - 1
}

fn constant_stem(ir: &Ir, value: AttributeId, ty: TypeId) -> Vec<u8> {
    let mut writer = Writer::short(ir, usize::from(u16::MAX));
    match ir[ty] {
        _ if ty == TypeId::BOOL => writer.bare(value),
        Type::Integer { .. } => writer.text("cst").bare(value).text("_").ty(ty),
        Type::Float(_) => writer.text("cst_").ty(ty),
        Type::Vector { element, length } => {
            writer.text("cst_vec_").number(length).text("x").ty(element)
        }
        _ => writer.text("cst"),
    };
    writer.into_text()
}

fn address_stem(variable: &str) -> Vec<u8> {
    let mut stem = Vec::new();
    for byte in variable.bytes() {
        match byte {
            b' ' => stem.push(b'_'),
            _ if byte.is_ascii_alphanumeric() || b"$._-".contains(&byte) => stem.push(byte),
            _ => stem.extend(format!("{byte:X}").bytes()),
        }
    }
    // A name that starts with a digit must be all digits.
    let start = if stem.first().is_some_and(u8::is_ascii_digit) { "_" } else { "" };
    [start.as_bytes(), &stem, b"_addr"].concat()
}
