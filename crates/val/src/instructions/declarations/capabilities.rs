//! The capabilities that each client API allows.

use spirula_grammar::{Capability, Capability as C, Enum};
use spirula_spirv::{Api, TargetEnv};

use crate::check::words::alternatives;
use crate::check::{Check, Context, Site};
use crate::rules;

/// Capabilities that need no extension, by the version of the API from which on a device may offer them.
type Allowed = [((u8, u8), &'static [Capability])];

#[rustfmt::skip]
const VULKAN: &Allowed = &[
    ((1, 0), &[
        C::Shader, C::Matrix, C::Geometry, C::Tessellation, C::Float16, C::Float64, C::Int8, C::Int16,
        C::Int64, C::Int64Atomics, C::TessellationPointSize, C::GeometryPointSize, C::ClipDistance,
        C::CullDistance, C::ImageGatherExtended, C::StorageImageMultisample, C::ImageCubeArray,
        C::UniformBufferArrayDynamicIndexing, C::SampledImageArrayDynamicIndexing,
        C::StorageBufferArrayDynamicIndexing, C::StorageImageArrayDynamicIndexing,
        C::SampleRateShading, C::InputAttachment, C::SparseResidency, C::MinLod, C::Sampled1D,
        C::Image1D, C::SampledCubeArray, C::SampledBuffer, C::ImageBuffer, C::ImageMSArray,
        C::StorageImageExtendedFormats, C::ImageQuery, C::DerivativeControl, C::InterpolationFunction,
        C::TransformFeedback, C::GeometryStreams, C::StorageImageReadWithoutFormat,
        C::StorageImageWriteWithoutFormat, C::MultiViewport, C::BFloat16TypeKHR, C::Float8EXT,
        C::Float6EXT, C::Float4EXT, C::Float8UnsignedE8M0EXT, C::MXInt8EXT, C::BitcastExtractEXT,
        C::PushConstantBanksNV,
    ]),
    ((1, 1), &[
        C::GroupNonUniform, C::GroupNonUniformVote, C::GroupNonUniformArithmetic,
        C::GroupNonUniformBallot, C::GroupNonUniformShuffle, C::GroupNonUniformShuffleRelative,
        C::GroupNonUniformClustered, C::GroupNonUniformQuad, C::DrawParameters,
        C::StorageBuffer16BitAccess, C::UniformAndStorageBuffer16BitAccess, C::StoragePushConstant16,
        C::StorageInputOutput16, C::DeviceGroup, C::MultiView, C::VariablePointersStorageBuffer,
        C::VariablePointers,
    ]),
    ((1, 2), &[
        C::ShaderLayer, C::ShaderViewportIndex, C::StorageBuffer8BitAccess,
        C::UniformAndStorageBuffer8BitAccess, C::StoragePushConstant8, C::DenormPreserve,
        C::DenormFlushToZero, C::SignedZeroInfNanPreserve, C::RoundingModeRTE, C::RoundingModeRTZ,
        C::ShaderNonUniform, C::RuntimeDescriptorArray, C::InputAttachmentArrayDynamicIndexing,
        C::UniformTexelBufferArrayDynamicIndexing, C::StorageTexelBufferArrayDynamicIndexing,
        C::UniformBufferArrayNonUniformIndexing, C::SampledImageArrayNonUniformIndexing,
        C::StorageBufferArrayNonUniformIndexing, C::StorageImageArrayNonUniformIndexing,
        C::InputAttachmentArrayNonUniformIndexing, C::UniformTexelBufferArrayNonUniformIndexing,
        C::StorageTexelBufferArrayNonUniformIndexing, C::VulkanMemoryModel,
        C::VulkanMemoryModelDeviceScope, C::PhysicalStorageBufferAddresses,
    ]),
    ((1, 3), &[
        C::DemoteToHelperInvocation, C::DotProduct, C::DotProductInputAll, C::DotProductInput4x8Bit,
        C::DotProductInput4x8BitPacked,
    ]),
    ((1, 4), &[C::FloatControls2, C::GroupNonUniformRotateKHR, C::ExpectAssumeKHR]),
];

#[rustfmt::skip]
const OPENCL: &Allowed = &[
    ((1, 2), &[
        C::Addresses, C::Linkage, C::Kernel, C::Vector16, C::Float16Buffer, C::Float16, C::Float64,
        C::Int8, C::Int16, C::ImageBasic,
    ]),
    ((2, 0), &[C::Pipes, C::Groups, C::DeviceEnqueue, C::GenericPointer]),
    ((2, 2), &[C::SubgroupDispatch, C::PipeStorage]),
];

/// What an OpenCL device offers together with `ImageBasic`.
const OPENCL_IMAGES: &Allowed = &[
    ((1, 2), &[C::LiteralSampler, C::Sampled1D, C::Image1D, C::SampledBuffer, C::ImageBuffer]),
    ((2, 0), &[C::ImageReadWrite]),
];

pub fn check(site: &Site) -> Check {
    let (cx, capability) = (site.cx, site.arg::<Capability>(0));
    let extensions = capability.info().map_or(&[][..], |info| info.availability.extensions());
    if is_offered(cx, capability) || cx.features.extensions.contains_any(extensions) {
        return Ok(());
    }
    let message = match extensions {
        [] => format!("`{}` does not allow the `{capability}` capability", cx.env()),
        _ => format!(
            "under `{}`, `{capability}` needs the extension {}",
            cx.env(),
            alternatives(extensions)
        ),
    };
    let draft = site.error_at(0, rules::CAPABILITY_NOT_ALLOWED, message);
    draft.fail_or_warn(cx.env() != TargetEnv::VULKAN_1_1_SPIRV_1_4)
}

fn is_offered(cx: &Context, capability: Capability) -> bool {
    let lists = |table: &Allowed, version: (u8, u8)| {
        table.iter().any(|&(since, list)| since <= version && list.contains(&capability))
    };
    let opencl =
        |version| lists(OPENCL, version) || cx.has(C::ImageBasic) && lists(OPENCL_IMAGES, version);
    match cx.env().api() {
        Api::Vulkan(major, minor) => lists(VULKAN, (major, minor)),
        Api::OpenCl(major, minor) => capability == C::Int64 || opencl((major, minor)),
        Api::OpenClEmbedded(major, minor) => opencl((major, minor)),
        Api::Universal | Api::OpenGl(..) => true,
    }
}
