//! The syntax of declarations, as the parser hands it to the checker.
//!
//! Expressions have no syntax tree: they arrive here as checked nodes.

use smallvec::SmallVec;
use spirula_glsl_pp::{Name, Position};

use crate::tree::{NodeId, SpirvDecoration};
use crate::types::{Scalar, Size, TypeId};

/// A name, and where it stands.
#[derive(Debug, Clone, Copy)]
pub struct Identifier {
    pub name: Name,
    pub position: Position,
}

/// One qualifier.
#[derive(Debug, Clone)]
pub struct QualifierSyntax {
    pub kind: QualifierKind,
    pub position: Position,
}

#[derive(Debug, Clone)]
pub enum QualifierKind {
    Word(Word),
    /// `layout(...)`
    Layout(Vec<LayoutItem>),
    /// `spirv_storage_class(number)`. The parser has recorded its requirements.
    SpirvStorageClass(u32),
    /// `spirv_decorate` and its kin. The parser has recorded their requirements.
    SpirvDecorate(SpirvDecoration),
}

/// `name` or `name = value` in `layout(...)`.
#[derive(Debug, Clone, Copy)]
pub struct LayoutItem {
    pub name: Identifier,
    /// Any expression. [`Node::literal`](crate::tree::Node::literal) tells a plain number.
    pub value: Option<NodeId>,
}

/// The brackets after a type or a name, from the outermost dimension on. Empty ones are `None`.
///
/// `Checker::array_of` applies them.
pub type ArraySizes = SmallVec<[Option<Size>; 2]>;

/// A type without qualifiers, such as `vec3[2]` or `struct S { ... }`.
#[derive(Debug, Clone)]
pub struct TypeSyntax {
    /// The type before the brackets.
    pub ty: TypeId,
    pub sizes: ArraySizes,
    pub position: Position,
}

/// A declared name, with its brackets.
#[derive(Debug, Clone)]
pub struct Declarator {
    pub name: Identifier,
    pub sizes: ArraySizes,
}

/// A qualifier that is one keyword. The parser has checked only that the language has the word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Word {
    /// `const`
    Const,
    /// `attribute`
    Attribute,
    /// `varying`
    Varying,
    /// `in`
    In,
    /// `out`
    Out,
    /// `inout`
    InOut,
    /// `uniform`
    Uniform,
    /// `buffer`
    Buffer,
    /// `shared`
    Shared,
    /// `centroid`
    Centroid,
    /// `patch`
    Patch,
    /// `sample`
    Sample,
    /// `smooth`
    Smooth,
    /// `flat`
    Flat,
    /// `noperspective`
    NoPerspective,
    /// `__explicitInterpAMD`
    ExplicitInterpolation,
    /// `pervertexNV`
    PerVertexNv,
    /// `pervertexEXT`
    PerVertexExt,
    /// `perprimitiveNV`
    PerPrimitiveNv,
    /// `perprimitiveEXT`
    PerPrimitiveExt,
    /// `perviewNV`
    PerViewNv,
    /// `taskNV`
    TaskNv,
    /// `taskPayloadSharedEXT`
    TaskPayloadShared,
    /// `invariant`
    Invariant,
    /// `precise`
    Precise,
    /// `lowp`
    LowPrecision,
    /// `mediump`
    MediumPrecision,
    /// `highp`
    HighPrecision,
    /// `coherent`
    Coherent,
    /// `devicecoherent`
    DeviceCoherent,
    /// `queuefamilycoherent`
    QueueFamilyCoherent,
    /// `workgroupcoherent`
    WorkgroupCoherent,
    /// `subgroupcoherent`
    SubgroupCoherent,
    /// `shadercallcoherent`
    ShaderCallCoherent,
    /// `nonprivate`
    NonPrivate,
    /// `volatile`
    Volatile,
    /// `nontemporal`
    NonTemporal,
    /// `restrict`
    Restrict,
    /// `readonly`
    ReadOnly,
    /// `writeonly`
    WriteOnly,
    /// `nonuniformEXT`
    NonUniform,
    /// `rayPayloadNV`
    RayPayloadNv,
    /// `rayPayloadEXT`
    RayPayloadExt,
    /// `rayPayloadInNV`
    RayPayloadInNv,
    /// `rayPayloadInEXT`
    RayPayloadInExt,
    /// `hitAttributeNV`
    HitAttributeNv,
    /// `hitAttributeEXT`
    HitAttributeExt,
    /// `callableDataNV`
    CallableDataNv,
    /// `callableDataEXT`
    CallableDataExt,
    /// `callableDataInNV`
    CallableDataInNv,
    /// `callableDataInEXT`
    CallableDataInExt,
    /// `hitObjectAttributeNV`
    HitObjectAttributeNv,
    /// `hitObjectAttributeEXT`
    HitObjectAttributeExt,
    /// `tileImageEXT`
    TileImage,
    /// `resourceheap`
    ResourceHeap,
    /// `samplerheap`
    SamplerHeap,
    /// `subroutine`
    Subroutine,
    /// `spirv_by_reference`
    SpirvByReference,
    /// `spirv_literal`
    SpirvLiteral,
}

impl Word {
    /// How GLSL spells it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Const => "const",
            Self::Attribute => "attribute",
            Self::Varying => "varying",
            Self::In => "in",
            Self::Out => "out",
            Self::InOut => "inout",
            Self::Uniform => "uniform",
            Self::Buffer => "buffer",
            Self::Shared => "shared",
            Self::Centroid => "centroid",
            Self::Patch => "patch",
            Self::Sample => "sample",
            Self::Smooth => "smooth",
            Self::Flat => "flat",
            Self::NoPerspective => "noperspective",
            Self::ExplicitInterpolation => "__explicitInterpAMD",
            Self::PerVertexNv => "pervertexNV",
            Self::PerVertexExt => "pervertexEXT",
            Self::PerPrimitiveNv => "perprimitiveNV",
            Self::PerPrimitiveExt => "perprimitiveEXT",
            Self::PerViewNv => "perviewNV",
            Self::TaskNv => "taskNV",
            Self::TaskPayloadShared => "taskPayloadSharedEXT",
            Self::Invariant => "invariant",
            Self::Precise => "precise",
            Self::LowPrecision => "lowp",
            Self::MediumPrecision => "mediump",
            Self::HighPrecision => "highp",
            Self::Coherent => "coherent",
            Self::DeviceCoherent => "devicecoherent",
            Self::QueueFamilyCoherent => "queuefamilycoherent",
            Self::WorkgroupCoherent => "workgroupcoherent",
            Self::SubgroupCoherent => "subgroupcoherent",
            Self::ShaderCallCoherent => "shadercallcoherent",
            Self::NonPrivate => "nonprivate",
            Self::Volatile => "volatile",
            Self::NonTemporal => "nontemporal",
            Self::Restrict => "restrict",
            Self::ReadOnly => "readonly",
            Self::WriteOnly => "writeonly",
            Self::NonUniform => "nonuniformEXT",
            Self::RayPayloadNv => "rayPayloadNV",
            Self::RayPayloadExt => "rayPayloadEXT",
            Self::RayPayloadInNv => "rayPayloadInNV",
            Self::RayPayloadInExt => "rayPayloadInEXT",
            Self::HitAttributeNv => "hitAttributeNV",
            Self::HitAttributeExt => "hitAttributeEXT",
            Self::CallableDataNv => "callableDataNV",
            Self::CallableDataExt => "callableDataEXT",
            Self::CallableDataInNv => "callableDataInNV",
            Self::CallableDataInExt => "callableDataInEXT",
            Self::HitObjectAttributeNv => "hitObjectAttributeNV",
            Self::HitObjectAttributeExt => "hitObjectAttributeEXT",
            Self::TileImage => "tileImageEXT",
            Self::ResourceHeap => "resourceheap",
            Self::SamplerHeap => "samplerheap",
            Self::Subroutine => "subroutine",
            Self::SpirvByReference => "spirv_by_reference",
            Self::SpirvLiteral => "spirv_literal",
        }
    }
}

/// `name` or `name(argument)` in `[[...]]`.
#[derive(Debug, Clone, Copy)]
pub struct Attribute {
    pub name: Identifier,
    pub argument: Option<NodeId>,
}

/// A type keyword that takes parameters in angle brackets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Generic {
    CooperativeMatrix,
    /// With the 32-bit type of its family.
    CooperativeMatrixNv(Scalar),
    CooperativeVector,
    LongVector,
    Tensor,
    TensorLayout,
    TensorView,
}

impl Generic {
    /// What its parameters must be.
    pub fn pattern(self) -> &'static str {
        match self {
            Self::CooperativeMatrix => "coopmat<numeric type, scope, rows, columns, use>",
            Self::CooperativeMatrixNv(_) => "<bits, scope, rows, columns>",
            Self::CooperativeVector => "coopvecNV<numeric type, length>",
            Self::LongVector => "vector<scalar type, length>",
            Self::Tensor => "tensorARM<scalar type, rank>",
            Self::TensorLayout => "tensorLayoutNV<dimensions, clamp mode>",
            Self::TensorView => "tensorViewNV<dimensions, has dimensions, permutation...>",
        }
    }
}
