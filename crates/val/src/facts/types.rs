//! The declared types, with the properties that checks ask about worked out once.
//!
//! Types are never interned: two equal structs with different ids are different types.

use std::ops::{Index, Range};

use foldhash::HashMap;
use spirula_base::{IndexVec, index_type};
use spirula_grammar::{FPEncoding, Op, StorageClass};
use spirula_spirv::{Id, Inst, InstId, Module};

use super::traits::{float_traits, integer_traits, opaque_traits};
use super::{Entity, Features, Hints, Role, Scalars, Shapes, Traits};

/// How deeply types may nest. A type past it is refused, so checks may recurse into types.
pub const MAX_TYPE_DEPTH: u32 = 1024;

index_type! {
    /// A declared type.
    pub struct TypeId;
}

impl TypeId {
    /// Stands for a part of a type that is itself no type, so that walks need no special case.
    const UNKNOWN: Self = Self::new(0);
}

#[derive(Debug, Clone)]
pub struct TypeData {
    pub index: TypeId,
    pub inst: InstId,
    pub id: Id,
    pub op: Op,
    pub scalar: Scalars,
    pub shape: Shapes,
    /// The width of its components in bits; 1 for booleans, and 0 if it has none.
    pub width: u32,
    /// Components, columns, elements or members; 1 for a scalar, and 0 if not known.
    pub count: u32,
    /// The component, column, element or pointee.
    pub element: Option<TypeId>,
    /// The scalar type of its components; itself if it has none.
    pub component: TypeId,
    /// The element of its innermost array; itself if it is no array.
    pub innermost: TypeId,
    pub traits: Traits,
    /// The width in bits of the widest number in it. A pointer counts as 64.
    pub widest: u32,
    /// How many types nest in it, itself too.
    pub depth: u32,
    /// What a pointer points into.
    pub storage_class: Option<StorageClass>,
    /// How many structs nest in it, itself too.
    pub struct_depth: u32,
    members: Range<u32>,
}

#[derive(Default)]
pub struct Types {
    all: IndexVec<TypeId, TypeData>,
    members: Vec<TypeId>,
    /// The `OpTypeForwardPointer` of each pointer type that was announced.
    announcements: HashMap<Id, InstId>,
    /// The traits of all types together, to skip checks that no type can fail.
    pub traits: Traits,
}

impl Index<TypeId> for Types {
    type Output = TypeData;

    #[inline]
    fn index(&self, ty: TypeId) -> &TypeData {
        &self.all[ty]
    }
}

impl TypeData {
    fn bare(inst: InstId, id: Id, op: Op, this: TypeId) -> Self {
        Self {
            index: this,
            inst,
            id,
            op,
            scalar: Scalars::empty(),
            shape: Shapes::empty(),
            width: 0,
            count: 0,
            element: None,
            component: this,
            innermost: this,
            traits: Traits::empty(),
            widest: 0,
            storage_class: None,
            depth: 1,
            struct_depth: 0,
            members: 0..0,
        }
    }

    fn set_scalar(&mut self, scalar: Scalars, width: u32, traits: Traits) {
        (self.scalar, self.shape, self.width, self.count) = (scalar, Shapes::SCALAR, width, 1);
        self.traits = traits;
        self.widest = if scalar == Scalars::POINTER { 64 } else { width };
    }

    fn set_pointer(&mut self, class: StorageClass) {
        let target = match class {
            StorageClass::PhysicalStorageBuffer => Traits::NO_NULL,
            StorageClass::StorageBuffer => Traits::STORAGE_BUFFER_POINTER,
            StorageClass::Workgroup => Traits::WORKGROUP_POINTER,
            _ => Traits::OTHER_POINTER,
        };
        self.set_scalar(Scalars::POINTER, 0, Traits::POINTER | target);
        self.storage_class = Some(class);
    }

    fn hold(&mut self, part: &Self) {
        self.traits |= part.traits;
        self.widest = self.widest.max(part.widest);
        self.depth = self.depth.max(part.depth + 1);
        self.struct_depth = self.struct_depth.max(part.struct_depth);
    }
}

type Entities = IndexVec<InstId, Entity>;

impl Types {
    pub(super) fn clear(&mut self) {
        let unknown = TypeData::bare(InstId::new(0), Id(0), Op::Nop, TypeId::UNKNOWN);
        self.all.reset(1, TypeData { traits: Traits::UNKNOWN, ..unknown });
        self.members.clear();
        self.announcements.clear();
        self.traits = Traits::empty();
    }

    /// How many [`TypeId`]s there are, for tables beside this one.
    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// All declared types, each after its parts.
    pub fn all(&self) -> impl Iterator<Item = TypeId> {
        self.all.indices().skip(1)
    }

    /// A struct's members, or a function type's parameters.
    #[inline]
    pub fn members(&self, ty: &TypeData) -> &[TypeId] {
        &self.members[ty.members.start as usize..ty.members.end as usize]
    }

    /// Whether an `OpTypeForwardPointer` before `user` names this id.
    pub fn is_announced(&self, id: Id, user: InstId) -> bool {
        self.announcements.get(&id).is_some_and(|&announcement| announcement < user)
    }

    #[inline(never)]
    pub(super) fn declare(
        &mut self,
        module: &Module,
        position: InstId,
        entities: &mut Entities,
        features: &Features,
    ) {
        let inst = module.inst(position);
        let &[_, id, ref args @ ..] = inst.words() else { return };
        if inst.op() == Op::TypeForwardPointer {
            return self.announce(module, Id(id), inst.index(), entities);
        }

        // What continues a long struct has no result.
        if inst.first_argument() != 2 {
            return;
        }
        // An announced pointer has its place already.
        let index = entities[inst.index()].ty.unwrap_or(self.all.next_index());
        let mut data = TypeData::bare(inst.index(), Id(id), inst.op(), index);
        self.describe(&mut data, args, module, entities, features);
        self.store(data, entities);
    }

    #[inline(always)]
    fn store(&mut self, data: TypeData, entities: &mut Entities) {
        let mut hints = Hints::empty();
        hints.set(Hints::POINTER, data.storage_class.is_some());
        hints.set(Hints::STORAGE_ONLY, data.traits.contains(Traits::STORAGE_ONLY));
        entities[data.inst].define(Role::Type, Some(data.index), hints);
        self.traits |= data.traits;
        match self.all.get_mut(data.index.index()) {
            Some(announced) => *announced = data,
            None => _ = self.all.push(data),
        }
    }

    #[cold]
    fn announce(&mut self, module: &Module, id: Id, announcement: InstId, entities: &mut Entities) {
        let is_pointer = |it: &Inst| matches!(it.op(), Op::TypePointer | Op::TypeUntypedPointerKHR);
        if let Some(pointer) = module.definition(id).filter(is_pointer)
            && entities[pointer.index()].ty.is_none()
            && pointer.index() > announcement
        {
            let mut data = TypeData::bare(pointer.index(), id, pointer.op(), self.all.next_index());
            data.set_pointer(pointer.arg(0));
            self.store(data, entities);
            self.announcements.insert(id, announcement);
        }
    }

    /// The type that is a part of another. What nests too deeply is cut off, so that even a refused type
    /// is safe to recurse into.
    #[inline(always)]
    fn part(&self, module: &Module, entities: &Entities, id: u32) -> TypeId {
        let entity = module.position_of(Id(id)).map(|position| &entities[position]);
        let ty = entity.filter(|it| it.role.get() == Role::Type).and_then(|it| it.ty);
        ty.filter(|&ty| self[ty].depth <= MAX_TYPE_DEPTH).unwrap_or(TypeId::UNKNOWN)
    }

    #[inline(always)]
    fn describe(
        &mut self,
        data: &mut TypeData,
        args: &[u32],
        module: &Module,
        entities: &Entities,
        features: &Features,
    ) {
        let (first, second) = (args.first().copied().unwrap_or(0), args.get(1).copied());
        let literal = second.unwrap_or(0);
        let length = || known_length(module, Id(literal));
        let (count, shape, traits) = match data.op {
            Op::TypeBool => return data.set_scalar(Scalars::BOOL, 1, Traits::BOOL),
            Op::TypeInt => {
                let scalar = if literal == 0 { Scalars::UNSIGNED } else { Scalars::SIGNED };
                return data.set_scalar(scalar, first, integer_traits(first, features));
            }
            Op::TypeFloat => {
                let traits = float_traits(first, second.map(FPEncoding), features);
                return data.set_scalar(Scalars::FLOAT, first, traits);
            }
            Op::TypePointer | Op::TypeUntypedPointerKHR => {
                data.element = second.map(|pointee| self.part(module, entities, pointee));
                return data.set_pointer(StorageClass(first));
            }
            Op::TypeStruct => {
                self.add_members(data, args, module, entities);
                self.members(data).iter().for_each(|&member| data.hold(&self[member]));
                data.traits |= Traits::STRUCT;
                data.struct_depth += 1;
                return;
            }
            Op::TypeFunction => {
                (data.element, data.traits) =
                    (Some(self.part(module, entities, first)), Traits::NO_NULL);
                return self.add_members(data, args.get(1..).unwrap_or_default(), module, entities);
            }
            Op::TypeVector if literal > 4 => (literal, Shapes::VECTOR, Traits::LONG_VECTOR),
            Op::TypeVector => (literal, Shapes::VECTOR, Traits::empty()),
            Op::TypeVectorIdEXT => (length(), Shapes::VECTOR, Traits::LONG_VECTOR),
            Op::TypeMatrix => (literal, Shapes::MATRIX, Traits::MATRIX),
            Op::TypeCooperativeMatrixKHR | Op::TypeCooperativeMatrixNV => {
                (0, Shapes::COOPERATIVE_MATRIX, Traits::COOPERATIVE_MATRIX)
            }
            Op::TypeArray => match length() {
                0 => (0, Shapes::empty(), Traits::SPECIALIZED_ARRAY),
                count => (count, Shapes::empty(), Traits::empty()),
            },
            Op::TypeRuntimeArray => (0, Shapes::empty(), Traits::RUNTIME_ARRAY | Traits::NO_NULL),
            Op::TypeNodePayloadArrayAMDX => (0, Shapes::empty(), Traits::NO_NULL),
            Op::TypeTensorARM if args.len() > 2 => (0, Shapes::empty(), Traits::TENSOR),
            Op::TypeTensorARM => (0, Shapes::empty(), Traits::TENSOR | Traits::NO_NULL),
            op => return data.traits = opaque_traits(op),
        };
        let element = &self[self.part(module, entities, first)];
        (data.element, data.count, data.shape, data.traits) =
            (Some(element.index), count, shape, traits);
        data.hold(element);
        if matches!(data.op, Op::TypeArray | Op::TypeRuntimeArray) {
            data.innermost = element.innermost;
        }
        if !shape.is_empty() {
            (data.scalar, data.width, data.component) =
                (element.scalar, element.width, element.component);
        }
    }

    #[inline(always)]
    fn add_members(
        &mut self,
        data: &mut TypeData,
        ids: &[u32],
        module: &Module,
        entities: &Entities,
    ) {
        let start = self.members.len() as u32;
        for &id in ids {
            self.members.push(self.part(module, entities, id));
        }
        (data.members, data.count) = (start..self.members.len() as u32, ids.len() as u32);
    }
}

/// The value of a length that no specialization can change, or 0.
fn known_length(module: &Module, id: Id) -> u32 {
    match module.definition(id).filter(|it| it.op() == Op::Constant).map(|it| it.args()) {
        Some(&[length] | &[length, 0]) => length,
        _ => 0,
    }
}
