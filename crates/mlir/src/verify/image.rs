//! Image operations and their image operands.

use spirula_grammar::{Dim, ImageOperands};

use super::Subject;
use crate::dialect::Enumeration;
use crate::findings::{Checked, fail, require};
use crate::ir::{Image, Type, TypeId, key};
use crate::rules;

/// The value of an image's `sampled` operand when it needs a sampler.
const NEEDS_SAMPLER: u32 = 1;

/// How an operation chooses a level of detail.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Level {
    Implicit,
    Explicit,
    None,
}

fn image(subject: &Subject) -> Checked<Image> {
    match subject.ir.image(subject.operand(0)) {
        Some(image) => Ok(image),
        None => fail!(IMAGE, "operand #0 must be an image"),
    }
}

/// The image, once it is known to hold the components of `texel`.
fn image_of(subject: &Subject, texel: TypeId) -> Checked<Image> {
    let image = image(subject)?;
    subject.same_type(
        rules::IMAGE,
        "the texel's components",
        image.element,
        subject.ir.component(texel),
    )?;
    Ok(image)
}

fn dim_name(image: Image) -> &'static str {
    Enumeration::Dim.name(image.dim.0).unwrap_or_default()
}

fn has_levels(image: Image) -> bool {
    matches!(image.dim, Dim::_1D | Dim::_2D | Dim::_3D | Dim::Cube)
}

fn single_sampled(image: Image) -> Checked {
    require!(image.multisampled == 0, IMAGE, "the image must be `SingleSampled`");
    Ok(())
}

fn without_sampler(image: Image) -> Checked {
    require!(
        image.sampled != NEEDS_SAMPLER,
        IMAGE,
        "the image must be `NoSampler` or `SamplerUnknown`"
    );
    Ok(())
}

pub fn query_size(subject: &Subject) -> Checked {
    let image = image(subject)?;
    let dimensions = match image.dim {
        Dim::_1D | Dim::Buffer => 1,
        Dim::_2D | Dim::Cube | Dim::Rect => 2,
        Dim::_3D => 3,
        _ => fail!(IMAGE, "a `{}` image has no size to query", dim_name(image)),
    };
    require!(
        !has_levels(image) || image.multisampled != 0 || image.sampled != NEEDS_SAMPLER,
        IMAGE,
        "an image with levels of detail must be `MultiSampled`, `NoSampler` or `SamplerUnknown`"
    );
    let (needed, found) =
        (dimensions + image.arrayed, subject.ir.vector_length(subject.result()).unwrap_or(1));
    require!(needed == found, IMAGE, "the result must have {needed} components, found {found}");
    Ok(())
}

pub fn fetch(subject: &Subject) -> Checked {
    let image = image_of(subject, subject.result())?;
    require!(image.dim != Dim::Cube, IMAGE, "the image cannot be a `Cube`");
    require!(image.sampled == NEEDS_SAMPLER, IMAGE, "the image must be `NeedSampler`");
    // SPIR-V allows `Lod` here, but MLIR 22 does not.
    operands(subject, image, Level::None)
}

pub fn read(subject: &Subject) -> Checked {
    let image = image_of(subject, subject.result())?;
    without_sampler(image)?;
    operands(subject, image, Level::None)
}

pub fn write(subject: &Subject) -> Checked {
    let image = image_of(subject, subject.operand(2))?;
    without_sampler(image)?;
    require!(image.dim != Dim::SubpassData, IMAGE, "a `SubpassData` image cannot be written");
    operands(subject, image, Level::None)
}

pub fn gather(subject: &Subject) -> Checked {
    let image = image_of(subject, subject.result())?;
    require!(
        matches!(image.dim, Dim::_2D | Dim::Cube | Dim::Rect),
        IMAGE,
        "the image must be `Dim2D`, `Cube` or `Rect`, found `{}`",
        dim_name(image)
    );
    single_sampled(image)?;
    operands(subject, image, Level::None)
}

pub fn sample_implicit(subject: &Subject) -> Checked {
    let image = image_of(subject, subject.result())?;
    single_sampled(image)?;
    operands(subject, image, Level::Implicit)
}

pub fn sample_explicit(subject: &Subject) -> Checked {
    let image = image_of(subject, subject.result())?;
    single_sampled(image)?;
    let mask: ImageOperands = subject.word(key::IMAGE_OPERANDS).unwrap_or_default();
    require!(
        mask.intersects(ImageOperands::Lod | ImageOperands::Grad),
        IMAGE,
        "it needs `Lod` or `Grad`"
    );
    operands(subject, image, Level::Explicit)
}

/// MLIR 22 takes values for `Bias`, `Lod` and `Grad` only.
fn operands(subject: &Subject, image: Image, level: Level) -> Checked {
    let ir = subject.ir;
    let mask: ImageOperands = subject.word(key::IMAGE_OPERANDS).unwrap_or_default();
    let mut values =
        ir.types_of(&subject.operands[ir[subject.operation].family.fewest_operands()..]);
    let mut next = |bit: ImageOperands| match values.next() {
        Some(ty) => Ok(ty),
        None => fail!(IMAGE, "a value for `{bit}` is missing"),
    };
    let is_float = |ty| matches!(ir[ty], Type::Float(_));
    require!(
        !mask.contains(ImageOperands::Lod | ImageOperands::Grad),
        IMAGE,
        "`Lod` and `Grad` exclude each other"
    );
    for (bit, is_allowed) in [
        (ImageOperands::Bias, level == Level::Implicit),
        (ImageOperands::Lod, level == Level::Explicit),
    ] {
        if mask.contains(bit) {
            require!(is_allowed, IMAGE, "it cannot have `{bit}`");
            let ty = next(bit)?;
            require!(is_float(ty), IMAGE, "`{bit}` must be a float, found `{}`", subject.show(ty));
            require!(has_levels(image), IMAGE, "a `{}` image cannot have `{bit}`", dim_name(image));
            single_sampled(image)?;
        }
    }
    if mask.contains(ImageOperands::Grad) {
        require!(level == Level::Explicit, IMAGE, "it cannot have `Grad`");
        let count = |ty| ir.vector_length(ty).unwrap_or(1);
        let needed = count(subject.operand(1)) - image.arrayed;
        for ty in [next(ImageOperands::Grad)?, next(ImageOperands::Grad)?] {
            require!(
                is_float(ir.component(ty)) && count(ty) == needed,
                IMAGE,
                "each derivative of `Grad` must have {needed} float components, found `{}`",
                subject.show(ty)
            );
        }
    }
    require!(
        values.next().is_none(),
        IMAGE,
        "there are more values than `Bias`, `Lod` and `Grad` account for"
    );
    Ok(())
}
