//! Interned types, and the qualifiers that go beside them.
//!
//! A [`TypeId`] names a shape only. Storage, precision and layout are [`Qualifiers`], which
//! variables, members and nodes carry. Equal shapes have equal ids, with one exception: an array
//! whose [`Size::Implicit`] was settled later. [`Types::resolved`] removes that difference.

mod display;
mod layout;
mod qualifiers;
mod sampler;
mod scalar;
mod shape;

use std::hash::BuildHasher;
use std::ops::{Index, IndexMut};

use foldhash::HashMap;
use smallvec::SmallVec;
use spirula_base::IndexVec;

pub use layout::{ImageFormat, Layout, LayoutFlags, LayoutId, MatrixOrder, Packing};
pub use qualifiers::{Flags, Precision, Qualifiers, Storage};
pub use sampler::{Dimension, Sampler, SamplerKind};
pub use scalar::Scalar;
pub use shape::{
    Contents, Element, Member, ParametersId, Size, SizeSlot, SlotId, Struct, StructId, Type, TypeId,
};

/// All types and layouts. Index it by a `TypeId`, `StructId`, `SlotId`, `LayoutId` or
/// `ParametersId`.
#[derive(Debug, Clone)]
pub struct Types {
    entries: IndexVec<TypeId, Entry>,
    ids: HashMap<Type, TypeId>,
    structs: IndexVec<StructId, Struct>,
    slots: IndexVec<SlotId, SizeSlot>,
    layouts: IndexVec<LayoutId, Layout>,
    /// The layouts by their hashes, which are much smaller than they are.
    layout_ids: HashMap<u64, SmallVec<[LayoutId; 2]>>,
    parameters: IndexVec<ParametersId, SmallVec<[Size; 4]>>,
    parameter_ids: HashMap<SmallVec<[Size; 4]>, ParametersId>,
}

/// A type, with the facts that would otherwise take a walk over it.
#[derive(Debug, Clone, Copy)]
struct Entry {
    ty: Type,
    contents: Contents,
    components: u32,
    depth: u16,
    scalar: Option<Scalar>,
}

impl Default for Types {
    fn default() -> Self {
        let mut types = Self {
            entries: Vec::with_capacity(TypeId::NUMERIC + 64).into(),
            ids: HashMap::default(),
            structs: IndexVec::new(),
            slots: IndexVec::new(),
            layouts: vec![Layout::default()].into(),
            layout_ids: HashMap::default(),
            parameters: IndexVec::new(),
            parameter_ids: HashMap::default(),
        };
        for scalar in Scalar::ALL {
            types.push(Type::Scalar(scalar));
            for length in 2..=4 {
                types.push(Type::Vector(scalar, length));
            }
            for shape in 0..9 {
                types.push(Type::Matrix { scalar, columns: shape / 3 + 2, rows: shape % 3 + 2 });
            }
        }
        types.push(Type::Void);
        types
    }
}

/// Making types.
impl Types {
    /// The id of `ty`.
    pub fn intern(&mut self, ty: Type) -> TypeId {
        match ty {
            Type::Void => TypeId::VOID,
            Type::Scalar(scalar) => TypeId::scalar(scalar),
            Type::Vector(scalar, length) => TypeId::vector(scalar, length),
            Type::LongVector(scalar, Size::Fixed(length @ 2..=4)) => {
                TypeId::vector(scalar, length as u8)
            }
            Type::Matrix { scalar, columns, rows } => TypeId::matrix(scalar, columns, rows),
            _ => self.ids.get(&ty).copied().unwrap_or_else(|| {
                let id = self.push(ty);
                self.ids.insert(ty, id);
                id
            }),
        }
    }

    /// An array of a constant length.
    pub fn array(&mut self, element: TypeId, length: u32) -> TypeId {
        self.intern(Type::Array(element, Size::Fixed(length)))
    }

    /// An array without a size, with a new slot.
    pub fn unsized_array(&mut self, element: TypeId) -> TypeId {
        let slot = self.slots.push(SizeSlot::default());
        self.intern(Type::Array(element, Size::Implicit(slot)))
    }

    /// Adds a structure or a block. Give it its members' types before interning [`Type::Struct`].
    pub fn add_struct(&mut self, definition: Struct) -> StructId {
        self.structs.push(definition)
    }

    /// Adds a structure or a block, and returns its type.
    pub fn struct_type(&mut self, definition: Struct) -> TypeId {
        let id = self.add_struct(definition);
        self.intern(Type::Struct(id))
    }

    /// Adds a member to a block that is already a type, and returns its index.
    pub fn push_member(&mut self, block: TypeId, member: Member) -> u32 {
        let Type::Struct(id) = self[block] else { return 0 };
        let (inner, entry) = (self.entries[member.ty], &mut self.entries[block]);
        entry.contents |= inner.contents;
        entry.components = entry.components.saturating_add(inner.components);
        entry.depth = entry.depth.max(inner.depth.saturating_add(1));
        self.structs[id].members.push(member);
        self.structs[id].members.len() as u32 - 1
    }

    /// The id of a list of type parameters.
    pub fn intern_parameters(&mut self, sizes: &[Size]) -> ParametersId {
        *self
            .parameter_ids
            .entry(sizes.into())
            .or_insert_with(|| self.parameters.push(sizes.into()))
    }

    /// The id of `layout`.
    pub fn intern_layout(&mut self, layout: Layout) -> LayoutId {
        if layout == self.layouts[LayoutId::NONE] {
            return LayoutId::NONE;
        }
        let hash = self.layout_ids.hasher().hash_one(layout);
        let alike = self.layout_ids.entry(hash).or_default();
        alike.iter().copied().find(|&id| self.layouts[id] == layout).unwrap_or_else(|| {
            alike.push(self.layouts.next_index());
            self.layouts.push(layout)
        })
    }

    /// Changes the layout of `qualifiers`.
    pub fn edit_layout(&mut self, qualifiers: &mut Qualifiers, edit: impl FnOnce(&mut Layout)) {
        let mut layout = self[qualifiers.layout];
        edit(&mut layout);
        if layout != self[qualifiers.layout] {
            qualifiers.layout = self.intern_layout(layout);
        }
    }

    /// `ty` with components of another type. Arrays, structures and handles stay as they are.
    #[inline]
    pub fn with_scalar(&mut self, ty: TypeId, scalar: Scalar) -> TypeId {
        if ty.is_numeric() {
            return ty.numeric_with(scalar);
        }
        self.intern(match self[ty] {
            Type::CooperativeMatrix(_, sizes) => {
                Type::CooperativeMatrix(Element::Scalar(scalar), sizes)
            }
            Type::CooperativeMatrixNv(_, sizes) => Type::CooperativeMatrixNv(scalar, sizes),
            Type::CooperativeVector(_, length) => Type::CooperativeVector(scalar, length),
            Type::LongVector(_, length) => Type::LongVector(scalar, length),
            other => other,
        })
    }

    /// `ty` with its settled implicit sizes as fixed ones. Members of structures stay as they are.
    #[inline]
    pub fn resolved(&mut self, ty: TypeId) -> TypeId {
        if ty.is_numeric() || !self.contains(ty, Contents::IMPLICIT_SIZE) {
            return ty;
        }
        self.resolved_array(ty)
    }

    fn resolved_array(&mut self, ty: TypeId) -> TypeId {
        let Type::Array(element, size) = self[ty] else { return ty };
        let size = match size {
            Size::Implicit(slot) => self[slot].size.map_or(size, Size::Fixed),
            _ => size,
        };
        let element = self.resolved(element);
        self.intern(Type::Array(element, size))
    }

    #[inline]
    fn push(&mut self, ty: Type) -> TypeId {
        self.entries.push(self.entry(ty))
    }

    /// Brings the facts about all types up to date, after members have been changed in place.
    pub fn refresh(&mut self) {
        let all = self.entries.indices();
        // A block that has grown may be older than the types of its members.
        for id in all.clone().chain(all) {
            self.entries[id] = self.entry(self[id]);
        }
    }

    #[inline]
    fn entry(&self, ty: Type) -> Entry {
        let leaf = |contents, components| Entry {
            ty,
            contents,
            components,
            depth: 0,
            scalar: ty.scalar(),
        };
        let length = |size| self.length(size).unwrap_or(0);
        match ty {
            Type::Void | Type::String | Type::Function => leaf(Contents::empty(), 1),
            Type::Scalar(scalar) => leaf(Contents::of(scalar), 1),
            Type::Vector(scalar, length) => leaf(Contents::of(scalar), length.into()),
            Type::Matrix { scalar, columns, rows } => {
                leaf(Contents::of(scalar) | Contents::MATRIX, (columns * rows).into())
            }
            Type::Array(element, size) => self.array_entry(element, size),
            Type::Struct(id) => self.struct_entry(id),
            Type::Reference(_) => leaf(Contents::REFERENCE, 1),
            Type::Sampler(_) => leaf(Contents::SAMPLER, 1),
            Type::AtomicUint => leaf(Contents::ATOMIC_UINT, 1),
            Type::AccelerationStructure => leaf(Contents::ACCELERATION_STRUCTURE, 1),
            Type::RayQuery => leaf(Contents::RAY_QUERY, 1),
            Type::HitObjectNv | Type::HitObjectExt => leaf(Contents::HIT_OBJECT, 1),
            Type::CooperativeMatrix(Element::Scalar(scalar), _)
            | Type::CooperativeMatrixNv(scalar, _) => {
                leaf(Contents::of(scalar) | Contents::COOPERATIVE_MATRIX, 1)
            }
            Type::CooperativeMatrix(..) => leaf(Contents::SPIRV | Contents::COOPERATIVE_MATRIX, 1),
            Type::CooperativeVector(scalar, size) => {
                leaf(Contents::of(scalar) | Contents::COOPERATIVE_VECTOR, length(size))
            }
            Type::LongVector(scalar, size) => {
                leaf(Contents::of(scalar) | Contents::LONG_VECTOR, length(size))
            }
            Type::Tensor(..) => leaf(Contents::TENSOR, 1),
            Type::TensorLayout(_) | Type::TensorView(_) => leaf(Contents::TENSOR_ADDRESSING, 1),
            Type::Spirv(_) => leaf(Contents::SPIRV, 1),
        }
    }

    fn array_entry(&self, element: TypeId, size: Size) -> Entry {
        let inner = self.entries[element];
        let own = match size {
            Size::Fixed(_) => Contents::empty(),
            Size::Specialized { .. } => Contents::SPECIALIZED_SIZE,
            Size::Implicit(_) => Contents::IMPLICIT_SIZE,
        };
        Entry {
            ty: Type::Array(element, size),
            contents: inner.contents | Contents::ARRAY | own,
            components: inner.components.saturating_mul(self.length(size).unwrap_or(0)),
            depth: inner.depth.saturating_add(1),
            scalar: None,
        }
    }

    fn struct_entry(&self, id: StructId) -> Entry {
        let mut entry = Entry {
            ty: Type::Struct(id),
            contents: Contents::STRUCT,
            components: 0,
            depth: 1,
            scalar: None,
        };
        for member in &self.structs[id].members {
            let inner = self.entries[member.ty];
            entry.contents |= inner.contents;
            entry.components = entry.components.saturating_add(inner.components);
            entry.depth = entry.depth.max(inner.depth + 1);
        }
        entry
    }
}

/// Asking about types.
impl Types {
    /// All that `ty` is or holds.
    #[inline]
    pub fn contents(&self, ty: TypeId) -> Contents {
        self.entries[ty].contents
    }

    /// Whether `ty` is or holds any of `contents`.
    #[inline]
    pub fn contains(&self, ty: TypeId, contents: Contents) -> bool {
        self.contents(ty).intersects(contents)
    }

    /// How many values a constant of this type has, saturating. A cooperative matrix has one.
    #[inline]
    pub fn components(&self, ty: TypeId) -> u32 {
        self.entries[ty].components
    }

    /// How many arrays and structures are nested in `ty`. The checker keeps it within
    /// [`MAX_TYPE_DEPTH`](crate::MAX_TYPE_DEPTH), so a walk over a type may recurse.
    pub fn depth(&self, ty: TypeId) -> u32 {
        self.entries[ty].depth.into()
    }

    /// The components' type of a scalar, or of a vector or matrix of any kind.
    #[inline]
    pub fn scalar(&self, ty: TypeId) -> Option<Scalar> {
        self.entries[ty].scalar
    }

    /// `ty` without any of its array dimensions.
    #[inline]
    pub fn innermost(&self, mut ty: TypeId) -> TypeId {
        while let Type::Array(element, _) = self[ty] {
            ty = element;
        }
        ty
    }

    /// The sizes of an array, from the outermost on.
    pub fn sizes(&self, mut ty: TypeId) -> impl Iterator<Item = Size> {
        std::iter::from_fn(move || {
            let Type::Array(element, size) = self[ty] else { return None };
            ty = element;
            Some(size)
        })
    }

    /// The value of a size, unless it is implicit and still open.
    #[inline]
    pub fn length(&self, size: Size) -> Option<u32> {
        match size {
            Size::Fixed(length) | Size::Specialized { default: length, .. } => Some(length),
            Size::Implicit(slot) => self[slot].size,
        }
    }

    /// Whether `ty` is a vector whose length is a specialization constant.
    pub fn has_specialized_length(&self, ty: TypeId) -> bool {
        matches!(
            self[ty],
            Type::CooperativeVector(_, Size::Specialized { .. })
                | Type::LongVector(_, Size::Specialized { .. })
        )
    }

    /// Whether `ty` is an array.
    #[inline]
    pub fn is_array(&self, ty: TypeId) -> bool {
        matches!(self[ty], Type::Array(..))
    }

    /// The slot of an array whose outermost size is still open.
    pub fn open_slot(&self, ty: TypeId) -> Option<SlotId> {
        match self[ty] {
            Type::Array(_, Size::Implicit(slot)) if self[slot].size.is_none() => Some(slot),
            _ => None,
        }
    }

    /// The definition of a structure or a block.
    pub fn as_struct(&self, ty: TypeId) -> Option<&Struct> {
        match self[ty] {
            Type::Struct(id) => Some(&self[id]),
            _ => None,
        }
    }

    /// Whether `ty` is an interface block, or an array of them.
    pub fn is_block(&self, ty: TypeId) -> bool {
        self.as_struct(self.innermost(ty)).is_some_and(|it| it.block.is_some())
    }

    /// The sampler, texture or image that `ty` is, or is an array of.
    pub fn sampler(&self, ty: TypeId) -> Option<Sampler> {
        match self[self.innermost(ty)] {
            Type::Sampler(sampler) => Some(sampler),
            _ => None,
        }
    }

    /// Whether `ty`, arrays aside, is a handle.
    pub fn is_opaque(&self, ty: TypeId) -> bool {
        let contents = self.contents(ty);
        contents.intersects(Contents::OPAQUE) && !contents.contains(Contents::STRUCT)
    }

    /// How many types there are, for a table beside them.
    pub fn count(&self) -> usize {
        self.entries.len()
    }
}

impl Index<TypeId> for Types {
    type Output = Type;

    #[inline]
    fn index(&self, id: TypeId) -> &Type {
        &self.entries[id].ty
    }
}

impl Index<StructId> for Types {
    type Output = Struct;

    fn index(&self, id: StructId) -> &Struct {
        &self.structs[id]
    }
}

impl IndexMut<StructId> for Types {
    fn index_mut(&mut self, id: StructId) -> &mut Struct {
        &mut self.structs[id]
    }
}

impl Index<SlotId> for Types {
    type Output = SizeSlot;

    fn index(&self, id: SlotId) -> &SizeSlot {
        &self.slots[id]
    }
}

impl IndexMut<SlotId> for Types {
    fn index_mut(&mut self, id: SlotId) -> &mut SizeSlot {
        &mut self.slots[id]
    }
}

impl Index<LayoutId> for Types {
    type Output = Layout;

    fn index(&self, id: LayoutId) -> &Layout {
        &self.layouts[id]
    }
}

impl Index<ParametersId> for Types {
    type Output = [Size];

    fn index(&self, id: ParametersId) -> &[Size] {
        &self.parameters[id]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numeric_ids_match_their_entries() {
        let types = Types::default();
        let matrix = TypeId::matrix(Scalar::Double, 4, 2);
        assert_eq!(types[matrix], Type::Matrix { scalar: Scalar::Double, columns: 4, rows: 2 });
        assert_eq!(matrix.matrix_shape(), Some((4, 2)));
        assert_eq!(types[TypeId::vector(Scalar::Uint8, 3)], Type::Vector(Scalar::Uint8, 3));
        assert_eq!(types[TypeId::VOID], Type::Void);
    }

    #[test]
    fn a_settled_array_resolves_to_the_fixed_one() {
        let mut types = Types::default();
        let array = types.unsized_array(TypeId::FLOAT);
        let slot = types.open_slot(array).unwrap();
        types[slot].size = Some(3);
        assert_eq!(types.resolved(array), types.array(TypeId::FLOAT, 3));
    }
}
