//! The instructions that sample, gather, fetch, read and write texels.

use spirula_grammar::{Capability, Dim, ImageFormat, ImageOperands, Op};
use spirula_spirv::Id;

use super::{IMAGE, Image, SAMPLED_IMAGE, operands, require_coordinates, types};
use crate::check::{Check, FLOAT, INT, Models, NUMBER, Operand, Pattern, SINT, Site, Type, UINT};
use crate::instructions::stages;
use crate::rules;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Sampling at a level of detail that derivatives choose.
    Implicit,
    Explicit,
    Gather,
    Fetch,
    Read,
    Write,
}

/// What an opcode's name says about it.
#[derive(Debug, Clone, Copy)]
pub struct Form {
    pub kind: Kind,
    is_sparse: bool,
    is_projective: bool,
    compares_depth: bool,
}

impl Form {
    pub fn of(op: Op) -> Option<Self> {
        let plain =
            |kind| Self { kind, is_sparse: false, is_projective: false, compares_depth: false };
        let sparse = |form| Self { is_sparse: true, ..form };
        let projective = |form| Self { is_projective: true, ..form };
        let depth = |kind| Self { compares_depth: true, ..plain(kind) };
        Some(match op {
            Op::ImageSampleImplicitLod => plain(Kind::Implicit),
            Op::ImageSampleExplicitLod => plain(Kind::Explicit),
            Op::ImageSampleDrefImplicitLod => depth(Kind::Implicit),
            Op::ImageSampleDrefExplicitLod => depth(Kind::Explicit),
            Op::ImageSampleProjImplicitLod => projective(plain(Kind::Implicit)),
            Op::ImageSampleProjExplicitLod => projective(plain(Kind::Explicit)),
            Op::ImageSampleProjDrefImplicitLod => projective(depth(Kind::Implicit)),
            Op::ImageSampleProjDrefExplicitLod => projective(depth(Kind::Explicit)),
            Op::ImageGather => plain(Kind::Gather),
            Op::ImageDrefGather => depth(Kind::Gather),
            Op::ImageFetch => plain(Kind::Fetch),
            Op::ImageRead => plain(Kind::Read),
            Op::ImageWrite => plain(Kind::Write),
            Op::ImageSparseSampleImplicitLod => sparse(plain(Kind::Implicit)),
            Op::ImageSparseSampleExplicitLod => sparse(plain(Kind::Explicit)),
            Op::ImageSparseSampleDrefImplicitLod => sparse(depth(Kind::Implicit)),
            Op::ImageSparseSampleDrefExplicitLod => sparse(depth(Kind::Explicit)),
            Op::ImageSparseGather => sparse(plain(Kind::Gather)),
            Op::ImageSparseDrefGather => sparse(depth(Kind::Gather)),
            Op::ImageSparseFetch => sparse(plain(Kind::Fetch)),
            Op::ImageSparseRead => sparse(plain(Kind::Read)),
            _ => return None,
        })
    }

    fn uses_sampler(self) -> bool {
        matches!(self.kind, Kind::Implicit | Kind::Explicit | Kind::Gather)
    }

    fn is_storage(self) -> bool {
        matches!(self.kind, Kind::Read | Kind::Write)
    }

    /// The argument that is the mask of image operands.
    pub fn mask_argument(self) -> usize {
        2 + usize::from(self.compares_depth || matches!(self.kind, Kind::Gather | Kind::Write))
    }
}

pub fn check(site: &Site, form: Form) -> Check {
    let kind = if form.uses_sampler() { SAMPLED_IMAGE } else { IMAGE };
    let image = Image::required(site.value(0)?, kind)?;
    let texel = check_texel(site, form, image)?;
    match form.kind {
        Kind::Implicit | Kind::Explicit | Kind::Gather => check_sampling(site, form, image)?,
        Kind::Fetch => {
            image.refuse_dim(site, &[Dim::Cube])?;
            image.ensure(site, image.sampled == 1, None, "an image whose `Sampled` is 1")?;
        }
        Kind::Read | Kind::Write => check_storage(site, form, image)?,
    }
    check_coordinate(site, form, image)?;
    operands::check(site, form, image)?;
    check_extension(site, form, image, texel)?;
    match form.kind {
        Kind::Implicit => stages::require_derivatives(site),
        Kind::Read if image.dim == Dim::SubpassData => {
            site.require_models(Models::FRAGMENT, "reading `SubpassData`", None)
        }
        _ => Ok(()),
    }
}

/// Checks the value that is read or written, and gives its type.
fn check_texel<'c>(site: &Site<'c>, form: Form, image: Image) -> Check<Type<'c>> {
    let mut texel = if form.kind == Kind::Write { site.value(2)? } else { site.result()? };
    if form.is_sparse {
        let ty = texel.ty;
        let is_pair = ty.op() == Op::TypeStruct
            && ty.count() == Some(2)
            && ty.member(0).is_some_and(|code| code.is(INT));
        let Some(member) = ty.member(1).filter(|_| is_pair) else {
            return texel.mismatch("a struct of an integer residency code and a texel").fail();
        };
        texel.ty = member;
    }
    let (cx, four) = (site.cx, NUMBER.vector_of(4));
    texel.require(match form.kind {
        Kind::Read if cx.env().is_opencl() => {
            if image.depth == 1 {
                FLOAT
            } else {
                four
            }
        }
        Kind::Read | Kind::Write => NUMBER.or_vector(),
        Kind::Implicit | Kind::Explicit if form.compares_depth => NUMBER,
        _ => four,
    })?;
    if form.kind == Kind::Read && cx.is_vulkan() && !texel.ty.is(four) {
        let draft = texel.mismatch("a vector of 4 components under Vulkan");
        return draft.vuid("VUID-StandaloneSpirv-Result-04780").fail();
    }
    let lacks_depth = form.compares_depth && image.component().is_none();
    texel.require_that(!lacks_depth, "the image's sampled type, which is void")?;
    require_component(texel, image)?;
    Ok(texel.ty)
}

fn require_component(texel: Operand, image: Image) -> Check {
    let Some(component) = image.component() else { return Ok(()) };
    let expected = format_args!("made of {component}, the image's sampled type");
    texel.require_that(texel.ty.component() == component, expected).map(drop)
}

fn check_sampling(site: &Site, form: Form, image: Image) -> Check {
    let cx = site.cx;
    image.require_single_sample(site)?;
    if form.is_projective {
        image.require_dim(site, &[Dim::_1D, Dim::_2D, Dim::_3D, Dim::Rect], None)?;
        image.ensure(site, !image.is_arrayed, None, "an image that is not arrayed")?;
    }
    let vuid = Some("VUID-StandaloneSpirv-OpImage-04777");
    if form.kind == Kind::Gather {
        image.require_dim(site, &[Dim::_2D, Dim::Cube, Dim::Rect], vuid)?;
    }
    if form.compares_depth {
        site.value(2)?.require(FLOAT.bits(32))?;
        let is_flat = !cx.is_vulkan() || image.dim != Dim::_3D;
        image.ensure(site, is_flat, vuid, "another image than a `3D` one under Vulkan")?;
    } else if form.kind == Kind::Gather {
        let component = site.value(2)?.require(INT.bits(32))?;
        site.ensure(
            !cx.is_vulkan() || component.is_constant(),
            2,
            (rules::CONSTANT_REQUIRED, "VUID-StandaloneSpirv-OpImageGather-04664"),
            "under Vulkan, the gathered component must be a constant",
        )?;
    }
    Ok(())
}

fn check_storage(site: &Site, form: Form, image: Image) -> Check {
    let cx = site.cx;
    image.refuse_dim(site, &[Dim::TileImageDataEXT])?;
    if site.op != Op::ImageRead {
        image.refuse_dim(site, &[Dim::SubpassData])?;
    }
    image.ensure(site, image.sampled != 1, None, "an image whose `Sampled` is 0 or 2")?;
    let needs = [
        (image.dim == Dim::_1D, Capability::Image1D),
        (image.dim == Dim::Rect, Capability::ImageRect),
        (image.dim == Dim::Buffer, Capability::ImageBuffer),
        (image.dim == Dim::Cube && image.is_arrayed, Capability::ImageCubeArray),
        (image.is_multisampled && image.is_arrayed, Capability::ImageMSArray),
    ];
    for (_, capability) in needs.into_iter().filter(|need| need.0 && image.sampled == 2) {
        site.require_capability(&[capability], "access to this storage image")?;
    }
    if image.dim == Dim::SubpassData {
        return check_subpass_coordinate(site);
    }
    if !cx.is_vulkan() || image.format != ImageFormat::Unknown {
        return Ok(());
    }
    let capability = match form.kind {
        Kind::Read => Capability::StorageImageReadWithoutFormat,
        _ => Capability::StorageImageWriteWithoutFormat,
    };
    site.require_capability(&[capability], format_args!("{} on an `Unknown` format", site.name()))
}

fn check_subpass_coordinate(site: &Site) -> Check {
    let coordinate = site.definition(1)?;
    let is_zero = |&word: &u32| site.cx.known_integer(Id(word)) == Some(0);
    let is_origin = match coordinate.op() {
        Op::ConstantNull => true,
        Op::ConstantComposite | Op::ConstantCompositeReplicateEXT => {
            coordinate.args().iter().all(is_zero)
        }
        _ => false,
    };
    let ground = (rules::OPERAND_VALUE, "VUID-StandaloneSpirv-SubpassData-04660");
    site.ensure(is_origin, 1, ground, "`SubpassData` is read at the constant (0, 0)")
}

fn check_coordinate(site: &Site, form: Form, image: Image) -> Check {
    let scalar = match form.kind {
        Kind::Fetch => INT,
        Kind::Read | Kind::Write => NUMBER,
        _ if site.op == Op::ImageSampleExplicitLod => NUMBER,
        _ => FLOAT,
    };
    let coordinate = site.value(1)?.require(scalar.bits(32).or_vector())?;
    // Without a sampler, a cube's face and layer share the third coordinate.
    let has_layer = image.is_arrayed && !(form.is_storage() && image.dim == Dim::Cube);
    let needed = image.plane_size() + u32::from(has_layer) + u32::from(form.is_projective);
    require_coordinates(coordinate, needed)
}

/// Checks how the texel's sign is extended, and that the result agrees with the image's format.
fn check_extension(site: &Site, form: Form, image: Image, texel: Type) -> Check {
    let mask: ImageOperands = site.arg(form.mask_argument());
    let extension = mask & (ImageOperands::SignExtend | ImageOperands::ZeroExtend);
    if site.cx.is_vulkan() {
        check_format(site, image, extension)?;
    }
    if extension.0 == 0 {
        return Ok(());
    }
    let needed = if extension.contains(ImageOperands::ZeroExtend) { UINT } else { INT };
    let check = || {
        let message = format_args!("`{extension}` needs each component to be {needed}");
        site.ensure(
            texel.component().is(needed),
            form.mask_argument(),
            rules::IMAGE_OPERANDS,
            message,
        )
    };
    if form.kind == Kind::Write || form.is_sparse { site.advise(check) } else { check() }
}

fn check_format(site: &Site, image: Image, extension: ImageOperands) -> Check {
    let (Some(stored), Some(declared)) = (types::components_of(image.format), image.component())
    else {
        return Ok(());
    };
    let width = declared.width() as u8;
    let agrees = match extension {
        _ if declared.is(FLOAT) => declared.is(stored),
        ImageOperands::SignExtend => stored == SINT.bits(width),
        ImageOperands::ZeroExtend => stored == UINT.bits(width),
        _ => declared.is(stored),
    };
    let expected = format_args!("to see each component of `{}` as {stored}", image.format);
    image.ensure(site, agrees, Some(types::FORMAT_VUID), expected)
}

pub fn check_tile_read(site: &Site) -> Check {
    let (pattern, sample): (Pattern, usize) = match site.op {
        Op::ColorAttachmentReadEXT => (NUMBER.or_vector(), 1),
        Op::DepthAttachmentReadEXT => (FLOAT.bits(32), 0),
        _ => (INT.bits(32), 0),
    };
    let result = site.result()?.require(pattern)?;
    if site.op == Op::ColorAttachmentReadEXT {
        let image = Image::required(site.value(0)?, IMAGE)?;
        require_component(result, image)?;
        image.require_dim(site, &[Dim::TileImageDataEXT], None)?;
    }
    if let Some(sample) = site.optional_value(sample)? {
        sample.require(INT.bits(32))?;
    }
    site.require_models(Models::FRAGMENT, site.name(), None)
}
