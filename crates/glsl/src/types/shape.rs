//! What a type can be.

use spirula_base::index_type;
use spirula_glsl_pp::{Name, Position};

use super::{Qualifiers, Sampler, Scalar};
use crate::language::Extension;
use crate::tree::{NodeId, SpirvTypeId};

index_type! {
    /// An interned [`Type`]. Numeric types have fixed ids, such as [`TypeId::FLOAT`].
    pub struct TypeId;
}
index_type! {
    /// A [`Struct`]. Each declaration is a type of its own.
    pub struct StructId;
}
index_type! {
    /// A [`SizeSlot`].
    pub struct SlotId;
}
index_type! {
    /// An interned list of the [`Size`]s between a type's angle brackets.
    pub struct ParametersId;
}

/// A type without its qualifiers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Type {
    /// `void`
    Void,
    /// A single number or `bool`.
    Scalar(Scalar),
    /// Two to four components.
    Vector(Scalar, u8),
    /// A matrix.
    Matrix {
        /// The type of its components.
        scalar: Scalar,
        /// Two to four.
        columns: u8,
        /// Two to four.
        rows: u8,
    },
    /// An array. `float[2][3]` is two arrays of three floats.
    Array(TypeId, Size),
    /// A structure or an interface block.
    Struct(StructId),
    /// A `buffer_reference` to a block.
    Reference(StructId),
    /// A sampler, texture, image or attachment.
    Sampler(Sampler),
    /// `atomic_uint`
    AtomicUint,
    /// `accelerationStructureEXT` and `accelerationStructureNV`
    AccelerationStructure,
    /// `rayQueryEXT`
    RayQuery,
    /// `hitObjectNV`
    HitObjectNv,
    /// `hitObjectEXT`
    HitObjectExt,
    /// `coopmat<T, scope, rows, columns, use>`. The parameters are those after `T`.
    CooperativeMatrix(Element, ParametersId),
    /// `fcoopmatNV<bits, scope, rows, columns>` and its kin. The parameters are those after `bits`.
    CooperativeMatrixNv(Scalar, ParametersId),
    /// `coopvecNV<T, length>`
    CooperativeVector(Scalar, Size),
    /// `vector<T, length>`. A fixed length of two to four gives a [`Type::Vector`] instead.
    LongVector(Scalar, Size),
    /// `tensorARM<T, rank>`
    Tensor(Scalar, Size),
    /// `tensorLayoutNV<dimensions, clamp mode>`, with defaults filled in.
    TensorLayout(ParametersId),
    /// `tensorViewNV<dimensions, has dimensions, five of permutation>`, with defaults filled in.
    TensorView(ParametersId),
    /// `spirv_type(...)`
    Spirv(SpirvTypeId),
    /// The type of a string literal.
    String,
    /// The type of a function's name that is handed to a built-in function.
    Function,
}

impl Type {
    /// The components' type of a scalar, or of a vector or matrix of any kind.
    pub(super) fn scalar(self) -> Option<Scalar> {
        match self {
            Self::Scalar(scalar)
            | Self::Vector(scalar, _)
            | Self::Matrix { scalar, .. }
            | Self::CooperativeMatrix(Element::Scalar(scalar), _)
            | Self::CooperativeMatrixNv(scalar, _)
            | Self::CooperativeVector(scalar, _)
            | Self::LongVector(scalar, _) => Some(scalar),
            _ => None,
        }
    }
}

/// The components of a cooperative matrix.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Element {
    /// Numbers.
    Scalar(Scalar),
    /// Values of a `spirv_type`.
    Spirv(SpirvTypeId),
}

/// The length of an array, or a parameter of a type.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Size {
    /// A constant.
    Fixed(u32),
    /// A specialization constant. Equal expressions share one node.
    Specialized {
        /// The expression.
        node: NodeId,
        /// The value that the front end goes by: the default of a plain constant, or else 1.
        default: u32,
    },
    /// Empty brackets. Every use of the declared object shares the slot.
    Implicit(SlotId),
}

impl Size {
    /// The value, if it is a plain constant.
    pub fn fixed(self) -> Option<u32> {
        match self {
            Self::Fixed(value) => Some(value),
            _ => None,
        }
    }
}

/// What is known so far about an array that was declared without a size.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct SizeSlot {
    /// The size, once a redeclaration, a layout or the linker has settled it.
    ///
    /// An array that still has none after linking is sized at run time.
    pub size: Option<u32>,
    /// One more than the largest constant index.
    pub implied: u32,
    /// Whether some index is not constant.
    pub variably_indexed: bool,
}

/// A structure or an interface block.
#[derive(Debug, Clone)]
pub struct Struct {
    /// The name of the type, or of the block. It is empty if there is none.
    pub name: Name,
    /// The members.
    pub members: Vec<Member>,
    /// The qualifiers of a block, as its declaration has them. A structure has none.
    pub block: Option<Qualifiers>,
    /// Where it is declared.
    pub position: Position,
}

/// A member of a [`Struct`].
#[derive(Debug, Clone, Copy)]
pub struct Member {
    /// The name.
    pub name: Name,
    /// The type.
    pub ty: TypeId,
    /// The qualifiers. In a block they include what the member inherits.
    pub qualifiers: Qualifiers,
    /// Where it is declared.
    pub position: Position,
    /// Whether the redeclaration of a built-in block has left it out.
    pub hidden: bool,
    /// Whether an expression names it bare, as one of a block without an instance name.
    pub used: bool,
    /// The extensions of which its use needs one. Only built-in members have any.
    pub requires: &'static [Extension],
}

impl Member {
    /// A member that anyone may use.
    pub fn new(name: Name, ty: TypeId, qualifiers: Qualifiers, position: Position) -> Self {
        Self { name, ty, qualifiers, position, hidden: false, used: false, requires: &[] }
    }
}

bitflags::bitflags! {
    /// What a type is or holds, at any depth. A reference does not hold what it refers to.
    ///
    /// The low bits stand for the scalars: see [`Contents::of`].
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Contents: u64 {
        /// `bool`
        const BOOL = Self::of(Scalar::Bool).bits();
        /// `double`
        const DOUBLE = Self::of(Scalar::Double).bits();
        /// `float16_t`
        const FLOAT16 = Self::of(Scalar::Float16).bits();
        /// An 8-bit integer.
        const INT8 = Self::of(Scalar::Int8).bits() | Self::of(Scalar::Uint8).bits();
        /// A 16-bit integer.
        const INT16 = Self::of(Scalar::Int16).bits() | Self::of(Scalar::Uint16).bits();
        /// A 32-bit integer.
        const INT32 = Self::of(Scalar::Int).bits() | Self::of(Scalar::Uint).bits();
        /// A 64-bit integer.
        const INT64 = Self::of(Scalar::Int64).bits() | Self::of(Scalar::Uint64).bits();
        /// Any scalar.
        const SCALAR = (1 << Scalar::ALL.len()) - 1;
        /// A matrix.
        const MATRIX = 1 << 32;
        /// An array.
        const ARRAY = 1 << 33;
        /// An array with a [`Size::Implicit`], settled or not.
        const IMPLICIT_SIZE = 1 << 34;
        /// An array with a [`Size::Specialized`].
        const SPECIALIZED_SIZE = 1 << 35;
        /// A structure or a block.
        const STRUCT = 1 << 36;
        /// A buffer reference.
        const REFERENCE = 1 << 37;
        /// A [`Type::Sampler`].
        const SAMPLER = 1 << 38;
        /// `atomic_uint`
        const ATOMIC_UINT = 1 << 39;
        /// An acceleration structure.
        const ACCELERATION_STRUCTURE = 1 << 40;
        /// `rayQueryEXT`
        const RAY_QUERY = 1 << 41;
        /// A hit object.
        const HIT_OBJECT = 1 << 42;
        /// `tensorARM`
        const TENSOR = 1 << 43;
        /// A cooperative matrix of either extension.
        const COOPERATIVE_MATRIX = 1 << 44;
        /// A cooperative vector.
        const COOPERATIVE_VECTOR = 1 << 45;
        /// A long vector.
        const LONG_VECTOR = 1 << 46;
        /// A tensor layout or a tensor view.
        const TENSOR_ADDRESSING = 1 << 47;
        /// A `spirv_type`.
        const SPIRV = 1 << 48;
        /// A handle, as opposed to data.
        const OPAQUE = Self::SAMPLER.bits()
            | Self::ATOMIC_UINT.bits()
            | Self::ACCELERATION_STRUCTURE.bits()
            | Self::RAY_QUERY.bits()
            | Self::HIT_OBJECT.bits()
            | Self::TENSOR.bits();
    }
}

impl Contents {
    /// The bit for components of this type.
    pub const fn of(scalar: Scalar) -> Self {
        Self::from_bits_retain(1 << scalar as u32)
    }
}

/// Each scalar has thirteen ids in a row: itself, three vectors and nine matrices.
const SHAPES: usize = 13;

impl TypeId {
    /// How many ids the numeric types take.
    pub(super) const NUMERIC: usize = Scalar::ALL.len() * SHAPES;
    /// `void`
    pub const VOID: Self = Self::new(Self::NUMERIC);
    /// `bool`
    pub const BOOL: Self = Self::scalar(Scalar::Bool);
    /// `int`
    pub const INT: Self = Self::scalar(Scalar::Int);
    /// `uint`
    pub const UINT: Self = Self::scalar(Scalar::Uint);
    /// `float`
    pub const FLOAT: Self = Self::scalar(Scalar::Float);

    /// A scalar type.
    #[inline]
    pub const fn scalar(scalar: Scalar) -> Self {
        Self::vector(scalar, 1)
    }

    /// A vector of two to four components, or the scalar for one.
    #[inline]
    pub const fn vector(scalar: Scalar, length: u8) -> Self {
        Self::new(scalar as usize * SHAPES + length as usize - 1)
    }

    /// A matrix of two to four columns and rows.
    #[inline]
    pub const fn matrix(scalar: Scalar, columns: u8, rows: u8) -> Self {
        Self::new(scalar as usize * SHAPES + 4 + (columns as usize - 2) * 3 + rows as usize - 2)
    }

    /// Whether this is a scalar, a vector or a matrix, of numbers or of `bool`s.
    #[inline]
    pub const fn is_numeric(self) -> bool {
        self.index() < Self::NUMERIC
    }

    /// The components' type, if this is a scalar, a vector or a matrix.
    #[inline]
    pub const fn numeric_scalar(self) -> Option<Scalar> {
        if self.is_numeric() { Some(Scalar::ALL[self.index() / SHAPES]) } else { None }
    }

    /// The number of components, if this is a scalar or a vector.
    #[inline]
    pub const fn vector_length(self) -> Option<u8> {
        let shape = self.index() % SHAPES;
        if self.is_numeric() && shape < 4 { Some(shape as u8 + 1) } else { None }
    }

    /// The columns and the rows, if this is a matrix.
    #[inline]
    pub const fn matrix_shape(self) -> Option<(u8, u8)> {
        let shape = (self.index() % SHAPES) as u8;
        if self.is_numeric() && shape >= 4 {
            Some(((shape - 4) / 3 + 2, (shape - 4) % 3 + 2))
        } else {
            None
        }
    }

    /// Whether this is a single number or `bool`.
    #[inline]
    pub const fn is_scalar(self) -> bool {
        matches!(self.vector_length(), Some(1))
    }

    /// Whether this is a vector of two to four components.
    #[inline]
    pub const fn is_vector(self) -> bool {
        matches!(self.vector_length(), Some(2..))
    }

    /// Whether this is a matrix.
    #[inline]
    pub const fn is_matrix(self) -> bool {
        self.matrix_shape().is_some()
    }

    /// This scalar, vector or matrix with components of another type.
    #[inline]
    pub(super) const fn numeric_with(self, scalar: Scalar) -> Self {
        Self::new(scalar as usize * SHAPES + self.index() % SHAPES)
    }
}
