//! One arena of operations, regions, blocks and values, with interned types and attributes.

mod attributes;
mod float;
mod interner;
mod names;
mod types;

use std::ops::{Index, IndexMut};

pub use attributes::*;
pub use float::FloatFormat;
use foldhash::HashMap;
pub use names::{Name, Names, key};
use smallvec::SmallVec;
use spirula_base::{IndexVec, Span, index_type};
pub use types::*;

use self::interner::Interner;
use crate::dialect::{Family, Kind, Role, TypeClass};

index_type! {
    /// An [`Operation`].
    pub struct OperationId;
}
index_type! {
    /// A [`Region`].
    pub struct RegionId;
}
index_type! {
    /// A [`Block`].
    pub struct BlockId;
}
index_type! {
    /// A [`Value`].
    pub struct ValueId;
}

/// Consecutive items of one of the arena's pools.
#[derive(Debug, Clone, Copy, Default)]
struct Run {
    start: u32,
    end: u32,
}

impl Run {
    /// Moves `items` to the end of `pool`.
    #[inline]
    fn append<T>(pool: &mut Vec<T>, items: &mut Vec<T>) -> Self {
        let start = pool.len() as u32;
        // Most have two items or fewer, which a call to copy memory would take longer for.
        if !items.is_empty() {
            items.drain(..).for_each(|item| pool.push(item));
        }
        Self { start, end: pool.len() as u32 }
    }

    fn of<T>(self, pool: &[T]) -> &[T] {
        &pool[self.start as usize..self.end as usize]
    }
}

pub struct Operation {
    pub family: &'static Family,
    pub name: Name,
    /// Where its name stands in the text.
    pub span: Span,
    pub region: Option<RegionId>,
    operands: Run,
    results: Run,
    attributes: Run,
    successors: Run,
}

impl Operation {
    pub fn role(&self) -> Role {
        self.family.role
    }
}

/// A branch target, with the values for its arguments.
#[derive(Debug, Clone)]
pub struct Successor {
    pub block: BlockId,
    pub arguments: SmallVec<[ValueId; 4]>,
}

/// The parts of an operation that is not in the arena yet.
#[derive(Default)]
pub struct Draft {
    pub operands: Vec<ValueId>,
    pub results: Vec<ValueId>,
    pub attributes: Vec<Named>,
    pub successors: Vec<Successor>,
    pub region: Option<RegionId>,
}

impl Draft {
    #[inline]
    pub fn clear(&mut self) {
        self.operands.clear();
        self.results.clear();
        self.attributes.clear();
        self.successors.clear();
        self.region = None;
    }
}

#[derive(Default)]
pub struct Region {
    pub blocks: Vec<BlockId>,
    /// Whether the parser has skipped some of it after an error.
    pub is_incomplete: bool,
}

pub struct Block {
    pub region: RegionId,
    pub arguments: Vec<ValueId>,
    pub operations: Vec<OperationId>,
}

#[derive(Debug, Clone, Copy)]
pub struct Value {
    pub ty: TypeId,
    /// The block that defines it. A value that the text never defines has none.
    pub block: Option<BlockId>,
    /// The operation that defines it, unless it is a block's argument.
    pub operation: Option<OperationId>,
}

/// Everything that one text or one binary holds.
pub struct Ir {
    pub names: Names,
    types: Interner<TypeId, Type>,
    classes: IndexVec<TypeId, TypeClass>,
    struct_bodies: HashMap<Name, StructBody>,
    attributes: Interner<AttributeId, Attribute>,
    pub operations: IndexVec<OperationId, Operation>,
    pub regions: IndexVec<RegionId, Region>,
    pub blocks: IndexVec<BlockId, Block>,
    pub values: IndexVec<ValueId, Value>,
    value_pool: Vec<ValueId>,
    attribute_pool: Vec<Named>,
    successor_pool: Vec<Successor>,
}

impl Ir {
    pub fn new() -> Self {
        let mut ir = Self {
            names: Names::default(),
            types: Interner::default(),
            classes: IndexVec::new(),
            struct_bodies: HashMap::default(),
            attributes: Interner::default(),
            operations: IndexVec::new(),
            regions: IndexVec::new(),
            blocks: IndexVec::new(),
            values: IndexVec::new(),
            value_pool: Vec::new(),
            attribute_pool: Vec::new(),
            successor_pool: Vec::new(),
        };
        for ty in TypeId::FIRST {
            ir.intern_type(ty);
        }
        ir
    }

    /// Makes room for about this many operations, so that the arenas need not move as they grow.
    pub fn reserve(&mut self, operations: usize) {
        self.operations.reserve(operations);
        self.values.reserve(operations);
        self.value_pool.reserve(operations * 3);
        self.attribute_pool.reserve(operations);
    }

    pub fn type_count(&self) -> usize {
        self.types.items.len()
    }

    pub fn attribute_count(&self) -> usize {
        self.attributes.items.len()
    }

    pub fn new_region(&mut self) -> RegionId {
        self.regions.push(Region::default())
    }

    /// A block for `region`, which does not list it yet.
    pub fn new_block(&mut self, region: RegionId) -> BlockId {
        self.blocks.push(Block { region, arguments: Vec::new(), operations: Vec::new() })
    }

    /// A new block at the end of `region`.
    pub fn append_block(&mut self, region: RegionId) -> BlockId {
        let block = self.new_block(region);
        self[region].blocks.push(block);
        block
    }

    /// A value that nothing defines yet.
    pub fn new_value(&mut self, ty: TypeId) -> ValueId {
        self.values.push(Value { ty, block: None, operation: None })
    }

    pub fn add_argument(&mut self, block: BlockId, value: ValueId) {
        self[block].arguments.push(value);
        self[value].block = Some(block);
    }

    /// Makes an operation that is in no block yet, and leaves `draft` empty.
    pub fn create(&mut self, kind: Kind, span: Span, draft: &mut Draft) -> OperationId {
        let operation = Operation {
            family: kind.family,
            name: kind.name,
            span,
            region: draft.region.take(),
            operands: Run::append(&mut self.value_pool, &mut draft.operands),
            results: Run::append(&mut self.value_pool, &mut draft.results),
            attributes: Run::append(&mut self.attribute_pool, &mut draft.attributes),
            successors: Run::append(&mut self.successor_pool, &mut draft.successors),
        };
        self.operations.push(operation)
    }

    /// Puts an operation at the end of a block, which defines its results.
    pub fn append(&mut self, block: BlockId, operation: OperationId) {
        self[block].operations.push(operation);
        for &result in self.operations[operation].results.of(&self.value_pool) {
            self.values[result].block = Some(block);
            self.values[result].operation = Some(operation);
        }
    }

    /// Replaces the results of an operation of `block`.
    pub fn set_results(&mut self, block: BlockId, operation: OperationId, results: &[ValueId]) {
        self[operation].results = Run::append(&mut self.value_pool, &mut results.to_vec());
        for &result in results {
            self[result].block = Some(block);
            self[result].operation = Some(operation);
        }
    }

    /// The operands, without the arguments of successors.
    pub fn operands(&self, operation: OperationId) -> &[ValueId] {
        self[operation].operands.of(&self.value_pool)
    }

    pub fn results(&self, operation: OperationId) -> &[ValueId] {
        self[operation].results.of(&self.value_pool)
    }

    pub fn attributes(&self, operation: OperationId) -> &[Named] {
        self[operation].attributes.of(&self.attribute_pool)
    }

    pub fn successors(&self, operation: OperationId) -> &[Successor] {
        self[operation].successors.of(&self.successor_pool)
    }

    pub fn attribute(&self, operation: OperationId, key: Name) -> Option<AttributeId> {
        lookup(self.attributes(operation), key)
    }

    pub fn word_attribute(&self, operation: OperationId, key: Name) -> Option<u32> {
        self.word(self.attribute(operation, key)?)
    }

    pub fn type_attribute(&self, operation: OperationId, key: Name) -> Option<TypeId> {
        self.held_type(self.attribute(operation, key)?)
    }

    /// The items of an array attribute, or none if it is absent.
    pub fn list_attribute(&self, operation: OperationId, key: Name) -> &[AttributeId] {
        self.attribute(operation, key).map_or(&[], |list| self.items(list))
    }

    /// The name that an operation has as a symbol.
    pub fn symbol_name(&self, operation: OperationId) -> Option<Name> {
        self.name(self.attribute(operation, key::SYMBOL_NAME)?)
    }

    pub fn operation_name(&self, operation: OperationId) -> &str {
        self.names.text(self[operation].name)
    }

    /// The blocks of an operation's region, if it has one.
    pub fn blocks_of(&self, operation: OperationId) -> &[BlockId] {
        self[operation].region.map_or(&[], |region| &self[region].blocks)
    }

    /// Whether the parser has skipped some of an operation's region.
    pub fn is_incomplete(&self, operation: OperationId) -> bool {
        self[operation].region.is_some_and(|region| self[region].is_incomplete)
    }

    /// The operations in the first block of an operation's region.
    pub fn body(&self, operation: OperationId) -> &[OperationId] {
        self.blocks_of(operation).first().map_or(&[], |&block| &self[block].operations)
    }

    /// The successors of a block's last operation.
    pub fn edges(&self, block: BlockId) -> &[Successor] {
        self[block].operations.last().map_or(&[], |&last| self.successors(last))
    }

    /// The inputs and results of a function or a graph.
    pub fn function_signature(&self, function: OperationId) -> Option<(&[TypeId], &[TypeId])> {
        self.signature(self.type_attribute(function, key::FUNCTION_TYPE)?)
    }

    /// The attributes of one argument or result of a function. `key` names their list.
    pub fn parameter_attributes(&self, function: OperationId, key: Name, index: usize) -> &[Named] {
        self.list_attribute(function, key).get(index).map_or(&[], |&entry| self.entries(entry))
    }

    pub fn types_of<'a>(&'a self, values: &'a [ValueId]) -> impl Iterator<Item = TypeId> + 'a {
        values.iter().map(|&value| self[value].ty)
    }

    /// The role of the operation that defines a value.
    pub fn defining_role(&self, value: ValueId) -> Option<Role> {
        Some(self[self[value].operation?].role())
    }

    /// The value of an integer that a `spirv.Constant` defines.
    pub fn constant_integer(&self, value: ValueId) -> Option<i64> {
        let constant = self[value].operation.filter(|&it| self[it].role() == Role::Constant)?;
        self.integer(self.attribute(constant, key::VALUE)?)
    }
}

macro_rules! index_arena {
    ($($id:ty => $item:ty, $field:ident;)*) => {$(
        impl Index<$id> for Ir {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$field[id]
            }
        }

        impl IndexMut<$id> for Ir {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id]
            }
        }
    )*};
}

index_arena! {
    OperationId => Operation, operations;
    RegionId => Region, regions;
    BlockId => Block, blocks;
    ValueId => Value, values;
}

impl Index<TypeId> for Ir {
    type Output = Type;

    #[inline]
    fn index(&self, id: TypeId) -> &Type {
        &self.types.items[id]
    }
}

impl Index<AttributeId> for Ir {
    type Output = Attribute;

    #[inline]
    fn index(&self, id: AttributeId) -> &Attribute {
        &self.attributes.items[id]
    }
}
