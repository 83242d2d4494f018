//! Image types, and the instructions that join and part images and samplers.

use spirula_grammar::{Capability, Dim, ImageFormat as Format, Op, Version};

use super::{IMAGE, Image, SAMPLED_IMAGE};
use crate::check::{Check, FLOAT, INT, NUMBER, Pattern, SINT, Site, UINT};
use crate::rules::{self, IMAGE_TYPE};

// The arguments of `OpTypeImage`.
const SAMPLED_TYPE: usize = 0;
const DIM: usize = 1;
const DEPTH: usize = 2;
const ARRAYED: usize = 3;
const MULTISAMPLED: usize = 4;
const SAMPLED: usize = 5;
const FORMAT: usize = 6;
const ACCESS: usize = 7;

pub(super) const FORMAT_VUID: &str = "VUID-StandaloneSpirv-Image-04965";

pub fn check_image(site: &Site) -> Check {
    let (cx, texel) = (site.cx, site.type_argument(SAMPLED_TYPE)?);
    let Some(image) = cx.as_type(site.inst.result().unwrap_or_default())?.and_then(Image::of)
    else {
        return Ok(());
    };
    if texel.ty.is(INT.bits(64)) {
        let what = "an image of 64-bit integers";
        site.advise(|| site.require_capability(&[Capability::Int64ImageEXT], what))?;
    }
    if cx.is_vulkan() {
        site.ensure(
            texel.ty.is(INT.bits(32 | 64)) || texel.ty.is(FLOAT.bits(32)),
            SAMPLED_TYPE,
            (IMAGE_TYPE, "VUID-StandaloneSpirv-OpTypeImage-04656"),
            "under Vulkan, texels are 32-bit floats, or 32- or 64-bit integers",
        )?;
    }
    texel.require_that(texel.ty.is(NUMBER) || texel.ty.op() == Op::TypeVoid, "a number or void")?;
    for (index, name, most) in [
        (DEPTH, "Depth", 2),
        (ARRAYED, "Arrayed", 1),
        (MULTISAMPLED, "MS", 1),
        (SAMPLED, "Sampled", 2),
    ] {
        let value: u32 = site.arg(index);
        let message = format_args!("`{name}` is at most {most}, not {value}");
        site.ensure(value <= most, index, IMAGE_TYPE, message)?;
    }
    if matches!(image.dim, Dim::SubpassData | Dim::TileImageDataEXT) {
        check_attachment(site, image)?;
    } else if image.is_multisampled && image.sampled == 2 {
        let what = "a multisampled storage image";
        site.require_capability(&[Capability::StorageImageMultisample], what)?;
    }
    if cx.env().is_opencl() {
        check_for_opencl(site, image)?;
    }
    if cx.is_vulkan() { check_for_vulkan(site, image) } else { Ok(()) }
}

fn check_attachment(site: &Site, image: Image) -> Check {
    let dim = image.dim;
    let ground = (IMAGE_TYPE, "VUID-StandaloneSpirv-OpTypeImage-06214");
    let ensure = |holds, index, what: &str| {
        let message = format_args!("an image of `{dim}` {what}");
        match dim == Dim::SubpassData && index != FORMAT {
            true => site.ensure(holds, index, ground, message),
            false => site.ensure(holds, index, IMAGE_TYPE, message),
        }
    };
    ensure(image.sampled == 2, SAMPLED, "has a `Sampled` of 2")?;
    ensure(image.format == Format::Unknown, FORMAT, "has the format `Unknown`")?;
    if dim == Dim::TileImageDataEXT {
        ensure(image.component().is_some(), SAMPLED_TYPE, "has a sampled type other than void")?;
        ensure(image.depth == 0, DEPTH, "has a `Depth` of 0")?;
    }
    let is_lax = dim == Dim::SubpassData && !site.cx.is_vulkan();
    ensure(is_lax || !image.is_arrayed, ARRAYED, "cannot be arrayed")
}

fn check_for_opencl(site: &Site, image: Image) -> Check {
    let ensure = |holds, index, what: &str| {
        site.ensure(holds, index, IMAGE_TYPE, format_args!("under OpenCL, {what}"))
    };
    ensure(image.component().is_none(), SAMPLED_TYPE, "an image's sampled type is void")?;
    let can_be_arrayed = matches!(image.dim, Dim::_1D | Dim::_2D);
    ensure(can_be_arrayed || !image.is_arrayed, ARRAYED, "only `1D` and `2D` images are arrayed")?;
    ensure(!image.is_multisampled, MULTISAMPLED, "no image is multisampled")?;
    ensure(image.sampled == 0, SAMPLED, "an image has a `Sampled` of 0")?;
    ensure(site.args().len() > ACCESS, FORMAT, "an access qualifier follows an image's format")
}

fn check_for_vulkan(site: &Site, image: Image) -> Check {
    site.ensure(
        image.sampled != 0,
        SAMPLED,
        (IMAGE_TYPE, "VUID-StandaloneSpirv-OpTypeImage-04657"),
        "under Vulkan, `Sampled` is 1 for a sampled image or 2 for a storage image",
    )?;
    let ground = (IMAGE_TYPE, "VUID-StandaloneSpirv-OpTypeImage-09638");
    site.ensure(image.dim != Dim::Rect, DIM, ground, "Vulkan has no `Rect` images")?;
    // The sign is checked at each access, which can override it.
    let Some((stored, declared)) = components_of(image.format).zip(image.component()) else {
        return Ok(());
    };
    let stored = if stored == FLOAT.bits(32) { stored } else { stored.or(INT) };
    site.ensure(
        declared.is(stored),
        SAMPLED_TYPE,
        (IMAGE_TYPE, FORMAT_VUID),
        format_args!(
            "the sampled type of an image of `{}` is {stored}, not {declared}",
            image.format
        ),
    )
}

/// The components that the texels of a format have.
pub(super) fn components_of(format: Format) -> Option<Pattern> {
    Some(match format {
        Format::Unknown => return None,
        Format::R64i => SINT.bits(64),
        Format::R64ui => UINT.bits(64),
        // The grammar lists the signed formats together, and then the unsigned ones.
        _ if (Format::Rgba32i.0..=Format::R8i.0).contains(&format.0) => SINT.bits(32),
        _ if (Format::Rgba32ui.0..=Format::R8ui.0).contains(&format.0) => UINT.bits(32),
        _ => FLOAT.bits(32),
    })
}

pub fn check_sampled_image(site: &Site) -> Check {
    let image = Image::required(site.type_argument(0)?, IMAGE)?;
    let vuid = Some("VUID-StandaloneSpirv-OpTypeImage-04657");
    image.ensure(site, image.sampled != 2, vuid, "an image whose `Sampled` is 0 or 1")?;
    let is_allowed = image.dim != Dim::Buffer || site.cx.version() < Version::V1_6;
    image.ensure(site, is_allowed, None, "another image than a `Buffer`, from SPIR-V 1.6 on")
}

pub fn check_combination(site: &Site) -> Check {
    let result = Image::required(site.result()?, SAMPLED_IMAGE)?;
    let operand = site.value(0)?;
    let (given, wanted) = (Image::required(operand, IMAGE)?.ty.inst(), result.ty.inst());
    let agrees = |index| given.try_arg::<u32>(index) == wanted.try_arg(index);
    let fits = (SAMPLED_TYPE..=ACCESS).filter(|&index| index != DEPTH).all(agrees);
    operand.require_that(fits, format_args!("like {} in all but `Depth`", result.ty))?;
    site.value(1)?.require(Pattern::declared_by(Op::TypeSampler)).map(drop)
}

pub fn check_extraction(site: &Site) -> Check {
    let result = site.result()?.require(IMAGE)?;
    let image = Image::required(site.value(0)?, SAMPLED_IMAGE)?;
    result.require_type(image.ty, "the sampled image's own").map(drop)
}

pub fn check_handle_width(site: &Site) -> Check {
    let width: u32 = site.arg(0);
    let message = format_args!("a handle has 32 or 64 bits, not {width}");
    site.ensure(matches!(width, 32 | 64), 0, rules::OPERAND_VALUE, message)
}
