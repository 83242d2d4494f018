//! The types of images and samplers.

use spirula_glsl::types::{Dimension, ImageFormat, Sampler, SamplerKind, Scalar, TypeId};
use spirula_grammar::{self as spirv, Capability, Dim, Op, Version};
use spirula_spirv::Id;

use crate::generator::Generator;
use crate::rules;

impl Generator<'_> {
    pub(super) fn sampler_type(&mut self, sampler: Sampler, format: Option<ImageFormat>) -> Id {
        if sampler.kind == SamplerKind::Sampler {
            return self.module.intern_type(Op::TypeSampler, ());
        }
        let image = self.image_type(sampler, format);
        if self.is_sampled_image(sampler) {
            return self.module.intern_type(Op::TypeSampledImage, image);
        }
        image
    }

    /// Whether the type is an `OpTypeSampledImage`. Since SPIR-V 1.6 no buffer is.
    pub fn is_sampled_image(&self, sampler: Sampler) -> bool {
        sampler.is_combined()
            && (sampler.dimension != Dimension::Buffer || self.version < Version::V1_6)
    }

    /// The `OpTypeImage` of an image, or inside a combined sampler.
    pub fn image_type(&mut self, sampler: Sampler, format: Option<ImageFormat>) -> Id {
        let dimension = match (sampler.kind, sampler.dimension) {
            (SamplerKind::Subpass, _) => Dim::SubpassData,
            (SamplerKind::Attachment, _) => Dim::TileImageDataEXT,
            (_, Dimension::D1) => Dim::_1D,
            (_, Dimension::D2) => Dim::_2D,
            (_, Dimension::D3) => Dim::_3D,
            (_, Dimension::Cube) => Dim::Cube,
            (_, Dimension::Rect) => Dim::Rect,
            (_, Dimension::Buffer) => Dim::Buffer,
        };
        if dimension == Dim::Rect && self.unit.dialect.is_vulkan() {
            self.error(
                rules::NO_SPIRV_FORM,
                format!("Vulkan has no rectangle images, so no `{sampler}`"),
            );
        }
        let is_sampled = sampler.is_combined() || sampler.kind == SamplerKind::Texture;
        image_capabilities(sampler, is_sampled).for_each(|it| self.module.capability(it));
        let texel = self.ty(TypeId::scalar(sampler.scalar));
        let traits = [sampler.shadow, sampler.arrayed, sampler.multisampled].map(u32::from);
        let format = spirv::ImageFormat(format.map_or(0, ImageFormat::spirv_number));
        let usage = if is_sampled { 1 } else { 2 };
        self.module.intern_type(Op::TypeImage, (texel, dimension, traits, usage, format))
    }
}

/// What an image type needs beyond what the grammar says.
fn image_capabilities(sampler: Sampler, is_sampled: bool) -> impl Iterator<Item = Capability> {
    let is_storage = sampler.kind == SamplerKind::Image;
    let is_cube_array = sampler.dimension == Dimension::Cube && sampler.arrayed;
    let needs = [
        (is_storage && sampler.dimension == Dimension::D1, Capability::Image1D),
        (is_storage && sampler.dimension == Dimension::Rect, Capability::ImageRect),
        (is_storage && sampler.dimension == Dimension::Buffer, Capability::ImageBuffer),
        (is_storage && is_cube_array, Capability::ImageCubeArray),
        (is_sampled && is_cube_array, Capability::SampledCubeArray),
        (is_storage && sampler.multisampled, Capability::StorageImageMultisample),
        (is_storage && sampler.multisampled && sampler.arrayed, Capability::ImageMSArray),
        (sampler.scalar == Scalar::Float16, Capability::Float16ImageAMD),
        (sampler.scalar.is_integer() && sampler.scalar.bits() == 64, Capability::Int64ImageEXT),
    ];
    needs.into_iter().filter_map(|(applies, capability)| applies.then_some(capability))
}
