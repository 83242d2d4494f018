//! A type, as rules see it.

use std::fmt;

use spirula_grammar::{Decoration, Op, StorageClass};
use spirula_spirv::{Id, Inst, InstId};

use super::{Context, Pattern, Scalars, Shapes, Traits};
use crate::facts::{TypeData, TypeId};

/// A declared type. Two are equal only if they have the same id. It prints as its name, in backticks.
#[derive(Clone, Copy)]
pub struct Type<'c> {
    cx: &'c Context<'c>,
    data: &'c TypeData,
}

impl<'c> Type<'c> {
    #[inline]
    pub(super) fn new(cx: &'c Context<'c>, data: &'c TypeData) -> Self {
        Self { cx, data }
    }

    #[inline]
    pub fn cx(self) -> &'c Context<'c> {
        self.cx
    }

    #[inline]
    pub fn id(self) -> Id {
        self.data.id
    }

    /// Its place in [`Types`](crate::facts::Types), as a key for memoising.
    pub fn index(self) -> TypeId {
        self.data.index
    }

    #[inline]
    pub fn op(self) -> Op {
        self.data.op
    }

    /// The position of its declaration.
    #[inline]
    pub fn position(self) -> InstId {
        self.data.inst
    }

    /// Its declaration, which has the operands that no method here gives.
    #[inline]
    pub fn inst(self) -> Inst<'c> {
        self.cx.module.inst(self.data.inst)
    }

    #[inline]
    pub fn is(self, pattern: Pattern) -> bool {
        pattern.matches(self.data)
    }

    /// The kind of its components.
    #[inline]
    pub fn scalar(self) -> Scalars {
        self.data.scalar
    }

    #[inline]
    pub fn shape(self) -> Shapes {
        self.data.shape
    }

    /// The width of its components in bits; 1 for booleans, and 0 if it has none.
    #[inline]
    pub fn width(self) -> u32 {
        self.data.width
    }

    /// Its components, columns, elements, members or parameters; 1 for a scalar. `None` where
    /// specialization or the run decides.
    #[inline]
    pub fn count(self) -> Option<u32> {
        let listed = matches!(self.op(), Op::TypeStruct | Op::TypeFunction);
        Some(self.data.count).filter(|&count| count != 0 || listed)
    }

    /// The scalar type of a vector or of any matrix; otherwise the type itself.
    #[inline]
    pub fn component(self) -> Self {
        self.cx.ty(self.data.component)
    }

    /// What one index selects in a vector, a matrix, an array or a tensor.
    #[inline]
    pub fn element(self) -> Option<Self> {
        self.inner().filter(|_| !matches!(self.op(), Op::TypePointer | Op::TypeFunction))
    }

    /// What an `OpTypePointer` points to.
    #[inline]
    pub fn pointee(self) -> Option<Self> {
        self.inner().filter(|_| self.op() == Op::TypePointer)
    }

    /// Whether it is an `OpTypePointer` to this type.
    #[inline]
    pub fn points_to(self, pointee: Self) -> bool {
        self.data.element == Some(pointee.index()) && self.op() == Op::TypePointer
    }

    /// What an `OpTypeFunction` returns.
    pub fn return_type(self) -> Option<Self> {
        self.inner().filter(|_| self.op() == Op::TypeFunction)
    }

    #[inline]
    fn inner(self) -> Option<Self> {
        Some(self.cx.ty(self.data.element?))
    }

    /// The storage class of a typed or an untyped pointer.
    #[inline]
    pub fn storage_class(self) -> Option<StorageClass> {
        self.data.storage_class
    }

    /// Whether it is a typed or an untyped pointer.
    #[inline]
    pub fn is_pointer(self) -> bool {
        matches!(self.op(), Op::TypePointer | Op::TypeUntypedPointerKHR)
    }

    /// Whether it is an array with or without a length.
    #[inline]
    pub fn is_array(self) -> bool {
        matches!(self.op(), Op::TypeArray | Op::TypeRuntimeArray)
    }

    /// The element of an array with or without a length.
    #[inline]
    pub fn array_element(self) -> Option<Self> {
        self.inner().filter(|_| self.is_array())
    }

    /// The element of an array, or else the type itself: one resource of a binding, or one vertex.
    #[inline]
    pub fn without_outer_array(self) -> Self {
        self.array_element().unwrap_or(self)
    }

    /// What is left when all levels of array are taken off.
    #[inline]
    pub fn without_arrays(self) -> Self {
        self.cx.ty(self.data.innermost)
    }

    /// A struct's members, or a function type's parameters.
    #[inline]
    pub fn members(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        self.cx.types.members(self.data).iter().map(move |&member| {
            self.cx.meter.count(1);
            self.cx.ty(member)
        })
    }

    #[inline]
    pub fn member(self, index: u32) -> Option<Self> {
        Some(self.cx.ty(*self.cx.types.members(self.data).get(index as usize)?))
    }

    /// Whether it is or holds any of these, at any depth but not behind a pointer.
    #[inline]
    pub fn holds(self, traits: Traits) -> bool {
        self.data.traits.intersects(traits)
    }

    /// Whether it is or holds nothing but these.
    #[inline]
    pub fn holds_only(self, traits: Traits) -> bool {
        traits.contains(self.data.traits)
    }

    /// The value of an argument of its declaration that is the id of an integer, if it is known.
    pub fn parameter(self, index: usize) -> Option<u64> {
        self.cx.known_integer(self.inst().id(index))
    }

    /// Whether a [parameter](Self::parameter) can equal one of another type after specialization.
    pub fn may_share_parameter(self, index: usize, other: Self, other_index: usize) -> bool {
        self.parameter(index).zip(other.parameter(other_index)).is_none_or(|(a, b)| a == b)
    }

    pub fn has_decoration(self, kind: Decoration) -> bool {
        self.cx.decoration(self.data.inst, kind).is_some()
    }
}

impl PartialEq for Type<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.data, other.data)
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cx.name(self.id()))
    }
}
