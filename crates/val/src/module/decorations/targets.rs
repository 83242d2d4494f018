//! What each decoration may be on.

use spirula_grammar::{BuiltIn, Capability, Class, Decoration as D, Op, StorageClass as Storage};

use super::{Subject, came_through_group};
use crate::check::{Check, words};
use crate::rules;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    Any,
    Member,
    SpecConstant,
    Constant,
    Struct,
    ArrayOrPointer,
    Variable,
    /// A variable, or something else that brings a pointer into being.
    MemoryObject,
    Value,
    NoType,
    IntegerArithmetic,
}

impl Target {
    #[inline]
    fn of(subject: &Subject) -> Self {
        match subject.applied.kind {
            D::RowMajor | D::ColMajor | D::MatrixStride | D::OffsetIdEXT => Self::Member,
            D::SpecId => Self::SpecConstant,
            D::Block | D::BufferBlock | D::GLSLShared | D::GLSLPacked | D::CPacked => Self::Struct,
            D::ArrayStride => Self::ArrayOrPointer,
            D::BuiltIn
                if BuiltIn(subject.applied.value) == BuiltIn::WorkgroupSize
                    && subject.cx.has(Capability::Shader) =>
            {
                Self::Constant
            }
            D::BuiltIn | D::Invariant | D::Constant | D::Location | D::Index => Self::Variable,
            D::Binding | D::DescriptorSet | D::InputAttachmentIndex => Self::Variable,
            D::NoPerspective | D::Flat | D::Patch | D::Centroid | D::Sample => Self::MemoryObject,
            D::Restrict | D::Aliased | D::RestrictPointer | D::AliasedPointer => Self::MemoryObject,
            D::Volatile | D::Coherent | D::NonWritable | D::NonReadable => Self::MemoryObject,
            D::Stream | D::XfbBuffer | D::XfbStride | D::Component => Self::MemoryObject,
            D::PerPrimitiveEXT => Self::MemoryObject,
            D::Uniform | D::UniformId => Self::Value,
            D::RelaxedPrecision => Self::NoType,
            D::NoSignedWrap | D::NoUnsignedWrap => Self::IntegerArithmetic,
            _ => Self::Any,
        }
    }

    #[inline]
    fn admits(self, subject: &Subject) -> bool {
        let op = subject.target.op();
        let is_variable = matches!(op, Op::Variable | Op::UntypedVariableKHR);
        match self {
            Self::Any => true,
            Self::Member => false,
            Self::SpecConstant => matches!(
                op,
                Op::SpecConstant
                    | Op::SpecConstantTrue
                    | Op::SpecConstantFalse
                    | Op::SpecConstantDataKHR
            ),
            Self::Constant => op.class() == Class::ConstantCreation,
            Self::Struct => op == Op::TypeStruct,
            Self::ArrayOrPointer => {
                subject.declared_type().is_some_and(|ty| ty.is_array() || ty.is_pointer())
            }
            Self::Variable => is_variable,
            Self::MemoryObject => {
                is_variable
                    || matches!(
                        op,
                        Op::FunctionParameter | Op::RawAccessChainNV | Op::BufferPointerEXT
                    ) && subject.value_type().is_some_and(|ty| ty.is_pointer())
            }
            Self::Value => subject.value_type().is_some_and(|ty| ty.op() != Op::TypeVoid),
            Self::NoType => op.class() != Class::TypeDeclaration,
            Self::IntegerArithmetic => matches!(
                op,
                Op::IAdd
                    | Op::ISub
                    | Op::IMul
                    | Op::ShiftLeftLogical
                    | Op::SNegate
                    | Op::ExtInst
                    | Op::ExtInstWithForwardRefsKHR
            ),
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::Any | Self::NoType => "anything but a type",
            Self::Member => "a member of a struct",
            Self::SpecConstant => "a scalar specialization constant",
            Self::Constant => "a constant, when it is a shader's `WorkgroupSize`",
            Self::Struct => "a struct type",
            Self::ArrayOrPointer => "an array or pointer type",
            Self::Variable => "a variable",
            Self::MemoryObject => "a variable or a pointer parameter",
            Self::Value => "a value",
            Self::IntegerArithmetic => "integer arithmetic that can overflow",
        }
    }
}

#[inline]
pub fn check(subject: &Subject) -> Check {
    if subject.applied.member.is_some() {
        return check_member(subject);
    }
    let (kind, expected) = (subject.applied.kind, Target::of(subject));
    if !expected.admits(subject) {
        let (expected, name, op) = (expected.description(), subject.name(), subject.target.op());
        let message = format!("`{kind}` is for {expected}, but {name} is an `{op}`");
        return subject.error(rules::DECORATION_TARGET, message).fail_or_warn(is_binding(subject));
    }
    if subject.cx.is_vulkan() { check_storage_class(subject) } else { Ok(()) }
}

/// Whether a wrong target is an error, not only a warning.
#[cold]
fn is_binding(subject: &Subject) -> bool {
    let applied = subject.applied;
    let always = match applied.kind {
        D::Block | D::BufferBlock | D::Location => applied.member.is_none(),
        D::Component => subject.target.op() != Op::FunctionParameter,
        D::NonWritable | D::NonReadable | D::RelaxedPrecision => true,
        D::Uniform | D::UniformId | D::NoSignedWrap | D::NoUnsignedWrap => true,
        _ => false,
    };
    let is_string = subject.cx.module.inst(applied.inst).op() == Op::DecorateString;
    always || !is_string && !came_through_group(subject.cx, applied)
}

#[rustfmt::skip]
const NOT_ON_MEMBERS: &[D] = &[
    D::SpecId, D::Block, D::BufferBlock, D::ArrayStride, D::GLSLShared, D::GLSLPacked, D::CPacked,
    D::Constant, D::Aliased, D::RestrictPointer, D::AliasedPointer, D::Uniform, D::UniformId,
    D::NonUniform, D::SaturatedConversion, D::Index, D::Binding, D::DescriptorSet,
    D::InputAttachmentIndex, D::FuncParamAttr, D::LinkageAttributes, D::CounterBuffer,
    D::FPRoundingMode, D::FPFastMathMode, D::NoContraction, D::Alignment, D::AlignmentId,
    D::MaxByteOffset, D::MaxByteOffsetId, D::NoSignedWrap, D::NoUnsignedWrap, D::ArrayStrideIdEXT,
];

fn check_member(subject: &Subject) -> Check {
    let kind = subject.applied.kind;
    // Offsets are most of what members have.
    if kind == D::Offset || !NOT_ON_MEMBERS.contains(&kind) {
        return Ok(());
    }
    let message = format!("`{kind}` cannot be on a member of a struct");
    subject.error(rules::DECORATION_TARGET, message).fail_or_warn(is_binding(subject))
}

fn check_storage_class(subject: &Subject) -> Check {
    const INTERFACE: &[Storage] = &[Storage::Input, Storage::Output];
    let kind = subject.applied.kind;
    let (allowed, vuid): (&[Storage], _) = match kind {
        D::Location | D::Component => (
            &[
                Storage::Input,
                Storage::Output,
                Storage::RayPayloadKHR,
                Storage::IncomingRayPayloadKHR,
                Storage::HitAttributeKHR,
                Storage::HitObjectAttributeNV,
                Storage::HitObjectAttributeEXT,
                Storage::CallableDataKHR,
                Storage::IncomingCallableDataKHR,
                Storage::ShaderRecordBufferKHR,
                Storage::TileImageEXT,
            ],
            Some("VUID-StandaloneSpirv-Location-06672"),
        ),
        D::Binding | D::DescriptorSet => (
            &[
                Storage::UniformConstant,
                Storage::Uniform,
                Storage::StorageBuffer,
                Storage::TileAttachmentQCOM,
            ],
            Some("VUID-StandaloneSpirv-DescriptorSet-06491"),
        ),
        D::InputAttachmentIndex => {
            (&[Storage::UniformConstant], Some("VUID-StandaloneSpirv-InputAttachmentIndex-06678"))
        }
        D::Flat | D::NoPerspective | D::Centroid | D::Sample => {
            (INTERFACE, Some("VUID-StandaloneSpirv-Flat-04670"))
        }
        D::Invariant => (INTERFACE, Some("VUID-StandaloneSpirv-Invariant-04677")),
        D::PerVertexKHR => (&[Storage::Input], Some("VUID-StandaloneSpirv-PerVertexKHR-06777")),
        D::Index => (&[Storage::Output], None),
        _ => return Ok(()),
    };
    let class = subject.value_type().and_then(|ty| ty.storage_class());
    if class.is_some_and(|class| allowed.contains(&class)) {
        return Ok(());
    }
    let found = class.map_or("no pointer".to_owned(), |class| format!("in `{class}`"));
    let allowed = if allowed.len() > 4 {
        "the interfaces between stages".to_owned()
    } else {
        words::alternatives(allowed)
    };
    let message = format!(
        "under Vulkan, `{kind}` is for variables in {allowed}, but {} is {found}",
        subject.name()
    );
    let is_error = kind == D::Invariant || !came_through_group(subject.cx, subject.applied);
    subject.error(rules::DECORATION_TARGET, message).vuid(vuid).fail_or_warn(is_error)
}
