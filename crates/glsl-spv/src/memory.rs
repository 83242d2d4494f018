//! Loads and stores, which convert between the plain form of a type and its form in memory.

use smallvec::SmallVec;
use spirula_glsl::tree::Swizzle;
use spirula_glsl::types::{Contents, Flags, Scalar, Size, Type, TypeId};
use spirula_grammar::{Capability, MemoryAccess, Op, Scope, StorageClass, Version};
use spirula_spirv::Id;
use spirula_spirv::builder::OperandList;

use crate::generator::{Generator, Typed};
use crate::mode::Mode;
use crate::place::{Index, Place};
use crate::types::with_scalar;

/// An array that is longer changes its form in a loop.
const MAX_UNROLLED_LENGTH: u32 = 8;

/// Which way memory is accessed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Read,
    Write,
}

/// How a value differs from its form in memory.
enum Difference {
    None,
    /// It is a `bool` or a vector of them, and memory has integers.
    Booleans,
    /// `OpCopyLogical` bridges it.
    Logical,
    /// Each part must be moved alone.
    Parts,
    /// It is an array whose elements must be moved in a loop.
    Elements(Size),
}

impl Generator<'_> {
    #[inline]
    fn difference(&mut self, place: &Place) -> Difference {
        if place.form.packing.is_none() && !place.form.is_invariant {
            return Difference::None;
        }
        self.difference_of_form(place)
    }

    fn difference_of_form(&mut self, place: &Place) -> Difference {
        let form = self.relevant(place.ty, place.form);
        if form.packing.is_none() && !form.is_invariant {
            return Difference::None;
        }
        let difference = match self.types[place.ty] {
            Type::Array(..) | Type::Struct(_)
                if self.version >= Version::V1_4
                    && !self.types.contains(place.ty, Contents::BOOL) =>
            {
                Difference::Logical
            }
            Type::Array(_, Size::Fixed(..=MAX_UNROLLED_LENGTH)) => Difference::Parts,
            Type::Array(_, size) => Difference::Elements(size),
            Type::Struct(_) => Difference::Parts,
            _ => Difference::Booleans,
        };
        match difference {
            Difference::Parts if !self.may_unroll(place.ty) => Difference::None,
            _ => difference,
        }
    }

    pub fn load(&mut self, place: &Place) -> Id {
        let mut mode = Mode::empty();
        mode.set(Mode::RELAXED, place.relaxed);
        mode.set(Mode::NON_UNIFORM, place.flags.contains(Flags::NON_UNIFORM));
        self.in_mode(mode, |this| {
            let whole = Typed { id: this.load_whole(place), ty: place.ty };
            place.swizzle.map_or(whole, |swizzle| this.swizzle(whole, swizzle)).id
        })
    }

    fn load_whole(&mut self, place: &Place) -> Id {
        match self.difference(place) {
            Difference::None => self.load_as_stored(place),
            Difference::Booleans => {
                let stored = with_scalar(self.types[place.ty], Scalar::Uint);
                let operands = (self.load_as_stored(place), self.filled(stored, Scalar::Uint, 0));
                self.op(Op::INotEqual, place.ty, operands)
            }
            Difference::Logical => {
                let stored = self.load_as_stored(place);
                self.op(Op::CopyLogical, place.ty, stored)
            }
            Difference::Parts => {
                let parts: SmallVec<[Id; 8]> = (0..self.part_count(place.ty))
                    .map(|index| {
                        let part = self.part(place, index);
                        self.load(&part)
                    })
                    .collect();
                self.composite(place.ty, &parts)
            }
            Difference::Elements(length) => {
                let copy = self.temporary(place.ty);
                self.copy_elements(&copy, place, length);
                self.load_as_stored(&copy)
            }
        }
    }

    fn load_as_stored(&mut self, place: &Place) -> Id {
        let (pointer, ty) = (self.pointer(place), self.formed_type(place.ty, place.form));
        let operands = self.memory_operands(place, Direction::Read);
        self.op(Op::Load, ty, (pointer, operands))
    }

    pub fn store(&mut self, place: &Place, value: Id) {
        self.in_mode(Mode::empty(), |this| match place.swizzle {
            Some(swizzle) => this.store_components(place, swizzle, value),
            None => this.store_whole(place, Typed { id: value, ty: place.ty }),
        });
    }

    fn store_whole(&mut self, place: &Place, value: Typed) {
        let stored = match self.difference(place) {
            Difference::None => value.id,
            Difference::Booleans => {
                let stored = with_scalar(self.types[place.ty], Scalar::Uint);
                self.choose_one_or_zero(value.id, stored, Scalar::Uint)
            }
            Difference::Logical => {
                let stored = self.formed_type(place.ty, place.form);
                self.op(Op::CopyLogical, stored, value.id)
            }
            Difference::Parts => {
                return (0..self.part_count(place.ty)).for_each(|index| {
                    let (value, part) = (self.extract(value, index), self.part(place, index));
                    self.store_whole(&part, value);
                });
            }
            Difference::Elements(length) => {
                let copy = self.spill(value);
                return self.copy_elements(place, &copy, length);
            }
        };
        self.store_as_stored(place, stored);
    }

    fn store_as_stored(&mut self, place: &Place, value: Id) {
        let pointer = self.pointer(place);
        let operands = self.memory_operands(place, Direction::Write);
        self.module.emit(Op::Store, (pointer, value, operands));
    }

    fn store_components(&mut self, place: &Place, swizzle: Swizzle, value: Id) {
        let value = Typed { id: value, ty: self.place_type(place) };
        let mut vector = Place { swizzle: None, ..place.clone() };
        let (length, written) = (self.part_count(place.ty), swizzle.components());
        let is_whole = written.len() == length as usize;
        // Other invocations may write the other components of what they can see.
        let is_own = matches!(place.class, StorageClass::Function | StorageClass::Private);
        if !place.ty.is_vector() || !(is_whole || is_own) {
            return (0..).zip(written).for_each(|(from, &to)| {
                let (value, part) = (self.extract(value, from), self.part(&vector, to.into()));
                self.store_whole(&part, value);
            });
        }
        self.pin(&mut vector);
        let old = if is_whole { value.id } else { self.load(&vector) };
        let source = |component| match written.iter().position(|&it| u32::from(it) == component) {
            Some(position) => length + position as u32,
            None => component,
        };
        let picked: SmallVec<[u32; 4]> = (0..length).map(source).collect();
        let id = self.op(Op::VectorShuffle, place.ty, (old, value.id, &picked[..]));
        if place.relaxed {
            self.relax(id);
        }
        self.store_whole(&vector, Typed { id, ty: place.ty });
    }

    /// Copies `source` to `target` if that needs no conversion, and says whether it did.
    pub fn copy_directly(&mut self, target: &Place, source: &Place) -> bool {
        let is_direct = target.swizzle.is_none()
            && source.swizzle.is_none()
            && self.relevant(target.ty, target.form).packing.is_some()
            && self.formed_type(target.ty, target.form) == self.formed_type(source.ty, source.form);
        if is_direct {
            let value = self.in_mode(Mode::empty(), |this| this.load_as_stored(source));
            self.store_as_stored(target, value);
        }
        is_direct
    }

    fn copy_elements(&mut self, target: &Place, source: &Place, length: Size) {
        self.repeat(length, &mut |this, index| {
            let (mut to, mut from) = (target.clone(), source.clone());
            this.enter_element(&mut to, Index::Computed(index));
            this.enter_element(&mut from, Index::Computed(index));
            let element = this.load(&from);
            this.store(&to, element);
        });
    }

    /// The scope in which the accesses of something with these qualifiers are coherent.
    pub fn coherence_scope(&mut self, flags: Flags) -> Option<Scope> {
        let scopes = [
            (Flags::COHERENT | Flags::VOLATILE, Scope::QueueFamily),
            (Flags::DEVICE_COHERENT, Scope::Device),
            (Flags::QUEUE_FAMILY_COHERENT, Scope::QueueFamily),
            (Flags::WORKGROUP_COHERENT, Scope::Workgroup),
            (Flags::SUBGROUP_COHERENT, Scope::Subgroup),
            (Flags::SHADER_CALL_COHERENT, Scope::ShaderCallKHR),
        ];
        let (_, scope) =
            scopes.into_iter().find(|&(of, _)| self.memory_model && flags.intersects(of))?;
        if scope == Scope::Device {
            self.module.capability(Capability::VulkanMemoryModelDeviceScope);
        }
        Some(scope)
    }

    /// The memory operands of an access: nothing, or a mask and its parameters.
    #[inline]
    pub fn memory_operands(&mut self, place: &Place, direction: Direction) -> OperandList {
        let mut operands = OperandList::default();
        if place.flags.intersects(Flags::MEMORY) || place.alignment != 0 {
            let (mask, alignment, scope) = self.memory_access(place, direction);
            if mask != MemoryAccess::None {
                operands.enumerant(mask);
                alignment.into_iter().for_each(|alignment| operands.literal(alignment));
                scope.into_iter().for_each(|scope| operands.id(scope));
            }
        }
        operands
    }

    /// The mask of an access, with its alignment and its scope.
    pub fn memory_access(
        &mut self,
        place: &Place,
        direction: Direction,
    ) -> (MemoryAccess, Option<u32>, Option<Id>) {
        let mut mask = MemoryAccess::None;
        let is_shared = matches!(
            place.class,
            StorageClass::Uniform
                | StorageClass::Workgroup
                | StorageClass::StorageBuffer
                | StorageClass::PhysicalStorageBuffer
        );
        if (is_shared || place.class == StorageClass::Input)
            && place.flags.contains(Flags::VOLATILE)
        {
            mask |= MemoryAccess::Volatile;
        }
        if is_shared && place.flags.contains(Flags::NON_TEMPORAL) {
            mask |= MemoryAccess::Nontemporal;
        }
        let scope = if is_shared { self.coherence_scope(place.flags) } else { None };
        if scope.is_some() {
            mask |= match direction {
                Direction::Read => MemoryAccess::MakePointerVisible,
                Direction::Write => MemoryAccess::MakePointerAvailable,
            };
        }
        if scope.is_some()
            || (is_shared && self.memory_model && place.flags.contains(Flags::NON_PRIVATE))
        {
            mask |= MemoryAccess::NonPrivatePointer;
        }
        let alignment = (place.class == StorageClass::PhysicalStorageBuffer).then(|| {
            mask |= MemoryAccess::Aligned;
            (1 << place.alignment.trailing_zeros().min(31)).max(self.widest_scalar(place.ty))
        });
        (mask, alignment, scope.map(|scope| self.uint(scope.0)))
    }

    /// The size in bytes of the widest number in `ty`. No access may claim less alignment.
    fn widest_scalar(&self, ty: TypeId) -> u32 {
        let scalars =
            Scalar::ALL.into_iter().filter(|&it| self.types.contains(ty, Contents::of(it)));
        let address = self.types.contains(ty, Contents::REFERENCE).then_some(64);
        scalars.map(Scalar::bits).chain(address).max().unwrap_or(8).div_ceil(8)
    }
}
