//! Descriptor heaps.
//!
//! A heap is one untyped variable, and each declaration is a view of it. Only the driver knows the
//! size of a descriptor, so the layout of a view is computed by specialization constants.

use foldhash::HashMap;
use spirula_glsl::tree::{Variable, VariableId};
use spirula_glsl::types::{
    Contents, Flags, LayoutFlags, Packing, SamplerKind, Scalar, Size, Storage, StructId, Type,
    TypeId, Types,
};
use spirula_grammar::{BuiltIn, Decoration, Extension, Op, StorageClass};
use spirula_spirv::Id;
use spirula_spirv::builder::Section;

use super::Target;
use crate::generator::{Generator, Traits};
use crate::mode::Mode;
use crate::place::Place;
use crate::types::Form;

#[derive(Default)]
pub(crate) struct Heaps {
    /// The resource heap, and the sampler heap.
    variables: [Option<Id>; 2],
    types: HashMap<(TypeId, Form, Option<u32>), InHeap>,
    /// Whether each structure with references holds a descriptor.
    has_descriptors: HashMap<StructId, bool>,
}

/// A type as it lies in a heap. Its size and alignment are constants.
#[derive(Clone, Copy)]
struct InHeap {
    ty: Id,
    size: Id,
    alignment: Id,
}

/// Whether the references to a block are descriptors in a heap, and not addresses.
pub(crate) fn is_buffer_type(types: &Types, block: StructId) -> bool {
    types[block].block.is_some_and(|it| types[it.layout].flags.contains(LayoutFlags::BUFFER_TYPE))
}

impl Generator<'_> {
    pub fn is_in_heap(&self, variable: &Variable) -> bool {
        matches!(variable.qualifiers.storage, Storage::ResourceHeap | Storage::SamplerHeap)
            || self.types[variable.qualifiers.layout].flags.contains(LayoutFlags::DESCRIPTOR_HEAP)
    }

    pub fn untyped_pointer_type(&mut self, class: StorageClass) -> Id {
        self.module.intern_type(Op::TypeUntypedPointerKHR, class)
    }

    /// The heap that a variable is a view of.
    pub(super) fn heap_of(&mut self, variable: &Variable) -> Id {
        let is_sampler =
            self.types.sampler(variable.ty).is_some_and(|it| it.kind == SamplerKind::Sampler);
        let (slot, name, builtin) =
            match is_sampler || variable.qualifiers.storage == Storage::SamplerHeap {
                false => (0, "resource_heap", BuiltIn::ResourceHeapEXT),
                true => (1, "sampler_heap", BuiltIn::SamplerHeapEXT),
            };
        if let Some(known) = self.heaps.variables[slot] {
            return known;
        }
        let class = StorageClass::UniformConstant;
        let ty = self.untyped_pointer_type(class);
        let id = self.module.global(Op::UntypedVariableKHR, Some(ty), class);
        // The extension for heaps builds on this one.
        self.module.extension(Extension::SPV_KHR_untyped_pointers);
        self.name(id, name);
        self.module.decorate(id, Decoration::BuiltIn, builtin);
        self.variables.globals.push((id, class));
        *self.heaps.variables[slot].insert(id)
    }

    /// The place of a view.
    pub fn heap_place(&mut self, id: VariableId) -> Place {
        let variable = &self.tree[id];
        let (class, layout) =
            (StorageClass::UniformConstant, &self.types[variable.qualifiers.layout]);
        let mut base = self.heap_of(variable);
        if let Some(offset) = layout.heap_offset {
            let byte = self.ty(TypeId::scalar(Scalar::Uint8));
            let (bytes, is_new) =
                self.module.intern(Section::Globals, 1, Op::TypeRuntimeArray, None, byte);
            if is_new {
                self.module.decorate(bytes, Decoration::ArrayStride, 1);
            }
            let offset = match offset {
                Size::Specialized { node, .. } => self.value(node),
                _ => self.size(offset),
            };
            let pointer = self.untyped_pointer_type(class);
            base = self.module.value(Op::UntypedAccessChainKHR, pointer, [bytes, base, offset]);
        }
        let form = Form {
            packing: Some(Packing::Scalar),
            ..self.form_of(variable.ty, variable.qualifiers)
        };
        let mut place = Place::new(base, class, variable.ty, form);
        place.untyped = Some(self.in_heap(variable.ty, form, layout.descriptor_stride).ty);
        place.qualify(variable.qualifiers);
        if self.types.is_opaque(variable.ty) && variable.qualifiers.has(Flags::MEMORY) {
            place.untyped = place.untyped.map(|view| self.qualified_view(view, id));
            place.indices.push(self.int(0));
        }
        place
    }

    /// A structure around a view of images. Its one member carries their memory qualifiers.
    fn qualified_view(&mut self, view: Id, id: VariableId) -> Id {
        let (zero, flags) = (self.uint(0), self.tree[id].qualifiers.flags & Flags::MEMORY);
        let (wrapper, is_new) =
            self.module.intern(Section::Globals, flags.bits(), Op::TypeStruct, None, view);
        if is_new {
            let operands = (wrapper, 0, Decoration::OffsetIdEXT, zero);
            self.module.section(Section::Annotations).push(Op::MemberDecorateIdEXT, operands);
            self.module.decorate(wrapper, Decoration::Block, ());
            self.decorate_memory(Target::Member(wrapper, 0), flags);
        }
        wrapper
    }

    /// Follows a buffer's descriptor to its block. Any other place stays as it is.
    pub fn follow_descriptor(&mut self, place: &mut Place, block: StructId) {
        let Some(class) = place.untyped.and_then(|_| self.buffer_class(block)) else { return };
        let (descriptor, form) = (self.pointer(place), self.referent_form(block));
        let pointee = self.struct_type(block, form);
        let ty = self.pointer_type(class, pointee);
        let pointer = self.module.value(Op::BufferPointerEXT, ty, descriptor);
        let qualifiers = self.types[block].block.unwrap_or_default();
        self.decorate_memory(pointer.into(), qualifiers.flags | place.flags);
        *place = Place { flags: place.flags, ..Place::new(pointer, class, place.ty, form) };
        place.qualify(qualifiers);
    }

    fn buffer_class(&self, block: StructId) -> Option<StorageClass> {
        match self.types[block].block?.storage {
            Storage::Uniform => Some(StorageClass::Uniform),
            Storage::Buffer => Some(StorageClass::StorageBuffer),
            _ => None,
        }
    }

    fn holds_descriptors(&mut self, ty: TypeId) -> bool {
        match self.types[self.types.innermost(ty)] {
            Type::Reference(block) => is_buffer_type(self.types, block),
            Type::Struct(id) if self.buffer_class(id).is_some() => true,
            Type::Struct(id) if self.types.contains(ty, Contents::REFERENCE) => {
                if let Some(&known) = self.heaps.has_descriptors.get(&id) {
                    return known;
                }
                let holds = self.types[id].members.iter().any(|it| self.holds_descriptors(it.ty));
                self.heaps.has_descriptors.insert(id, holds);
                holds
            }
            _ => self.types.contains(ty, Contents::OPAQUE),
        }
    }

    /// `descriptor_size` overrides what the driver says.
    fn in_heap(&mut self, ty: TypeId, form: Form, descriptor_size: Option<u32>) -> InHeap {
        if let Some(&known) = self.heaps.types.get(&(ty, form, descriptor_size)) {
            return known;
        }
        let found = match self.types[ty] {
            _ if !self.holds_descriptors(ty) => {
                let extent = self.extent(ty, Packing::Scalar, form.row_major);
                let (size, alignment) = (self.uint(extent.size), self.uint(extent.alignment));
                InHeap { ty: self.formed_type(ty, form), size, alignment }
            }
            Type::Array(element, size) => {
                let element = self.in_heap(element, form, descriptor_size);
                self.array_in_heap(element, size)
            }
            Type::Struct(id) | Type::Reference(id) => match self.buffer_class(id) {
                Some(class) => {
                    let descriptor = self.module.intern_type(Op::TypeBufferEXT, class);
                    self.descriptor(descriptor, descriptor_size)
                }
                None => self.struct_in_heap(id, form),
            },
            _ => {
                let descriptor = self.formed_type(ty, form);
                self.descriptor(descriptor, descriptor_size)
            }
        };
        self.heaps.types.insert((ty, form, descriptor_size), found);
        found
    }

    fn descriptor(&mut self, ty: Id, size: Option<u32>) -> InHeap {
        let uint = self.ty(TypeId::UINT);
        let size = match size {
            Some(size) => self.uint(size),
            None => self.module.intern_constant(Op::ConstantSizeOfEXT, uint, ty),
        };
        self.mark(size, Traits::CONSTANT);
        InHeap { ty, size, alignment: size }
    }

    fn array_in_heap(&mut self, element: InHeap, size: Size) -> InHeap {
        let length = self.types.length(size).map(|_| self.size(size));
        let op = if length.is_some() { Op::TypeArray } else { Op::TypeRuntimeArray };
        let ty = self.module.global(op, None, (element.ty, length));
        let operands = (ty, Decoration::ArrayStrideIdEXT, element.size);
        self.module.section(Section::Annotations).push(Op::DecorateId, operands);
        let size =
            length.map_or(element.size, |length| self.compute(Op::IMul, [element.size, length]));
        InHeap { ty, size, ..element }
    }

    fn struct_in_heap(&mut self, id: StructId, form: Form) -> InHeap {
        let definition = &self.types[id];
        let (mut end, mut alignment) = (self.uint(0), self.uint(1));
        let (mut members, mut offsets) = (Vec::new(), Vec::new());
        for member in &definition.members {
            let layout = &self.types[member.qualifiers.layout];
            let own =
                self.in_heap(member.ty, self.member_form(member, form), layout.descriptor_size);
            let offset = match layout.offset {
                Some(offset) => self.uint(offset),
                None => self.round_up(end, own.alignment),
            };
            end = self.compute(Op::IAdd, [offset, own.size]);
            let is_larger = self.compute(Op::UGreaterThan, [own.alignment, alignment]);
            alignment = self.compute(Op::Select, [is_larger, own.alignment, alignment]);
            members.push(own.ty);
            offsets.push(offset);
        }
        let size = self.round_up(end, alignment);
        let ty = self.module.global(Op::TypeStruct, None, &members[..]);
        self.name(ty, &self.tree[definition.name]);
        for ((member, offset), number) in definition.members.iter().zip(offsets).zip(0..) {
            self.module.member_name(ty, number, &self.tree[member.name]);
            let operands = (ty, number, Decoration::OffsetIdEXT, offset);
            self.module.section(Section::Annotations).push(Op::MemberDecorateIdEXT, operands);
            self.decorate_matrix_member(
                Target::Member(ty, number),
                member,
                self.member_form(member, form),
            );
        }
        if definition.block.is_some() {
            self.module.decorate(ty, Decoration::Block, ());
        }
        InHeap { ty, size, alignment }
    }

    fn round_up(&mut self, offset: Id, alignment: Id) -> Id {
        if offset == self.uint(0) {
            return offset;
        }
        let excess = self.compute(Op::UMod, [offset, alignment]);
        let missing = self.compute(Op::ISub, [alignment, excess]);
        let padding = self.compute(Op::UMod, [missing, alignment]);
        self.compute(Op::IAdd, [offset, padding])
    }

    fn compute<const N: usize>(&mut self, op: Op, operands: [Id; N]) -> Id {
        let ty = if op == Op::UGreaterThan { TypeId::BOOL } else { TypeId::UINT };
        self.in_mode(Mode::SPECIALIZING, |this| this.op(op, ty, operands))
    }
}
