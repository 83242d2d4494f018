//! The optional image operands: levels of detail, offsets, samples and visibility.

use spirula_grammar::{Capability, Dim, ImageOperands as Mask, Op};

use super::texels::{Form, Kind};
use super::{Image, MIPMAPPED, require_components};
use crate::check::{Check, FLOAT, INT, Site};
use crate::instructions::sync::scope;
use crate::rules::IMAGE_OPERANDS;

const OFFSETS: Mask =
    Mask::Offset.union(Mask::ConstOffset).union(Mask::ConstOffsets).union(Mask::Offsets);

/// The operands that have parameters, in order, each with how many.
const PARAMETERS: [(Mask, usize); 11] = [
    (Mask::Bias, 1),
    (Mask::Lod, 1),
    (Mask::Grad, 2),
    (Mask::ConstOffset, 1),
    (Mask::Offset, 1),
    (Mask::ConstOffsets, 1),
    (Mask::Sample, 1),
    (Mask::MinLod, 1),
    (Mask::MakeTexelAvailable, 1),
    (Mask::MakeTexelVisible, 1),
    (Mask::Offsets, 1),
];

struct Operands<'s, 'c> {
    site: &'s Site<'c>,
    kind: Kind,
    image: Image<'c>,
    mask: Mask,
    /// The argument that is the mask.
    at: usize,
}

pub fn check<'c>(site: &Site<'c>, form: Form, image: Image<'c>) -> Check {
    let at = form.mask_argument();
    let operands = Operands { site, kind: form.kind, image, mask: site.arg(at), at };
    operands.check_together()?;
    let mut next = at + 1;
    for (operand, words) in PARAMETERS {
        if operands.mask.contains(operand) {
            operands.check_one(operand, next)?;
            next += words;
        }
    }
    Ok(())
}

impl Operands<'_, '_> {
    fn ensure(&self, holds: bool, message: impl std::fmt::Display) -> Check {
        self.site.ensure(holds, self.at, IMAGE_OPERANDS, message)
    }

    fn check_together(&self) -> Check {
        let (mask, is_multisampled) = (self.mask, self.image.is_multisampled);
        self.ensure(
            !is_multisampled || mask.contains(Mask::Sample),
            "a multisampled image needs the `Sample` operand",
        )?;
        if self.site.cx.env().is_opencl() {
            let is_given = self.site.args().len() > self.at;
            self.ensure(
                self.kind != Kind::Write || !is_given,
                "under OpenCL, a write has no image operands",
            )?;
            self.ensure(!mask.contains(Mask::ConstOffset), "OpenCL has no `ConstOffset`")?;
        }
        if self.kind == Kind::Explicit {
            let message = "an explicit level of detail needs `Lod` or `Grad`";
            self.site.advise(|| self.ensure(mask.intersects(Mask::Lod | Mask::Grad), message))?;
        }
        self.ensure(!mask.contains(Mask::Lod | Mask::Grad), "`Lod` and `Grad` exclude each other")?;
        self.ensure((mask & OFFSETS).0.count_ones() <= 1, "at most one kind of offset can be given")
    }

    /// Whether the instruction takes an operand at all.
    fn takes(&self, operand: Mask) -> bool {
        let (cx, kind) = (self.site.cx, self.kind);
        let gathers_at_level = matches!(self.site.op, Op::ImageGather | Op::ImageSparseGather)
            && cx.has(Capability::ImageGatherBiasLodAMD);
        match (operand, kind) {
            (Mask::Bias, _) => kind == Kind::Implicit || gathers_at_level,
            (Mask::Lod, Kind::Read | Kind::Write) => cx.has(Capability::ImageReadWriteLodAMD),
            (Mask::Lod, _) => matches!(kind, Kind::Explicit | Kind::Fetch) || gathers_at_level,
            (Mask::Grad, _) => kind == Kind::Explicit,
            (Mask::ConstOffsets, _) => kind == Kind::Gather,
            (Mask::Sample, _) => matches!(kind, Kind::Fetch | Kind::Read | Kind::Write),
            (Mask::MinLod, _) => kind == Kind::Implicit || self.mask.contains(Mask::Grad),
            (Mask::MakeTexelAvailable, _) => kind == Kind::Write,
            (Mask::MakeTexelVisible, _) => kind == Kind::Read,
            _ => true,
        }
    }

    fn check_one(&self, operand: Mask, index: usize) -> Check {
        let (site, image) = (self.site, self.image);
        self.ensure(
            self.takes(operand),
            format_args!("{} cannot take `{operand}` here", site.name()),
        )?;
        let value = site.value(index)?;
        match operand {
            Mask::Bias | Mask::Lod | Mask::MinLod => {
                let is_index = matches!(self.kind, Kind::Fetch | Kind::Read | Kind::Write);
                value.require(if is_index { INT } else { FLOAT }.bits(32))?;
                let has_levels = MIPMAPPED.contains(&image.dim) && !image.is_multisampled;
                self.ensure(
                    has_levels,
                    format_args!("`{operand}` needs an image with levels of detail"),
                )
            }
            Mask::Grad => [value, site.value(index + 1)?].into_iter().try_for_each(|gradient| {
                require_components(
                    gradient.require(FLOAT.bits(32).or_vector())?,
                    image.plane_size(),
                )
            }),
            Mask::Sample => {
                self.ensure(image.is_multisampled, "`Sample` needs a multisampled image")?;
                value.require(INT.bits(32)).map(drop)
            }
            Mask::MakeTexelAvailable | Mask::MakeTexelVisible => {
                let is_shared = self.mask.contains(Mask::NonPrivateTexel);
                self.ensure(is_shared, format_args!("`{operand}` needs `NonPrivateTexel`"))?;
                scope::check_memory(site, index)
            }
            Mask::Offsets => site.advise(|| self.check_offset(operand, index)),
            _ => self.check_offset(operand, index),
        }
    }

    fn check_offset(&self, operand: Mask, index: usize) -> Check {
        let (site, offset) = (self.site, self.site.value(index)?);
        self.ensure(
            self.image.dim != Dim::Cube,
            format_args!("a `Cube` image takes no `{operand}`"),
        )?;
        if site.cx.is_vulkan() && self.image.sampled == 2 {
            let message = format!("under Vulkan, a storage image takes no `{operand}`");
            site.error_at(self.at, IMAGE_OPERANDS, message)
                .vuid("VUID-StandaloneSpirv-Offset-04865")
                .warn();
        }
        if operand.intersects(Mask::ConstOffsets | Mask::Offsets) {
            let is_four_pairs = offset.ty.op() == Op::TypeArray
                && offset.ty.count() == Some(4)
                && offset.ty.element().is_some_and(|it| it.is(INT.bits(32).vector_of(2)));
            offset.require_that(is_four_pairs, "an array of four pairs of 32-bit integers")?;
        } else {
            require_components(offset.require(INT.bits(32).or_vector())?, self.image.plane_size())?;
        }
        if operand.intersects(Mask::ConstOffset | Mask::ConstOffsets) {
            return offset.require_constant().map(drop);
        }
        let options = site.cx.options;
        site.ensure(
            self.kind == Kind::Gather
                || !site.cx.is_vulkan()
                || options.allow_offset_texture_operand
                || options.before_hlsl_legalization,
            self.at,
            (IMAGE_OPERANDS, "VUID-RuntimeSpirv-Offset-10213"),
            "under Vulkan, only gathers take `Offset`; use `ConstOffset`, or pass \
             `--allow-offset-texture-operand` for a device with `maintenance8`",
        )
    }
}
