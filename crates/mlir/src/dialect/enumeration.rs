//! The dialect's enumerations: their spellings, and the grammar's kinds behind them.

use std::sync::OnceLock;

use spirula_grammar::{Category, OperandKind};

use super::enumerants::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Enumeration {
    AddressingModel,
    BuiltIn,
    Capability,
    ClientApi,
    Decoration,
    DeviceType,
    Dim,
    ExecutionMode,
    ExecutionModel,
    Extension,
    FastMathMode,
    FunctionControl,
    GroupOperation,
    ImageArrayed,
    ImageDepth,
    ImageFormat,
    ImageOperands,
    ImageSamplerUse,
    ImageSampling,
    LinkageType,
    LoadCacheControl,
    LoopControl,
    MatrixLayout,
    MatrixOperands,
    MatrixUse,
    MemoryAccess,
    MemoryModel,
    MemorySemantics,
    PackedVectorFormat,
    RoundingMode,
    Scope,
    SelectionControl,
    StorageClass,
    StoreCacheControl,
    Vendor,
    Version,
}

/// Where an enumeration's names and values come from.
#[derive(Clone, Copy)]
enum Source {
    /// These names, with the grammar's values.
    Grammar(OperandKind, &'static str),
    /// These names, numbered from 0.
    Listed(&'static str),
}

/// In the order of the variants, each with the name of its attribute.
const ROWS: [(Enumeration, &str, Source); 36] = {
    use {Enumeration as E, OperandKind as K, Source::*};
    [
        (E::AddressingModel, "addressing_model", Grammar(K::AddressingModel, ADDRESSING_MODELS)),
        (E::BuiltIn, "built_in", Grammar(K::BuiltIn, BUILT_INS)),
        (E::Capability, "capability", Grammar(K::Capability, CAPABILITIES)),
        (E::ClientApi, "client_api", Listed("Metal OpenCL Vulkan WebGPU Unknown")),
        (E::Decoration, "decoration", Grammar(K::Decoration, DECORATIONS)),
        (E::DeviceType, "device_type", Listed("Other IntegratedGPU DiscreteGPU CPU Unknown")),
        (E::Dim, "dim", Grammar(K::Dim, "Dim1D=0 Dim2D=1 Dim3D=2 Cube Rect Buffer SubpassData")),
        (E::ExecutionMode, "execution_mode", Grammar(K::ExecutionMode, EXECUTION_MODES)),
        (E::ExecutionModel, "execution_model", Grammar(K::ExecutionModel, EXECUTION_MODELS)),
        (E::Extension, "ext", Listed(EXTENSIONS)),
        (E::FastMathMode, "fastmath_mode", Grammar(K::FPFastMathMode, FAST_MATH_MODES)),
        (E::FunctionControl, "function_control", Grammar(K::FunctionControl, FUNCTION_CONTROLS)),
        (E::GroupOperation, "group_operation", Grammar(K::GroupOperation, GROUP_OPERATIONS)),
        (E::ImageArrayed, "image_arrayed_info", Listed("NonArrayed Arrayed")),
        (E::ImageDepth, "image_depth_info", Listed("NoDepth IsDepth DepthUnknown")),
        (E::ImageFormat, "image_format", Grammar(K::ImageFormat, IMAGE_FORMATS)),
        (E::ImageOperands, "image_operands", Grammar(K::ImageOperands, IMAGE_OPERANDS)),
        (
            E::ImageSamplerUse,
            "image_sampler_use_info",
            Listed("SamplerUnknown NeedSampler NoSampler"),
        ),
        (E::ImageSampling, "image_sampling_info", Listed("SingleSampled MultiSampled")),
        (E::LinkageType, "linkage_type", Grammar(K::LinkageType, "Export Import LinkOnceODR")),
        (
            E::LoadCacheControl,
            "load_cache_control",
            Listed("Uncached Cached Streaming InvalidateAfterR ConstCached"),
        ),
        (E::LoopControl, "loop_control", Grammar(K::LoopControl, LOOP_CONTROLS)),
        (
            E::MatrixLayout,
            "coop_matrix_layout_khr",
            Grammar(K::CooperativeMatrixLayout, "RowMajor=0 ColumnMajor=1"),
        ),
        (
            E::MatrixOperands,
            "cooperative_matrix_operands_khr",
            Grammar(
                K::CooperativeMatrixOperands,
                "None=0 ASigned=1 BSigned=2 CSigned=4 ResultSigned=8 AccSat=16",
            ),
        ),
        (E::MatrixUse, "coop_matrix_use_khr", Listed("MatrixA MatrixB MatrixAcc")),
        (E::MemoryAccess, "memory_access", Grammar(K::MemoryAccess, MEMORY_ACCESSES)),
        (E::MemoryModel, "memory_model", Grammar(K::MemoryModel, "Simple GLSL450 OpenCL Vulkan")),
        (E::MemorySemantics, "memory_semantics", Grammar(K::MemorySemantics, MEMORY_SEMANTICS)),
        (
            E::PackedVectorFormat,
            "packed_vector_format",
            Grammar(K::PackedVectorFormat, "PackedVectorFormat4x8Bit"),
        ),
        (E::RoundingMode, "fp_rounding_mode", Grammar(K::FPRoundingMode, "RTE RTZ RTP RTN")),
        (E::Scope, "scope", Grammar(K::Scope, SCOPES)),
        (
            E::SelectionControl,
            "selection_control",
            Grammar(K::SelectionControl, "None Flatten DontFlatten"),
        ),
        (E::StorageClass, "storage_class", Grammar(K::StorageClass, STORAGE_CLASSES)),
        (
            E::StoreCacheControl,
            "store_cache_control",
            Listed("Uncached WriteThrough WriteBack Streaming"),
        ),
        (
            E::Vendor,
            "vendor",
            Listed("AMD Apple ARM Broadcom Imagination Intel NVIDIA Qualcomm SwiftShader Unknown"),
        ),
        (E::Version, "version", Listed("v1.0 v1.1 v1.2 v1.3 v1.4 v1.5 v1.6")),
    ]
};

type Case = (&'static str, u32);

impl Enumeration {
    /// The enumeration whose attribute is `#spirv.NAME<...>`.
    pub fn from_attribute_name(name: &str) -> Option<Self> {
        ROWS.iter().find(|row| row.1 == name).map(|row| row.0)
    }

    pub fn attribute_name(self) -> &'static str {
        ROWS[self as usize].1
    }

    fn kind(self) -> Option<OperandKind> {
        match ROWS[self as usize].2 {
            Source::Grammar(kind, _) => Some(kind),
            Source::Listed(_) => None,
        }
    }

    pub fn is_mask(self) -> bool {
        self.kind().is_some_and(|kind| kind.category() == Category::BitEnum)
    }

    /// The names and values that MLIR knows. They are worked out on first use.
    pub fn cases(self) -> &'static [Case] {
        static CASES: [OnceLock<Vec<Case>>; ROWS.len()] = [const { OnceLock::new() }; ROWS.len()];
        CASES[self as usize].get_or_init(|| match ROWS[self as usize].2 {
            Source::Grammar(kind, names) => {
                names.split(' ').filter_map(|name| listed_case(kind, name)).collect()
            }
            Source::Listed(names) => names.split(' ').zip(0..).collect(),
        })
    }

    /// The value of one of MLIR's names.
    pub fn value(self, name: &str) -> Option<u32> {
        self.cases().iter().find(|case| case.0 == name).map(|case| case.1)
    }

    /// The value of a name that the grammar has and MLIR lacks: part of our own spelling.
    pub fn own_value(self, name: &str) -> Option<u32> {
        let value = self.kind()?.enumerant_named(name)?.value;
        self.mlir_name(value).is_none().then_some(value)
    }

    fn mlir_name(self, value: u32) -> Option<&'static str> {
        self.cases().iter().find(|case| case.1 == value).map(|case| case.0)
    }

    /// The name of a value or of a single bit: MLIR's, or else the grammar's.
    pub fn name(self, value: u32) -> Option<&'static str> {
        self.mlir_name(value).or_else(|| Some(self.kind()?.enumerant(value)?.name()))
    }

    /// A value, or else the set bits of a mask from the lowest up.
    pub fn parts(self, value: u32) -> impl Iterator<Item = u32> {
        let whole = value == 0 || !self.is_mask();
        let bits = if whole { 0 } else { u32::BITS - value.leading_zeros() };
        let bits = (0..bits).map(|bit| 1 << bit).filter(move |bit| value & bit != 0);
        whole.then_some(value).into_iter().chain(bits)
    }

    /// Whether MLIR can spell a value.
    pub fn knows(self, value: u32) -> bool {
        self.parts(value).all(|part| self.mlir_name(part).is_some())
    }
}

fn listed_case(kind: OperandKind, entry: &'static str) -> Option<Case> {
    match entry.split_once('=') {
        Some((name, value)) => Some((name, value.parse().ok()?)),
        None => Some((entry, kind.enumerant_named(entry)?.value)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_in_order_and_every_name_has_a_value() {
        for (index, &(enumeration, _, source)) in ROWS.iter().enumerate() {
            assert_eq!(enumeration as usize, index);
            if let Source::Grammar(_, names) = source {
                assert_eq!(enumeration.cases().len(), names.split(' ').count(), "{enumeration:?}");
            }
        }
    }
}
