//! Images and samplers: their types, and the instructions that read, write and ask about them.

mod operands;
mod pointer;
mod processing;
mod query;
mod texels;
mod types;

use spirula_grammar::{Dim, ImageFormat, Op};

use crate::check::words::{alternatives, counted};
use crate::check::{Check, Operand, Pattern, Site, Type};
use crate::rules;

const IMAGE: Pattern = Pattern::declared_by(Op::TypeImage);
const SAMPLED_IMAGE: Pattern = Pattern::declared_by(Op::TypeSampledImage);
/// The dimensions that have levels of detail.
const MIPMAPPED: [Dim; 4] = [Dim::_1D, Dim::_2D, Dim::_3D, Dim::Cube];

pub fn check(site: &Site) -> Check {
    if let Some(form) = texels::Form::of(site.op) {
        return texels::check(site, form).and_then(|()| processing::check_ordinary_use(site));
    }
    match site.op {
        Op::TypeImage => types::check_image(site),
        Op::TypeSampledImage => types::check_sampled_image(site),
        Op::SampledImage => types::check_combination(site),
        Op::Image => types::check_extraction(site),
        Op::SamplerImageAddressingModeNV => types::check_handle_width(site),
        Op::ImageTexelPointer | Op::UntypedImageTexelPointerEXT => pointer::check(site),
        Op::ColorAttachmentReadEXT | Op::DepthAttachmentReadEXT | Op::StencilAttachmentReadEXT => {
            texels::check_tile_read(site)
        }
        Op::ImageQueryFormat
        | Op::ImageQueryOrder
        | Op::ImageQuerySizeLod
        | Op::ImageQuerySize
        | Op::ImageQueryLod
        | Op::ImageQueryLevels
        | Op::ImageQuerySamples => {
            query::check(site).and_then(|()| processing::check_ordinary_use(site))
        }
        Op::ImageSparseTexelsResident => query::RESIDENT.check(site),
        _ => processing::check(site),
    }
}

/// The parameters of an `OpTypeImage`.
#[derive(Clone, Copy)]
pub struct Image<'c> {
    pub ty: Type<'c>,
    pub dim: Dim,
    pub depth: u32,
    pub is_arrayed: bool,
    pub is_multisampled: bool,
    /// 1 if it is used with a sampler, 2 if without, and 0 if only the run will tell.
    pub sampled: u32,
    pub format: ImageFormat,
}

impl<'c> Image<'c> {
    /// The image that an image type or a sampled image type describes.
    pub fn of(mut ty: Type<'c>) -> Option<Self> {
        if ty.op() == Op::TypeSampledImage {
            ty = ty.cx().as_type(ty.inst().id(0)).ok()??;
        }
        let inst = Some(ty.inst()).filter(|inst| inst.op() == Op::TypeImage)?;
        Some(Self {
            ty,
            dim: inst.arg(1),
            depth: inst.arg(2),
            is_arrayed: inst.arg::<u32>(3) != 0,
            is_multisampled: inst.arg::<u32>(4) != 0,
            sampled: inst.arg(5),
            format: inst.arg(6),
        })
    }

    /// The image of an operand, which must match [`IMAGE`] or [`SAMPLED_IMAGE`].
    fn required(operand: Operand<'c>, kind: Pattern) -> Check<Self> {
        Self::of(operand.require(kind)?.ty).ok_or_else(|| operand.mismatch(kind).emit())
    }

    /// The type of a texel's components, unless it is void.
    fn component(self) -> Option<Type<'c>> {
        let ty = self.ty.cx().as_type(self.ty.inst().id(0)).ok()??;
        (ty.op() != Op::TypeVoid).then_some(ty)
    }

    /// The coordinates that address one layer.
    fn plane_size(self) -> u32 {
        match self.dim {
            Dim::_1D | Dim::Buffer => 1,
            Dim::_3D | Dim::Cube => 3,
            _ => 2,
        }
    }

    /// Demands something of the image. `expected` completes "the instruction needs ...".
    fn ensure(
        self,
        site: &Site,
        holds: bool,
        vuid: Option<&'static str>,
        expected: impl std::fmt::Display,
    ) -> Check {
        if holds {
            return Ok(());
        }
        let message = format!("{} needs {expected}", site.name());
        let draft = site.error_at(0, rules::UNSUITABLE_IMAGE, message).vuid(vuid);
        draft.related(self.ty.position(), "this is the image's type").fail()
    }

    fn require_dim(self, site: &Site, any_of: &[Dim], vuid: Option<&'static str>) -> Check {
        let expected = std::fmt::from_fn(|f| {
            write!(f, "a {} image, not `{}`", alternatives(any_of), self.dim)
        });
        self.ensure(site, any_of.contains(&self.dim), vuid, expected)
    }

    fn refuse_dim(self, site: &Site, none_of: &[Dim]) -> Check {
        let expected = format_args!("another image than one of `{}`", self.dim);
        self.ensure(site, !none_of.contains(&self.dim), None, expected)
    }

    fn require_single_sample(self, site: &Site) -> Check {
        self.ensure(site, !self.is_multisampled, None, "an image that is not multisampled")
    }
}

/// Demands a scalar or a vector with exactly so many components.
fn require_components(operand: Operand, needed: u32) -> Check {
    let expected =
        std::fmt::from_fn(|f| write!(f, "of {} for this image", counted(needed, "component")));
    operand.require_that(operand.ty.count().is_none_or(|found| found == needed), expected).map(drop)
}

/// Demands a coordinate with at least so many components.
fn require_coordinates(operand: Operand, needed: u32) -> Check {
    let expected = std::fmt::from_fn(|f| {
        write!(f, "of at least {} for this image", counted(needed, "component"))
    });
    operand.require_that(operand.ty.count().is_none_or(|found| found >= needed), expected).map(drop)
}
