//! SPIR-V types. One GLSL type has several, because SPIR-V puts layouts and formats into types.

mod form;
mod image;

use foldhash::HashMap;
use smallvec::SmallVec;
use spirula_glsl::layout::{Extent, Extents};
use spirula_glsl::tree::NodeId;
use spirula_glsl::types::{
    Contents, Element, Member, Packing, Sampler, Scalar, Size, StructId, Type, TypeId, Types,
};
use spirula_grammar::{Capability, Decoration, FPEncoding, Op, StorageClass};
use spirula_spirv::Id;
use spirula_spirv::builder::Section;

pub(crate) use form::Form;

use crate::generator::{Generator, Traits};
use crate::rules;

#[derive(Default)]
pub(crate) struct TypeCache {
    /// By `TypeId`.
    plain: Vec<Option<Id>>,
    formed: HashMap<(TypeId, Form), Id>,
    structs: HashMap<(StructId, Form), Id>,
    extents: Extents,
    offsets: HashMap<(StructId, Form), Vec<u32>>,
    references: HashMap<StructId, Id>,
    /// The references that are only forward-declared so far. A block may refer to itself.
    unfinished: Vec<(StructId, Id)>,
    /// How many types are being declared, one inside the other.
    depth: u32,
}

impl TypeCache {
    pub fn new(types: &Types) -> Self {
        Self { plain: vec![None; types.count()], ..Self::default() }
    }
}

/// What can name the type of a result.
pub(crate) trait ToType: Copy {
    fn to_type(self, generator: &mut Generator<'_>) -> Id;
}

impl ToType for Id {
    #[inline]
    fn to_type(self, _: &mut Generator<'_>) -> Id {
        self
    }
}

impl ToType for TypeId {
    #[inline]
    fn to_type(self, generator: &mut Generator<'_>) -> Id {
        generator.ty(self)
    }
}

/// For a type that the shader need not have named.
impl ToType for Type {
    fn to_type(self, generator: &mut Generator<'_>) -> Id {
        match self {
            Self::Scalar(scalar) => generator.ty(TypeId::scalar(scalar)),
            Self::Vector(scalar, length) => generator.ty(TypeId::vector(scalar, length)),
            _ => generator.declare_type(self, Form::default()),
        }
    }
}

/// The type with the shape of `ty` and other components.
pub(crate) fn with_scalar(ty: Type, scalar: Scalar) -> Type {
    match ty {
        Type::Scalar(_) => Type::Scalar(scalar),
        Type::Vector(_, length) => Type::Vector(scalar, length),
        Type::Matrix { columns, rows, .. } => Type::Matrix { scalar, columns, rows },
        Type::CooperativeMatrix(_, sizes) => {
            Type::CooperativeMatrix(Element::Scalar(scalar), sizes)
        }
        Type::CooperativeMatrixNv(_, sizes) => Type::CooperativeMatrixNv(scalar, sizes),
        Type::CooperativeVector(_, length) => Type::CooperativeVector(scalar, length),
        Type::LongVector(_, length) => Type::LongVector(scalar, length),
        other => other,
    }
}

impl<'a> Generator<'a> {
    /// The type of a value.
    #[inline]
    pub fn ty(&mut self, ty: TypeId) -> Id {
        self.type_cache.plain[ty.index()].unwrap_or_else(|| self.declare_plain(ty))
    }

    #[cold]
    fn declare_plain(&mut self, ty: TypeId) -> Id {
        let id = self.declare_type(self.types[ty], Form::default());
        *self.type_cache.plain[ty.index()].insert(id)
    }

    /// The type in memory.
    #[inline]
    pub fn formed_type(&mut self, ty: TypeId, form: Form) -> Id {
        if ty.numeric_scalar().is_some_and(|scalar| scalar != Scalar::Bool) {
            return self.ty(ty);
        }
        self.type_in_form(ty, form)
    }

    fn type_in_form(&mut self, ty: TypeId, form: Form) -> Id {
        let form = self.relevant(ty, form);
        if form == Form::default() {
            return self.ty(ty);
        }
        if let Some(&id) = self.type_cache.formed.get(&(ty, form)) {
            return id;
        }
        let id = match self.types[ty] {
            // The blocks of an array are separate buffers.
            Type::Array(element, size) if !self.types.is_block(element) => {
                let stride = self.stride(ty, form);
                self.array_type(element, size, stride, form)
            }
            // Structures have a cache of their own.
            Type::Struct(_) => return self.declare_type(self.types[ty], form),
            other => self.declare_type(other, form),
        };
        self.type_cache.formed.insert((ty, form), id);
        id
    }

    pub fn pointer_type(&mut self, class: StorageClass, pointee: impl ToType) -> Id {
        let pointee = pointee.to_type(self);
        self.module.intern_type(Op::TypePointer, (class, pointee))
    }

    /// A structure without names or decorations, as some instructions return.
    pub fn tuple_type(&mut self, members: &[TypeId]) -> Id {
        let members: SmallVec<[Id; 8]> = members.iter().map(|&member| self.ty(member)).collect();
        self.module.intern_type(Op::TypeStruct, &members[..])
    }

    /// The members that the SPIR-V structure has, each with its index in the source.
    pub fn present_members(
        &self,
        id: StructId,
    ) -> impl Iterator<Item = (u32, &'a Member)> + use<'a> {
        let unit = self.unit;
        let members = (0..).zip(&self.types[id].members);
        members
            .filter(move |(_, member)| !member.hidden && !crate::builtins::is_omitted(unit, member))
    }

    /// The index in the SPIR-V structure of the member with this index in the source.
    #[inline]
    pub fn member_index(&self, id: StructId, index: u32) -> u32 {
        if self.types[id].members[index as usize].qualifiers.builtin.is_none() {
            return index;
        }
        self.present_members(id).take_while(|&(source, _)| source < index).count() as u32
    }

    /// The offset of a member in an explicit layout.
    pub fn member_offset(&mut self, id: StructId, index: u32, form: Form) -> Option<u32> {
        let packing = form.packing?;
        let TypeCache { extents, offsets, .. } = &mut self.type_cache;
        let offsets = (offsets.entry((id, form)))
            .or_insert_with(|| extents.member_offsets(self.types, id, packing, form.row_major));
        Some(offsets[index as usize])
    }

    /// The distance between the elements of an array, or the vectors of a matrix.
    pub fn stride(&mut self, ty: TypeId, form: Form) -> Option<u32> {
        Some(self.extent(ty, form.packing?, form.row_major).stride)
    }

    pub fn extent(&mut self, ty: TypeId, packing: Packing, row_major: bool) -> Extent {
        self.type_cache.extents.of(self.types, ty, packing, row_major)
    }

    fn declare_type(&mut self, ty: Type, form: Form) -> Id {
        self.type_cache.depth += 1;
        let id = self.declare_type_only(ty, form);
        while self.type_cache.depth == 1
            && let Some((block, pointer)) = self.type_cache.unfinished.pop()
        {
            let block = self.struct_type(block, self.referent_form(block));
            let operands = (StorageClass::PhysicalStorageBuffer, block);
            self.module.section(Section::Globals).define(Op::TypePointer, None, pointer, operands);
        }
        self.type_cache.depth -= 1;
        id
    }

    fn declare_type_only(&mut self, ty: Type, form: Form) -> Id {
        let simple = |this: &mut Self, op| this.module.intern_type(op, ());
        match ty {
            Type::Void => simple(self, Op::TypeVoid),
            Type::Scalar(Scalar::Bool)
            | Type::Vector(Scalar::Bool, _)
            | Type::LongVector(Scalar::Bool, _)
                if form.packing.is_some() =>
            {
                with_scalar(ty, Scalar::Uint).to_type(self)
            }
            Type::Scalar(scalar) => self.scalar_type(scalar),
            Type::Vector(scalar, length) => self.vector_type(scalar, length.into()),
            Type::Matrix { scalar, columns, rows } => {
                let column = self.ty(TypeId::vector(scalar, rows));
                self.module.intern_type(Op::TypeMatrix, (column, u32::from(columns)))
            }
            Type::Array(element, size) => self.array_type(element, size, None, form),
            Type::Struct(id) => self.struct_type(id, form),
            Type::Reference(block) => self.reference_type(block),
            Type::Sampler(sampler) => self.sampler_type(
                Sampler { shadow: sampler.shadow || form.is_depth, ..sampler },
                form.format,
            ),
            Type::AtomicUint => self.ty(TypeId::UINT),
            Type::AccelerationStructure => {
                self.require_ray_capability();
                simple(self, Op::TypeAccelerationStructureKHR)
            }
            Type::RayQuery => simple(self, Op::TypeRayQueryKHR),
            Type::HitObjectNv => simple(self, Op::TypeHitObjectNV),
            Type::HitObjectExt => simple(self, Op::TypeHitObjectEXT),
            Type::CooperativeMatrix(element, sizes) => {
                let element = match element {
                    Element::Scalar(scalar) => self.cooperative_element(scalar),
                    Element::Spirv(id) => self.spirv_type(id),
                };
                self.parameterized(Op::TypeCooperativeMatrixKHR, Some(element), &self.types[sizes])
            }
            Type::CooperativeMatrixNv(scalar, sizes) => {
                let element = self.cooperative_element(scalar);
                self.parameterized(Op::TypeCooperativeMatrixNV, Some(element), &self.types[sizes])
            }
            Type::LongVector(scalar, Size::Fixed(length)) => {
                self.module.capability(Capability::LongVectorEXT);
                self.vector_type(scalar, length)
            }
            Type::LongVector(scalar, length) | Type::CooperativeVector(scalar, length) => {
                self.module.capability(match ty {
                    Type::LongVector(..) => Capability::LongVectorEXT,
                    _ => Capability::CooperativeVectorNV,
                });
                let element = self.ty(TypeId::scalar(scalar));
                self.parameterized(Op::TypeVectorIdEXT, Some(element), &[length])
            }
            Type::Tensor(scalar, rank) => {
                let element = self.ty(TypeId::scalar(scalar));
                self.parameterized(Op::TypeTensorARM, Some(element), &[rank])
            }
            Type::TensorLayout(sizes) => {
                self.parameterized(Op::TypeTensorLayoutNV, None, &self.types[sizes])
            }
            Type::TensorView(sizes) => self.tensor_view_type(&self.types[sizes]),
            Type::Spirv(id) => self.spirv_type(id),
            Type::String | Type::Function => self.unsupported("a string or a function as a value"),
        }
    }

    fn scalar_type(&mut self, scalar: Scalar) -> Id {
        let encoding = match scalar {
            Scalar::Bool => return self.module.intern_type(Op::TypeBool, ()),
            Scalar::Float16 | Scalar::Float | Scalar::Double => None,
            Scalar::BFloat16 => Some(FPEncoding::BFloat16KHR),
            Scalar::FloatE5M2 => Some(FPEncoding::Float8E5M2EXT),
            Scalar::FloatE4M3 => Some(FPEncoding::Float8E4M3EXT),
            Scalar::FloatE2M1 => Some(FPEncoding::Float4E2M1EXT),
            Scalar::FloatE3M2 => Some(FPEncoding::Float6E3M2EXT),
            Scalar::FloatE2M3 => Some(FPEncoding::Float6E2M3EXT),
            Scalar::FloatUE8M0 => Some(FPEncoding::Float8UnsignedE8M0EXT),
            Scalar::FloatMxInt8 => Some(FPEncoding::MXInt8EXT),
            _ => {
                let operands = (scalar.bits(), u32::from(scalar.is_signed()));
                return self.module.intern_type(Op::TypeInt, operands);
            }
        };
        self.module.intern_type(Op::TypeFloat, (scalar.bits(), encoding))
    }

    fn vector_type(&mut self, scalar: Scalar, length: u32) -> Id {
        let component = self.ty(TypeId::scalar(scalar));
        self.module.intern_type(Op::TypeVector, (component, length))
    }

    fn cooperative_element(&mut self, scalar: Scalar) -> Id {
        match scalar {
            Scalar::BFloat16 => self.module.capability(Capability::BFloat16CooperativeMatrixKHR),
            Scalar::FloatE5M2 | Scalar::FloatE4M3 => {
                self.module.capability(Capability::Float8CooperativeMatrixEXT);
            }
            _ => {}
        }
        self.ty(TypeId::scalar(scalar))
    }

    fn parameterized(&mut self, op: Op, element: Option<Id>, sizes: &[Size]) -> Id {
        let sizes: SmallVec<[Id; 8]> = sizes.iter().map(|&size| self.size(size)).collect();
        self.module.intern_type(op, (element, &sizes[..]))
    }

    fn tensor_view_type(&mut self, sizes: &[Size]) -> Id {
        let [dimensions, has_dimensions, ref permutation @ ..] = *sizes else {
            return self.unsupported("a tensor view without parameters");
        };
        let count = self.types.length(dimensions).unwrap_or(0) as usize;
        let permutation: SmallVec<[Id; 8]> =
            permutation.iter().take(count).map(|&size| self.size(size)).collect();
        let has_dimensions = match has_dimensions {
            Size::Fixed(value) => self.bool(value != 0),
            _ => self.size(has_dimensions),
        };
        let operands = (self.size(dimensions), has_dimensions, &permutation[..]);
        self.module.intern_type(Op::TypeTensorViewNV, operands)
    }

    /// The constant for a size that is known, or that specialization gives.
    pub fn size(&mut self, size: Size) -> Id {
        match size {
            Size::Specialized { node, .. } => self.constant_expression(node),
            _ => self.uint(self.types.length(size).unwrap_or(1)),
        }
    }

    /// The value of `node`, where SPIR-V takes only a constant.
    pub fn constant_expression(&mut self, node: NodeId) -> Id {
        let id = self.value(node);
        if !self.is(id, Traits::CONSTANT) {
            self.position = self.tree[node].position;
            self.unsupported(
                "this operation on specialization constants, where a constant is needed,",
            );
        }
        id
    }

    fn array_type(&mut self, element: TypeId, size: Size, stride: Option<u32>, form: Form) -> Id {
        let element = self.formed_type(element, form);
        let length = self.types.length(size).map(|_| self.size(size));
        let op = if length.is_some() { Op::TypeArray } else { Op::TypeRuntimeArray };
        let tag = stride.unwrap_or(0);
        let (id, is_new) = self.module.intern(Section::Globals, tag, op, None, (element, length));
        if let (Some(stride), true) = (stride, is_new) {
            self.module.decorate(id, Decoration::ArrayStride, stride);
        }
        id
    }

    pub fn struct_type(&mut self, id: StructId, form: Form) -> Id {
        if let Some(&known) = self.type_cache.structs.get(&(id, form)) {
            return known;
        }
        let is_resource = |member: &Member| {
            self.types.contains(member.ty, Contents::SAMPLER | Contents::ACCELERATION_STRUCTURE)
        };
        if self.unit.dialect.is_vulkan() && self.types[id].members.iter().any(is_resource) {
            let name = &self.tree[self.types[id].name];
            self.error(
                rules::NO_SPIRV_FORM,
                format!("Vulkan allows no sampler or image in a structure, as in `{name}`"),
            );
        }
        let members: SmallVec<[Id; 16]> = (self.present_members(id))
            .map(|(_, member)| self.formed_type(member.ty, self.member_form(member, form)))
            .collect();
        let structure = self.module.global(Op::TypeStruct, None, &members[..]);
        self.type_cache.structs.insert((id, form), structure);
        self.decorate_struct(structure, id, form);
        structure
    }

    fn reference_type(&mut self, block: StructId) -> Id {
        *self.type_cache.references.entry(block).or_insert_with(|| {
            let pointer = self.module.id();
            let operands = (pointer, StorageClass::PhysicalStorageBuffer);
            self.module.section(Section::Globals).push(Op::TypeForwardPointer, operands);
            self.type_cache.unfinished.push((block, pointer));
            pointer
        })
    }
}
