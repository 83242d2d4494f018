//! Names that version 1 of our own spelling takes from the grammar. A newer grammar must keep them
//! readable. `tests/mlir/version-1*.mlir` pin what the spelling means.

use spirula_base::Source;
use spirula_mlir::{Options, check};

/// The grammar keeps the former name of an instruction or an enumerant as an alias, but not that
/// of an operand kind.
const KINDS: &str = "\
    ImageOperands FPFastMathMode SelectionControl LoopControl FunctionControl MemorySemantics \
    MemoryAccess KernelProfilingInfo RayFlags FragmentShadingRate RawAccessChainOperands \
    SourceLanguage ExecutionModel AddressingModel MemoryModel ExecutionMode StorageClass Dim \
    SamplerAddressingMode SamplerFilterMode ImageFormat ImageChannelOrder ImageChannelDataType \
    FPRoundingMode FPDenormMode QuantizationModes FPOperationMode OverflowModes LinkageType \
    AccessQualifier HostAccessQualifier FunctionParameterAttribute Decoration BuiltIn Scope \
    GroupOperation KernelEnqueueFlags Capability RayQueryIntersection \
    RayQueryCommittedIntersectionType RayQueryCandidateIntersectionType PackedVectorFormat \
    CooperativeMatrixOperands CooperativeMatrixLayout CooperativeMatrixUse \
    CooperativeMatrixReduce TensorClampMode TensorAddressingOperands InitializationModeQualifier \
    LoadCacheControl StoreCacheControl NamedMaximumNumberOfRegisters \
    MatrixMultiplyAccumulateOperands FPEncoding CooperativeVectorMatrixLayout ComponentType \
    GatherModes TensorOperands";

fn assert_readable(attribute: &str) {
    let text = format!(
        "spirv.module Logical GLSL450 attributes {{spirula.version = 1 : i32, a.b = {attribute}}} {{}}"
    );
    assert_eq!(check(&Source::new("test", text), Options::default()), []);
}

#[test]
fn operand_kinds() {
    KINDS.split(' ').for_each(|kind| assert_readable(&format!("#spirula.{kind}<0>")));
}

#[test]
fn former_names() {
    assert_readable("!spirula.OpTypeAccelerationStructureNV");
    assert_readable("#spirula.Scope<QueueFamilyKHR>");
}
