//! Storage, precision and the other qualifiers.

use super::LayoutId;
use crate::builtins::BuiltinVariable;

/// Where a value lives.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Storage {
    /// A local variable, or the result of an operation.
    #[default]
    Temporary,
    /// A global variable without a storage qualifier, or the result of a call.
    Global,
    /// A constant expression, specialization constants included.
    Const,
    /// A `const` parameter, or a `const` local whose initializer is not constant.
    ReadOnly,
    /// An input of the stage.
    Input,
    /// An output of the stage.
    Output,
    /// `uniform`
    Uniform,
    /// `buffer`
    Buffer,
    /// `shared`
    Shared,
    /// An `in` parameter.
    In,
    /// An `out` parameter.
    Out,
    /// An `inout` parameter.
    InOut,
    /// `rayPayloadEXT`
    RayPayload,
    /// `rayPayloadInEXT`
    RayPayloadIn,
    /// `hitAttributeEXT`
    HitAttribute,
    /// `callableDataEXT`
    CallableData,
    /// `callableDataInEXT`
    CallableDataIn,
    /// `hitObjectAttributeNV`
    HitObjectAttributeNv,
    /// `hitObjectAttributeEXT`
    HitObjectAttributeExt,
    /// `taskPayloadSharedEXT`
    TaskPayloadShared,
    /// `tileImageEXT`
    TileImage,
    /// `resourceheap`
    ResourceHeap,
    /// `samplerheap`
    SamplerHeap,
    /// `spirv_storage_class`. Its number is in the [`Layout`](super::Layout).
    Spirv,
}

impl Storage {
    /// The keyword, or a word for what has none.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Temporary => "temp",
            Self::Global => "global",
            Self::Const => "const",
            Self::ReadOnly => "const",
            Self::Input => "in",
            Self::Output => "out",
            Self::Uniform => "uniform",
            Self::Buffer => "buffer",
            Self::Shared => "shared",
            Self::In => "in",
            Self::Out => "out",
            Self::InOut => "inout",
            Self::RayPayload => "rayPayloadEXT",
            Self::RayPayloadIn => "rayPayloadInEXT",
            Self::HitAttribute => "hitAttributeEXT",
            Self::CallableData => "callableDataEXT",
            Self::CallableDataIn => "callableDataInEXT",
            Self::HitObjectAttributeNv => "hitObjectAttributeNV",
            Self::HitObjectAttributeExt => "hitObjectAttributeEXT",
            Self::TaskPayloadShared => "taskPayloadSharedEXT",
            Self::TileImage => "tileImageEXT",
            Self::ResourceHeap => "resourceheap",
            Self::SamplerHeap => "samplerheap",
            Self::Spirv => "spirv_storage_class",
        }
    }

    /// Whether this is `uniform` or `buffer`.
    pub const fn is_uniform_or_buffer(self) -> bool {
        matches!(self, Self::Uniform | Self::Buffer)
    }

    /// Whether a call copies a parameter with this storage back to its argument.
    pub const fn is_copied_out(self) -> bool {
        matches!(self, Self::Out | Self::InOut)
    }
}

/// A precision qualifier. A higher precision compares as greater.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Precision {
    /// No precision: the type takes none, or the language ignores it.
    #[default]
    None,
    /// `lowp`
    Low,
    /// `mediump`
    Medium,
    /// `highp`
    High,
}

impl Precision {
    /// The keyword, or nothing.
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Low => "lowp",
            Self::Medium => "mediump",
            Self::High => "highp",
        }
    }
}

bitflags::bitflags! {
    /// The qualifiers that are either there or not.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u32 {
        /// `invariant`
        const INVARIANT = 1 << 0;
        /// `precise`
        const PRECISE = 1 << 1;
        /// `centroid`
        const CENTROID = 1 << 2;
        /// `smooth`
        const SMOOTH = 1 << 3;
        /// `flat`
        const FLAT = 1 << 4;
        /// `noperspective`
        const NO_PERSPECTIVE = 1 << 5;
        /// `__explicitInterpAMD`
        const EXPLICIT_INTERPOLATION = 1 << 6;
        /// `pervertexNV`
        const PER_VERTEX_NV = 1 << 7;
        /// `pervertexEXT`
        const PER_VERTEX_EXT = 1 << 8;
        /// `perprimitiveEXT`
        const PER_PRIMITIVE = 1 << 9;
        /// `perviewNV`
        const PER_VIEW = 1 << 10;
        /// `taskNV`
        const PER_TASK = 1 << 11;
        /// `patch`
        const PATCH = 1 << 12;
        /// `sample`
        const SAMPLE = 1 << 13;
        /// `coherent`
        const COHERENT = 1 << 14;
        /// `devicecoherent`
        const DEVICE_COHERENT = 1 << 15;
        /// `queuefamilycoherent`
        const QUEUE_FAMILY_COHERENT = 1 << 16;
        /// `workgroupcoherent`
        const WORKGROUP_COHERENT = 1 << 17;
        /// `subgroupcoherent`
        const SUBGROUP_COHERENT = 1 << 18;
        /// `shadercallcoherent`
        const SHADER_CALL_COHERENT = 1 << 19;
        /// `nonprivate`
        const NON_PRIVATE = 1 << 20;
        /// `volatile`
        const VOLATILE = 1 << 21;
        /// `nontemporal`
        const NON_TEMPORAL = 1 << 22;
        /// `restrict`
        const RESTRICT = 1 << 23;
        /// `readonly`
        const READ_ONLY = 1 << 24;
        /// `writeonly`
        const WRITE_ONLY = 1 << 25;
        /// A specialization constant, or an operation on such constants.
        const SPECIALIZATION = 1 << 26;
        /// `nonuniformEXT`
        const NON_UNIFORM = 1 << 27;
        /// A variable whose initializer is `{}`.
        const NULL_INITIALIZED = 1 << 28;
        /// `spirv_by_reference`
        const SPIRV_BY_REFERENCE = 1 << 29;
        /// `spirv_literal`
        const SPIRV_LITERAL = 1 << 30;

        /// The interpolation qualifiers.
        const INTERPOLATION = Self::SMOOTH.bits()
            | Self::FLAT.bits()
            | Self::NO_PERSPECTIVE.bits()
            | Self::EXPLICIT_INTERPOLATION.bits();
        /// The qualifiers that say how a fragment's input is interpolated, and that SPIR-V has.
        const OF_RASTERIZER = Self::FLAT.bits()
            | Self::NO_PERSPECTIVE.bits()
            | Self::CENTROID.bits()
            | Self::SAMPLE.bits();
        /// The auxiliary storage qualifiers.
        const AUXILIARY = Self::CENTROID.bits()
            | Self::PATCH.bits()
            | Self::SAMPLE.bits()
            | Self::PER_VERTEX_NV.bits()
            | Self::PER_VERTEX_EXT.bits();
        /// `coherent`, at any scope.
        const ANY_COHERENT = Self::COHERENT.bits()
            | Self::DEVICE_COHERENT.bits()
            | Self::QUEUE_FAMILY_COHERENT.bits()
            | Self::WORKGROUP_COHERENT.bits()
            | Self::SUBGROUP_COHERENT.bits()
            | Self::SHADER_CALL_COHERENT.bits();
        /// The memory qualifiers.
        const MEMORY = Self::ANY_COHERENT.bits()
            | Self::NON_PRIVATE.bits()
            | Self::VOLATILE.bits()
            | Self::NON_TEMPORAL.bits()
            | Self::RESTRICT.bits()
            | Self::READ_ONLY.bits()
            | Self::WRITE_ONLY.bits();
    }
}

/// All that qualifies a variable, a member, a parameter or a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Qualifiers {
    /// Where the value lives.
    pub storage: Storage,
    /// The precision.
    pub precision: Precision,
    /// The qualifiers without a value.
    pub flags: Flags,
    /// The built-in variable that this is.
    pub builtin: Option<BuiltinVariable>,
    /// The layout. Change it with [`Types::edit_layout`](super::Types::edit_layout).
    pub layout: LayoutId,
}

impl Qualifiers {
    /// Those of an operation's result.
    pub const TEMPORARY: Self = Self::new(Storage::Temporary);
    /// Those of a constant.
    pub const CONST: Self = Self::new(Storage::Const);

    /// A storage, and nothing else.
    pub const fn new(storage: Storage) -> Self {
        Self {
            storage,
            precision: Precision::None,
            flags: Flags::empty(),
            builtin: None,
            layout: LayoutId::NONE,
        }
    }

    /// These qualifiers with another precision.
    #[must_use]
    pub const fn with_precision(self, precision: Precision) -> Self {
        Self { precision, ..self }
    }

    /// Whether any of `flags` is set.
    #[inline]
    pub const fn has(self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    /// Whether this is a constant expression, specialization constants included.
    #[inline]
    pub const fn is_constant(self) -> bool {
        matches!(self.storage, Storage::Const) || self.is_specialization()
    }

    /// Whether this is a specialization constant, or an operation on such constants.
    #[inline]
    pub const fn is_specialization(self) -> bool {
        self.has(Flags::SPECIALIZATION)
    }

    /// Whether this is a constant whose value the front end knows.
    #[inline]
    pub const fn is_known_constant(self) -> bool {
        matches!(self.storage, Storage::Const) && !self.is_specialization()
    }
}

impl Default for Qualifiers {
    fn default() -> Self {
        Self::TEMPORARY
    }
}
