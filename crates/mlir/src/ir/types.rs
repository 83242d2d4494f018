//! Types. They are interned, so equal types have equal ids.

use spirula_base::index_type;
use spirula_grammar::{Decoration, Dim, ImageFormat, Op, Scope, StorageClass};

use super::{AttributeId, FloatFormat, Ir, Name};
use crate::dialect::TypeClass;

index_type! {
    /// An interned [`Type`].
    pub struct TypeId;
}

/// The types that every [`Ir`] starts with.
impl TypeId {
    pub const BOOL: Self = Self::new(0);
    pub const I32: Self = Self::new(1);
    pub const I64: Self = Self::new(2);
    pub const F64: Self = Self::new(3);
    pub const NONE: Self = Self::new(4);

    pub(super) const FIRST: [Type; 5] = [
        Type::Integer { width: 1, sign: Sign::Signless },
        Type::Integer { width: 32, sign: Sign::Signless },
        Type::Integer { width: 64, sign: Sign::Signless },
        Type::Float(FloatFormat::F64),
        Type::None,
    ];
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sign {
    Signless,
    Signed,
    Unsigned,
}

/// The types that have a list of dimensions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shaped {
    /// A vector that does not have exactly one dimension.
    Vector,
    Tensor,
    ArmTensor,
}

/// The size of a dimension that is written `?`.
pub const DYNAMIC: u64 = u64::MAX;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Type {
    Integer {
        width: u32,
        sign: Sign,
    },
    Float(FloatFormat),
    Index,
    None,
    Vector {
        element: TypeId,
        length: u32,
    },
    /// Without `shape`, the rank is unknown.
    Shaped {
        kind: Shaped,
        shape: Option<Box<[u64]>>,
        element: TypeId,
    },
    Function {
        inputs: Box<[TypeId]>,
        results: Box<[TypeId]>,
    },
    /// A built-in type that SPIR-V has no use for, such as a `memref`, as it was written.
    Foreign(Name),
    Pointer {
        pointee: TypeId,
        storage: StorageClass,
    },
    /// A stride of 0 is none.
    Array {
        element: TypeId,
        length: u32,
        stride: u32,
    },
    RuntimeArray {
        element: TypeId,
        stride: u32,
    },
    Matrix {
        column: TypeId,
        columns: u32,
    },
    CooperativeMatrix {
        element: TypeId,
        rows: u32,
        columns: u32,
        scope: Scope,
        usage: u32,
    },
    Image(Image),
    SampledImage(TypeId),
    Struct(StructBody),
    /// Its body is kept apart, because it may point to itself.
    NamedStruct(Name),
    /// Any other SPIR-V type, in our own spelling.
    Own {
        op: Op,
        operands: Box<[AttributeId]>,
        decorations: Option<AttributeId>,
    },
}

/// The operands of `OpTypeImage`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Image {
    pub element: TypeId,
    pub dim: Dim,
    pub depth: u32,
    pub arrayed: u32,
    pub multisampled: u32,
    pub sampled: u32,
    pub format: ImageFormat,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct StructBody {
    pub members: Vec<Member>,
    pub decorations: Vec<TypeDecoration>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Member {
    pub ty: TypeId,
    pub offset: Option<u32>,
    pub decorations: Vec<TypeDecoration>,
}

/// A decoration of a struct or of a member, with its parameter.
pub type TypeDecoration = (Decoration, Option<AttributeId>);

impl Ir {
    pub fn intern_type(&mut self, mut ty: Type) -> TypeId {
        if let Type::Struct(body) = &mut ty {
            body.decorations.sort_by_key(|&(decoration, _)| decoration);
            for member in &mut body.members {
                member.decorations.sort_by_key(|&(decoration, _)| decoration);
            }
        }
        let id = self.types.intern(ty);
        if id == self.classes.next_index() {
            self.classes.push(TypeClass::of(self, id));
        }
        id
    }

    /// Gives a named struct its body. Returns false if it already has another.
    pub fn define_struct(&mut self, name: Name, body: StructBody) -> bool {
        match self.struct_bodies.get(&name) {
            Some(known) => *known == body,
            None => self.struct_bodies.insert(name, body).is_none(),
        }
    }

    pub fn class(&self, ty: TypeId) -> TypeClass {
        self.classes[ty]
    }

    pub fn struct_body(&self, ty: TypeId) -> Option<&StructBody> {
        match &self[ty] {
            Type::Struct(body) => Some(body),
            Type::NamedStruct(name) => self.struct_bodies.get(name),
            _ => None,
        }
    }

    pub fn pointer(&self, ty: TypeId) -> Option<(TypeId, StorageClass)> {
        match self[ty] {
            Type::Pointer { pointee, storage } => Some((pointee, storage)),
            _ => None,
        }
    }

    pub fn pointee(&self, ty: TypeId) -> Option<TypeId> {
        Some(self.pointer(ty)?.0)
    }

    /// The inputs and results of a function type.
    pub fn signature(&self, ty: TypeId) -> Option<(&[TypeId], &[TypeId])> {
        match &self[ty] {
            Type::Function { inputs, results } => Some((inputs, results)),
            _ => None,
        }
    }

    /// An image type, or the image of a sampled image.
    pub fn image(&self, ty: TypeId) -> Option<Image> {
        match self[ty] {
            Type::Image(image) => Some(image),
            Type::SampledImage(image) => self.image(image),
            _ => None,
        }
    }

    pub fn vector_length(&self, ty: TypeId) -> Option<u32> {
        match self[ty] {
            Type::Vector { length, .. } => Some(length),
            _ => None,
        }
    }

    /// The component of a vector, a tensor or a matrix. Any other type is its own.
    pub fn component(&self, ty: TypeId) -> TypeId {
        match self[ty] {
            Type::Vector { element, .. }
            | Type::Shaped { element, .. }
            | Type::CooperativeMatrix { element, .. } => element,
            Type::Matrix { column, .. } => self.component(column),
            _ => ty,
        }
    }

    /// The dimensions of a type that can hold a `dense` value, if they are all known.
    pub fn static_shape(&self, ty: TypeId) -> Option<Vec<u64>> {
        match &self[ty] {
            Type::Vector { length, .. } => Some(vec![u64::from(*length)]),
            Type::CooperativeMatrix { rows, columns, .. } => {
                Some(vec![u64::from(*rows), u64::from(*columns)])
            }
            Type::Shaped { shape: Some(shape), .. } if !shape.contains(&DYNAMIC) => {
                Some(shape.to_vec())
            }
            _ => None,
        }
    }

    /// The width in bits of an integer or a float.
    pub fn width(&self, ty: TypeId) -> Option<u32> {
        match self[ty] {
            Type::Integer { width, .. } => Some(width),
            Type::Float(format) => Some(format.width()),
            Type::Index => Some(64),
            _ => None,
        }
    }

    pub fn sign(&self, ty: TypeId) -> Option<Sign> {
        match self[ty] {
            Type::Integer { sign, .. } => Some(sign),
            _ => None,
        }
    }

    /// How many parts a composite has, if its type says.
    pub fn part_count(&self, ty: TypeId) -> Option<u64> {
        match self[ty] {
            Type::Vector { length, .. } | Type::Array { length, .. } => Some(length.into()),
            Type::Matrix { columns, .. } => Some(columns.into()),
            Type::Shaped { kind: Shaped::ArmTensor, .. } => {
                Some(element_count(&self.static_shape(ty)?))
            }
            _ => Some(self.struct_body(ty)?.members.len() as u64),
        }
    }

    /// The type of one part of a composite. Only a struct's depends on `index`.
    pub fn part_type(&self, ty: TypeId, index: usize) -> Option<TypeId> {
        match self[ty] {
            Type::Vector { element, .. }
            | Type::Array { element, .. }
            | Type::RuntimeArray { element, .. }
            | Type::CooperativeMatrix { element, .. }
            | Type::Shaped { kind: Shaped::ArmTensor, element, .. }
            | Type::Matrix { column: element, .. } => Some(element),
            _ => Some(self.struct_body(ty)?.members.get(index)?.ty),
        }
    }
}

/// The product of the dimensions, or the largest number if that overflows.
pub fn element_count(shape: &[u64]) -> u64 {
    shape.iter().fold(1, |count, &size| count.saturating_mul(size))
}
