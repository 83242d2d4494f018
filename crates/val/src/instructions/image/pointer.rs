//! Pointers to texels, for atomics.

use spirula_grammar::{Capability, Dim, ImageFormat, Op, StorageClass};

use super::{IMAGE, Image, require_components, require_coordinates};
use crate::check::{Check, FLOAT, INT, Pattern, Site};
use crate::instructions::memory::Pointer;
use crate::rules;

pub fn check(site: &Site) -> Check {
    let cx = site.cx;
    let result = Pointer::new(site.result()?)?.require_class(&[StorageClass::Image], None)?;
    let at = usize::from(site.op == Op::UntypedImageTexelPointerEXT);
    let pointer = Pointer::new(site.value(at)?)?;
    if at == 1 {
        pointer.operand.require(Pattern::declared_by(Op::TypeUntypedPointerKHR))?;
    }
    let ty = if at == 0 { pointer.pointee() } else { Some(site.type_argument(0)?.ty) };
    let Some(image) = ty.filter(|ty| ty.is(IMAGE)).and_then(Image::of) else {
        return pointer.operand.mismatch("a pointer to an image").fail();
    };
    let is_half_vector = result.pointee().is_some_and(|texel| {
        let count = if image.format == ImageFormat::Rg16f { 2 } else { 4 };
        matches!(image.format, ImageFormat::Rg16f | ImageFormat::Rgba16f)
            && texel.is(FLOAT.bits(16).vector_of(count))
            && cx.has(Capability::AtomicFloat16VectorNV)
    });
    if let Some(texel) = result.pointee().filter(|_| !is_half_vector) {
        let is_sampled_type = texel.id() == image.ty.inst().id(0);
        result.operand.require_that(is_sampled_type, "a pointer to the image's sampled type")?;
    }
    image.refuse_dim(site, &[Dim::SubpassData, Dim::TileImageDataEXT])?;
    if image.is_arrayed {
        image.require_dim(site, &[Dim::_1D, Dim::_2D, Dim::Cube], None)?;
    }
    let coordinate = site.value(at + 1)?.require(INT.bits(32).or_vector())?;
    let has_layer = image.is_arrayed && image.dim != Dim::Cube;
    let require = if at == 0 { require_components } else { require_coordinates };
    require(coordinate, image.plane_size() + u32::from(has_layer))?;
    let sample = site.value(at + 2)?.require(INT)?;
    site.ensure(
        image.is_multisampled || sample.known_integer() == Some(0),
        at + 2,
        rules::OPERAND_VALUE,
        "the image is not multisampled, so `Sample` must be the constant 0",
    )?;

    use ImageFormat as Format;
    let is_atomic = matches!(
        image.format,
        Format::R64i | Format::R64ui | Format::R32f | Format::R32i | Format::R32ui
    );
    let vuid = match at {
        0 => "VUID-StandaloneSpirv-OpImageTexelPointer-04658",
        _ => "VUID-StandaloneSpirv-OpUntypedImageTexelPointerEXT-11416",
    };
    let expected = "the format `R32f`, `R32i`, `R32ui`, `R64i` or `R64ui` under Vulkan";
    image.ensure(site, !cx.is_vulkan() || is_atomic || is_half_vector, Some(vuid), expected)
}
