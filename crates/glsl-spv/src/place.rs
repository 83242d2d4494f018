//! L-values: what an expression of indices, members and swizzles refers to.

use smallvec::SmallVec;
use spirula_glsl::tree::{ModeFlags, NodeId, NodeKind, Swizzle};
use spirula_glsl::types::{
    Dimension, Flags, Qualifiers, SamplerKind, Scalar, Storage, StructId, Type, TypeId,
};
use spirula_grammar::{Capability, Op, StorageClass};
use spirula_spirv::Id;

use crate::generator::{Generator, Traits, Typed};
use crate::interface::is_buffer_type;
use crate::mode::{Mode, is_relaxed};
use crate::types::Form;

/// The alignment of a buffer reference that states none.
const DEFAULT_REFERENCE_ALIGNMENT: u32 = 16;

/// A part of memory. All of its indices are evaluated, so using it again repeats no effect.
#[derive(Clone)]
pub(crate) struct Place {
    pub base: Id,
    pub class: StorageClass,
    pub indices: SmallVec<[Id; 4]>,
    /// The type of what the indices lead to, before the swizzle.
    pub ty: TypeId,
    pub form: Form,
    pub swizzle: Option<Swizzle>,
    /// The memory qualifiers and `nonuniformEXT` of all that encloses it.
    pub flags: Flags,
    pub relaxed: bool,
    /// In physical storage, a number whose lowest set bit is the alignment.
    pub alignment: u32,
    /// If `base` is an untyped pointer, the type that the indices lead through.
    pub untyped: Option<Id>,
}

impl Place {
    /// All of a variable.
    pub fn new(base: Id, class: StorageClass, ty: TypeId, form: Form) -> Self {
        Self {
            base,
            class,
            indices: SmallVec::new(),
            ty,
            form,
            swizzle: None,
            flags: Flags::empty(),
            relaxed: false,
            alignment: 0,
            untyped: None,
        }
    }

    /// Takes on what a variable's or a member's qualifiers say about accesses.
    pub fn qualify(&mut self, qualifiers: Qualifiers) {
        self.flags |= qualifiers.flags & (Flags::MEMORY | Flags::NON_UNIFORM);
        if qualifiers.storage == Storage::Shared {
            self.flags |= Flags::WORKGROUP_COHERENT;
        }
        self.relaxed = is_relaxed(qualifiers.precision);
    }
}

/// What an expression stands for.
pub(crate) enum Access {
    Value(Typed),
    Memory(Place),
}

/// An index that is known, or one that is computed.
#[derive(Clone, Copy)]
pub(crate) enum Index {
    Known(u32),
    Computed(Id),
}

impl Generator<'_> {
    /// The memory that `node` refers to. A value that has none is put into a variable.
    pub fn place(&mut self, node: NodeId) -> Place {
        match self.access(node) {
            Access::Value(value) => self.spill(value),
            Access::Memory(place) => place,
        }
    }

    pub fn read(&mut self, access: Access) -> Typed {
        match access {
            Access::Value(value) => value,
            Access::Memory(place) => Typed { id: self.load(&place), ty: self.place_type(&place) },
        }
    }

    /// The type of what a load of `place` gives.
    pub fn place_type(&self, place: &Place) -> TypeId {
        place.swizzle.map_or(place.ty, |swizzle| self.swizzled_type(place.ty, swizzle))
    }

    fn swizzled_type(&self, vector: TypeId, swizzle: Swizzle) -> TypeId {
        let length = swizzle.components().len() as u8;
        self.types.scalar(vector).map_or(vector, |scalar| TypeId::vector(scalar, length))
    }

    /// Evaluates the base and the indices of `node`, but does not load it.
    pub fn access(&mut self, node: NodeId) -> Access {
        let tree = self.tree;
        if let NodeKind::Variable(variable) = tree[node].kind {
            return self.variable(variable);
        }
        let (mut steps, mut root) = (SmallVec::<[NodeId; 8]>::new(), node);
        while let NodeKind::Index(base, _)
        | NodeKind::Member(base, _)
        | NodeKind::Swizzle(base, _)
        | NodeKind::NonUniform(base) = tree[root].kind
        {
            steps.push(root);
            root = base;
        }
        let mut access = match tree[root].kind {
            NodeKind::Variable(variable) => self.variable(variable),
            _ => Access::Value(self.typed(root)),
        };
        let outer = self.mode;
        while let Some(step) = steps.pop() {
            self.mode = Mode::of(&tree[step]);
            access = match tree[step].kind {
                NodeKind::Index(_, index) => {
                    let index = self.index_value(index);
                    self.index(access, index)
                }
                kind => self.step(access, kind),
            };
        }
        self.mode = outer;
        access
    }

    /// Applies a member, a swizzle or `nonuniformEXT`.
    fn step(&mut self, access: Access, kind: NodeKind) -> Access {
        match (kind, access) {
            (NodeKind::Member(_, index), access) => self.member(access, index),
            (NodeKind::Swizzle(_, swizzle), Access::Value(vector)) => {
                Access::Value(self.swizzle(vector, swizzle))
            }
            (NodeKind::Swizzle(_, swizzle), Access::Memory(mut place)) => {
                let picked = swizzle.components().iter().map(|&component| {
                    place.swizzle.map_or(component, |inner| inner.components()[component as usize])
                });
                place.swizzle = Some(Swizzle::new(picked));
                Access::Memory(place)
            }
            (_, Access::Memory(mut place)) => {
                place.flags |= Flags::NON_UNIFORM;
                Access::Memory(place)
            }
            (_, Access::Value(value)) => {
                let id = self.op(Op::CopyObject, value.ty, value.id);
                self.make_non_uniform(id);
                Access::Value(Typed { id, ..value })
            }
        }
    }

    /// Evaluates an index.
    pub fn index_value(&mut self, node: NodeId) -> Index {
        if let Some(index @ 0..=0x7fff_ffff) = self.tree.integer(node) {
            return Index::Known(index as u32);
        }
        let index = self.typed(node);
        // SPIR-V reads every index as signed, so an unsigned one may have to be widened.
        let promotes = self.unit.modes.flags.contains(ModeFlags::PROMOTE_UINT32_INDICES);
        let id = match self.types.scalar(index.ty) {
            Some(Scalar::Uint8 | Scalar::Uint16) => self.convert(index, TypeId::UINT),
            Some(Scalar::Uint) if promotes => self.convert(index, TypeId::scalar(Scalar::Uint64)),
            _ => index.id,
        };
        if self.is(index.id, Traits::NON_UNIFORM) {
            self.make_non_uniform(id);
        }
        Index::Computed(id)
    }

    fn index(&mut self, access: Access, index: Index) -> Access {
        let mut place = match (access, index) {
            (Access::Memory(place), _) => place,
            (Access::Value(whole), Index::Known(index)) if self.has_part(whole.ty, index) => {
                return Access::Value(self.extract(whole, index));
            }
            (Access::Value(vector), Index::Computed(index)) if vector.ty.is_vector() => {
                let ty = self.part_type(vector.ty, 0);
                let id = self.op(Op::VectorExtractDynamic, ty, (vector.id, index));
                return Access::Value(Typed { id, ty });
            }
            (Access::Value(whole), _) => self.spill(whole),
        };
        self.enter_element(&mut place, index);
        Access::Memory(place)
    }

    /// Whether `OpCompositeExtract` may take this index.
    fn has_part(&self, ty: TypeId, index: u32) -> bool {
        index < self.part_count(ty) || ty.is_scalar()
    }

    /// Narrows `place` to an element, a column or a component.
    pub fn enter_element(&mut self, place: &mut Place, index: Index) {
        if place.ty.is_scalar() {
            place.swizzle = None;
            return;
        }
        let index = match (place.swizzle.take(), index) {
            (None, _) => index,
            (Some(swizzle), Index::Known(index)) => {
                Index::Known(swizzle.components().get(index as usize).copied().unwrap_or(0).into())
            }
            (Some(swizzle), Index::Computed(index)) => {
                let picked = swizzle.components().iter().map(|&it| self.int(it.into()));
                let picked: SmallVec<[Id; 4]> = picked.collect();
                let table =
                    self.composite(TypeId::vector(Scalar::Int, picked.len() as u8), &picked);
                let int = self.ty(TypeId::INT);
                Index::Computed(self.module.value(Op::VectorExtractDynamic, int, (table, index)))
            }
        };
        if place.class == StorageClass::PhysicalStorageBuffer {
            place.alignment |= self.element_alignment(place, index);
        }
        let id = match index {
            Index::Known(index) => self.int(index as i32),
            Index::Computed(id) => {
                let is_non_uniform = self.is(id, Traits::NON_UNIFORM);
                if is_non_uniform {
                    place.flags |= Flags::NON_UNIFORM;
                }
                self.require_indexing_capability(place, is_non_uniform);
                id
            }
        };
        place.indices.push(id);
        place.ty = self.part_type(place.ty, 0);
    }

    fn element_alignment(&mut self, place: &Place, index: Index) -> u32 {
        let step = match self.types.scalar(place.ty) {
            Some(scalar) => return scalar.bits().div_ceil(8),
            None => self.stride(place.ty, place.form).unwrap_or(1),
        };
        match index {
            Index::Known(index) => step.wrapping_mul(index),
            Index::Computed(_) => step,
        }
    }

    /// Declares what a computed index into an array of descriptors needs.
    fn require_indexing_capability(&mut self, array: &Place, is_non_uniform: bool) {
        use Capability as C;
        let element = self.types.innermost(array.ty);
        let (if_uniform, if_not) = match self.types[element] {
            Type::Sampler(sampler) => match (sampler.kind, sampler.dimension) {
                (SamplerKind::Subpass, _) => (
                    Some(C::InputAttachmentArrayDynamicIndexing),
                    C::InputAttachmentArrayNonUniformIndexing,
                ),
                (SamplerKind::Image, Dimension::Buffer) => (
                    Some(C::StorageTexelBufferArrayDynamicIndexing),
                    C::StorageTexelBufferArrayNonUniformIndexing,
                ),
                (_, Dimension::Buffer) => (
                    Some(C::UniformTexelBufferArrayDynamicIndexing),
                    C::UniformTexelBufferArrayNonUniformIndexing,
                ),
                (SamplerKind::Image, _) => (None, C::StorageImageArrayNonUniformIndexing),
                (SamplerKind::Sampler, _) => return,
                _ => (None, C::SampledImageArrayNonUniformIndexing),
            },
            Type::Struct(id) => match self.types[id].block.map(|block| block.storage) {
                Some(Storage::Buffer) => (None, C::StorageBufferArrayNonUniformIndexing),
                Some(Storage::Uniform) => (None, C::UniformBufferArrayNonUniformIndexing),
                _ => return,
            },
            _ => return,
        };
        if let Some(capability) = if is_non_uniform { Some(if_not) } else { if_uniform } {
            self.module.capability(capability);
        }
    }

    fn member(&mut self, access: Access, index: u32) -> Access {
        let ty = match &access {
            Access::Value(value) => value.ty,
            Access::Memory(place) => place.ty,
        };
        match (self.types[ty], access) {
            (Type::Reference(block), Access::Memory(mut place))
                if is_buffer_type(self.types, block) =>
            {
                self.enter_member(&mut place, block, index);
                Access::Memory(place)
            }
            (Type::Reference(block), access) => {
                let mut place = self.dereference(access, block);
                self.enter_member(&mut place, block, index);
                Access::Memory(place)
            }
            (Type::Struct(id), Access::Memory(mut place)) => {
                self.enter_member(&mut place, id, index);
                Access::Memory(place)
            }
            (_, access) => {
                let structure = self.read(access);
                Access::Value(self.extract(structure, index))
            }
        }
    }

    /// The block that a reference refers to. The place is of use only to enter a member.
    fn dereference(&mut self, reference: Access, block: StructId) -> Place {
        // Qualifiers on a variable that holds a reference are about what it refers to.
        let inherited = match &reference {
            Access::Memory(place) if place.class == StorageClass::Workgroup => {
                place.flags - Flags::WORKGROUP_COHERENT
            }
            Access::Memory(place) => place.flags,
            Access::Value(_) => Flags::empty(),
        };
        let Typed { id, ty } = self.read(reference);
        let class = StorageClass::PhysicalStorageBuffer;
        let mut place = Place::new(id, class, ty, self.referent_form(block));
        let qualifiers = self.types[block].block.unwrap_or_default();
        place.qualify(qualifiers);
        place.flags |= inherited;
        let alignment = self.types[qualifiers.layout].buffer_reference_align;
        place.alignment = alignment.unwrap_or(DEFAULT_REFERENCE_ALIGNMENT);
        place
    }

    /// Narrows `place` to a member.
    fn enter_member(&mut self, place: &mut Place, structure: StructId, index: u32) {
        let member = &self.types[structure].members[index as usize];
        self.follow_descriptor(place, structure);
        if let Some(builtin) = member.qualifiers.builtin {
            self.use_builtin_member(builtin);
        }
        if place.class == StorageClass::PhysicalStorageBuffer {
            place.alignment |= self.member_offset(structure, index, place.form).unwrap_or(1);
        }
        place.indices.push(self.int(self.member_index(structure, index) as i32));
        place.qualify(member.qualifiers);
        (place.ty, place.form) = (member.ty, self.member_form(member, place.form));
    }

    /// A member or an element of `whole`.
    pub fn part(&mut self, whole: &Place, index: u32) -> Place {
        let mut part = whole.clone();
        match self.types[whole.ty] {
            Type::Struct(id) => self.enter_member(&mut part, id, index),
            _ => self.enter_element(&mut part, Index::Known(index)),
        }
        part
    }

    /// A member, an element, a column or a component of a value.
    pub fn extract(&mut self, whole: Typed, index: u32) -> Typed {
        if whole.ty.is_scalar() {
            return whole;
        }
        let ty = self.part_type(whole.ty, index);
        Typed { id: self.op(Op::CompositeExtract, ty, (whole.id, index)), ty }
    }

    pub fn swizzle(&mut self, vector: Typed, swizzle: Swizzle) -> Typed {
        let ty = self.swizzled_type(vector.ty, swizzle);
        let components = swizzle.components();
        let picked = [0, 1, 2, 3].map(|at| components.get(at).map_or(0, |&it| u32::from(it)));
        let picked = &picked[..components.len()];
        let id = match *picked {
            _ if vector.ty.is_scalar() => self.splat(self.types[ty], vector.id),
            [only] => self.extract(vector, only).id,
            _ if ty == vector.ty && picked.iter().copied().eq(0..picked.len() as u32) => vector.id,
            _ => self.op(Op::VectorShuffle, ty, (vector.id, vector.id, picked)),
        };
        Typed { id, ty }
    }

    /// The pointer to `place`, whose swizzle is ignored.
    pub fn pointer(&mut self, place: &Place) -> Id {
        if place.indices.is_empty() {
            return place.base;
        }
        let (op, ty) = match place.untyped {
            Some(_) => (Op::UntypedAccessChainKHR, self.untyped_pointer_type(place.class)),
            None => {
                let pointee = self.formed_type(place.ty, place.form);
                (Op::AccessChain, self.pointer_type(place.class, pointee))
            }
        };
        let pointer = self.module.value(op, ty, (place.untyped, place.base, &place.indices[..]));
        if place.flags.contains(Flags::NON_UNIFORM) {
            self.make_non_uniform(pointer);
        }
        pointer
    }

    /// Makes the pointer to `place` now, for a place that will be used twice.
    pub fn pin(&mut self, place: &mut Place) {
        if place.swizzle.is_none() && place.untyped.is_none() && place.ty.is_numeric() {
            place.base = self.pointer(place);
            place.indices.clear();
        }
    }

    /// Puts a value into memory, where any index can reach it.
    pub fn spill(&mut self, value: Typed) -> Place {
        if self.is(value.id, Traits::CONSTANT) {
            return self.table(value);
        }
        let mut place = self.temporary(value.ty);
        place.relaxed = self.mode.contains(Mode::RELAXED);
        self.store(&place, value.id);
        place
    }
}
