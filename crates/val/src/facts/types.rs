//! The declared types, with the properties that checks ask about worked out once.
//!
//! Types are never interned: two equal structs with different ids are different types.

use std::ops::{Index, Range};

use bitflags::bitflags;
use foldhash::HashMap;
use spirula_base::{IndexVec, index_type};
use spirula_grammar::{Capability, FPEncoding, Op, StorageClass};
use spirula_spirv::{Id, Inst, InstId, Module};

use super::{Entity, Features, Role};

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

bitflags! {
    /// Kinds of scalar. A type has at most one, that of its components.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct Scalars: u8 {
        const BOOL = 1;
        const UNSIGNED = 1 << 1;
        const SIGNED = 1 << 2;
        const FLOAT = 1 << 3;
        const POINTER = 1 << 4;
        const INT = Self::UNSIGNED.bits() | Self::SIGNED.bits();
    }

    /// Ways to arrange scalars. A type has at most one.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct Shapes: u8 {
        const SCALAR = 1;
        /// `OpTypeVector` or `OpTypeVectorIdEXT`, which is also the cooperative vector.
        const VECTOR = 1 << 1;
        const MATRIX = 1 << 2;
        const COOPERATIVE_MATRIX = 1 << 3;
    }

    /// What a type is or holds, at any depth, but not behind a pointer.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct Traits: u32 {
        const BOOL = 1;
        const INT8 = 1 << 1;
        const INT16 = 1 << 2;
        /// IEEE 754's 16-bit float.
        const FLOAT16 = 1 << 3;
        const BFLOAT16 = 1 << 4;
        /// The E4M3 and E5M2 floats.
        const FLOAT8 = 1 << 5;
        /// The element and scale formats of OCP microscaling.
        const MICROSCALING = 1 << 6;
        /// An 8- or 16-bit type without the capability for arithmetic on it.
        const STORAGE_ONLY = 1 << 7;
        const POINTER = 1 << 8;
        const RUNTIME_ARRAY = 1 << 9;
        const STRUCT = 1 << 10;
        /// An image, a sampler, or a sampled image.
        const IMAGE_OR_SAMPLER = 1 << 11;
        /// A type without a defined size or bit pattern, images and samplers among them.
        const OPAQUE = 1 << 12;
        const COOPERATIVE_MATRIX = 1 << 13;
        /// An `OpTypeVectorIdEXT`, or a vector of more than four components.
        const LONG_VECTOR = 1 << 14;
        const MATRIX = 1 << 15;
        /// A type that `OpConstantNull` cannot make.
        const NO_NULL = 1 << 16;
        const TENSOR = 1 << 17;
const STORAGE_BUFFER_POINTER = 1 << 18;
const WORKGROUP_POINTER = 1 << 19;
        /// A pointer that is neither of those two, nor into `PhysicalStorageBuffer`.
        const OTHER_POINTER = 1 << 20;
        /// A part that is no type.
const UNKNOWN = 1 << 22;
/// A float of 4 or 6 bits.
        const SUB_BYTE = 1 << 21;
    }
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

pub struct Types {
    all: IndexVec<TypeId, TypeData>,
    members: Vec<TypeId>,
    /// Pointer types that were announced, each with its `OpTypeForwardPointer`.
    forward: HashMap<Id, (TypeId, InstId)>,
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
    pub(super) fn new() -> Self {
        let mut all = IndexVec::from(Vec::with_capacity(48));
        let unknown = TypeData::bare(InstId::new(0), Id(0), Op::Nop, TypeId::UNKNOWN);
        all.push(TypeData { traits: Traits::UNKNOWN, ..unknown });
        Self {
            all,
            members: Vec::with_capacity(64),
            forward: HashMap::default(),
            traits: Traits::empty(),
        }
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
        self.forward.get(&id).is_some_and(|&(_, announcement)| announcement < user)
    }

    /// The type with this id, if it has been declared or announced.
    #[inline]
    pub(super) fn resolve(&self, module: &Module, earlier: &Entities, id: Id) -> Option<TypeId> {
        match earlier.get(module.position_of(id)?.index()) {
            Some(entity) => entity.ty.filter(|_| entity.role.get() == Role::Type),
            None => self.forward.get(&id).map(|&(ty, _)| ty),
        }
    }

    pub(super) fn declare(
        &mut self,
        module: &Module,
        inst: &Inst,
        earlier: &Entities,
        features: &Features,
    ) -> Option<TypeId> {
        if inst.op() == Op::TypeForwardPointer {
            self.announce(
                module.definition(inst.id(0)).filter(|it| it.index() > inst.index())?,
                inst.index(),
            );
            return None;
        }
        let id = inst.result()?;
        let announced = self.forward.get(&id).map(|&(ty, _)| ty);
        let this = announced.unwrap_or(self.all.next_index());
        let data = self.describe(
            module,
            inst,
            earlier,
            features,
            TypeData::bare(inst.index(), id, inst.op(), this),
        );
        self.traits |= data.traits;
        match announced {
            Some(slot) => self.all[slot] = data,
            None => _ = self.all.push(data),
        }
        Some(this)
    }

    fn announce(&mut self, pointer: Inst, announcement: InstId) {
        let id = pointer.result().unwrap_or_default();
        if matches!(pointer.op(), Op::TypePointer | Op::TypeUntypedPointerKHR)
            && !self.forward.contains_key(&id)
        {
            let mut data = TypeData::bare(pointer.index(), id, pointer.op(), self.all.next_index());
            data.set_pointer(pointer.arg(0));
            self.forward.insert(id, (self.all.push(data), announcement));
        }
    }

    fn describe(
        &mut self,
        module: &Module,
        inst: &Inst,
        earlier: &Entities,
        features: &Features,
        mut data: TypeData,
    ) -> TypeData {
        // What nests too deeply is cut off, so that even a refused type is safe to recurse into.
        let part = |types: &Self, word: u32| {
            let ty = types.resolve(module, earlier, Id(word));
            ty.filter(|&ty| types[ty].depth <= MAX_TYPE_DEPTH).unwrap_or(TypeId::UNKNOWN)
        };
        let length = |index| known_length(module, inst.id(index));
        let (count, shape, traits) = match inst.op() {
            Op::TypeBool => {
                data.set_scalar(Scalars::BOOL, 1, Traits::BOOL);
                return data;
            }
            Op::TypeInt | Op::TypeFloat => {
                let (scalar, traits) = describe_number(inst, features);
                data.set_scalar(scalar, inst.arg(0), traits);
                return data;
            }
            Op::TypePointer | Op::TypeUntypedPointerKHR => {
                data.set_pointer(inst.arg(0));
                data.element = inst.try_arg(1).map(|word| part(self, word));
                return data;
            }
            Op::TypeStruct | Op::TypeFunction => {
                let is_struct = inst.op() == Op::TypeStruct;
                let start = self.members.len() as u32;
                for &word in inst.args_from(usize::from(!is_struct)) {
                    self.members.push(part(self, word));
                }
                data.members = start..self.members.len() as u32;
                data.count = data.members.len() as u32;
                if is_struct {
                    self.members(&data).iter().for_each(|&member| data.hold(&self[member]));
                    data.traits |= Traits::STRUCT;
                    data.struct_depth += 1;
                } else {
                    (data.element, data.traits) = (Some(part(self, inst.arg(0))), Traits::NO_NULL);
                }
                return data;
            }
            Op::TypeVector if inst.arg::<u32>(1) > 4 => {
                (inst.arg(1), Shapes::VECTOR, Traits::LONG_VECTOR)
            }
            Op::TypeVector => (inst.arg(1), Shapes::VECTOR, Traits::empty()),
            Op::TypeVectorIdEXT => (length(1), Shapes::VECTOR, Traits::LONG_VECTOR),
            Op::TypeMatrix => (inst.arg(1), Shapes::MATRIX, Traits::MATRIX),
            Op::TypeCooperativeMatrixKHR | Op::TypeCooperativeMatrixNV => {
                (0, Shapes::COOPERATIVE_MATRIX, Traits::COOPERATIVE_MATRIX)
            }
            Op::TypeArray => (length(1), Shapes::empty(), Traits::empty()),
            Op::TypeRuntimeArray => (0, Shapes::empty(), Traits::RUNTIME_ARRAY | Traits::NO_NULL),
            Op::TypeNodePayloadArrayAMDX => (0, Shapes::empty(), Traits::NO_NULL),
            Op::TypeTensorARM if inst.args().len() > 2 => (0, Shapes::empty(), Traits::TENSOR),
            Op::TypeTensorARM => (0, Shapes::empty(), Traits::TENSOR | Traits::NO_NULL),
            op => {
                data.traits = opaque_traits(op);
                return data;
            }
        };
        let element = part(self, inst.arg(0));
        (data.element, data.count, data.shape, data.traits) = (Some(element), count, shape, traits);
        data.hold(&self[element]);
        if !shape.is_empty() {
            let element = &self[element];
            (data.scalar, data.width, data.component) =
                (element.scalar, element.width, element.component);
        }
        data
    }
}

/// The value of a length that no specialization can change, or 0.
fn known_length(module: &Module, id: Id) -> u32 {
    match module.definition(id).filter(|it| it.op() == Op::Constant).map(|it| it.args()) {
        Some(&[length] | &[length, 0]) => length,
        _ => 0,
    }
}

fn describe_number(inst: &Inst, features: &Features) -> (Scalars, Traits) {
    let narrow = |traits: Traits, arithmetic: Capability| {
        let has = |capability| features.capabilities.contains(capability);
        if has(Capability::Shader) && !has(arithmetic) {
            traits | Traits::STORAGE_ONLY
        } else {
            traits
        }
    };
    if inst.op() == Op::TypeInt {
        let scalar = if inst.arg::<u32>(1) == 0 { Scalars::UNSIGNED } else { Scalars::SIGNED };
        return match inst.arg::<u32>(0) {
            8 => (scalar, narrow(Traits::INT8, Capability::Int8)),
            16 => (scalar, narrow(Traits::INT16, Capability::Int16)),
            _ => (scalar, Traits::empty()),
        };
    }
    let traits = match inst.try_arg(1) {
        None if inst.arg::<u32>(0) == 16 => narrow(Traits::FLOAT16, Capability::Float16),
        None => Traits::empty(),
        Some(FPEncoding::BFloat16KHR) => Traits::BFLOAT16,
        Some(FPEncoding::Float8E4M3EXT | FPEncoding::Float8E5M2EXT) => Traits::FLOAT8,
        Some(_) if inst.arg::<u32>(0) < 8 => Traits::MICROSCALING | Traits::SUB_BYTE,
        Some(_) => Traits::MICROSCALING,
    };
    (Scalars::FLOAT, traits)
}

fn opaque_traits(op: Op) -> Traits {
    match op {
        Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage => {
            Traits::IMAGE_OR_SAMPLER | Traits::OPAQUE | Traits::NO_NULL
        }
        Op::TypeEvent | Op::TypeDeviceEvent | Op::TypeReserveId | Op::TypeQueue => Traits::OPAQUE,
        Op::TypeOpaque
        | Op::TypePipe
        | Op::TypePipeStorage
        | Op::TypeNamedBarrier
        | Op::TypeBufferEXT
        | Op::TypeAccelerationStructureKHR
        | Op::TypeRayQueryKHR
        | Op::TypeHitObjectNV
        | Op::TypeHitObjectEXT => Traits::OPAQUE | Traits::NO_NULL,
        _ => Traits::NO_NULL,
    }
}
