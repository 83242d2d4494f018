//! QCOM's image processing, whose textures carry a decoration and serve no other purpose.

use spirula_grammar::{Capability, Decoration, Dim, Op};
use spirula_spirv::{Id, Inst};

use super::{Image, SAMPLED_IMAGE};
use crate::check::{Check, Context, FLOAT, INT, NUMBER, Signature, Site};
use crate::rules::IMAGE_PROCESSING;

const TEXTURES: [Decoration; 3] = [
    Decoration::WeightTextureQCOM,
    Decoration::BlockMatchTextureQCOM,
    Decoration::BlockMatchSamplerQCOM,
];

static GATHER: Signature = Signature::new(
    NUMBER.vector_of(4),
    &[SAMPLED_IMAGE.spec(), FLOAT.vector().spec(), INT.bits(32).spec(), INT.bits(32).spec()],
);

pub fn check(site: &Site) -> Check {
    let is_window = match site.op {
        Op::ImageSampleWeightedQCOM => {
            return require_decoration(site, 2, 0, Decoration::WeightTextureQCOM);
        }
        Op::ImageGatherQCOM => {
            return site.advise(|| check_gather(site));
        }
        Op::ImageBlockMatchSSDQCOM | Op::ImageBlockMatchSADQCOM => false,
        Op::ImageBlockMatchGatherSSDQCOM | Op::ImageBlockMatchGatherSADQCOM => false,
        Op::ImageBlockMatchWindowSSDQCOM | Op::ImageBlockMatchWindowSADQCOM => true,
        _ => return Ok(()),
    };
    for index in [0, 2] {
        require_decoration(site, index, 0, Decoration::BlockMatchTextureQCOM)?;
        if is_window {
            require_decoration(site, index, 1, Decoration::BlockMatchSamplerQCOM)?;
        }
    }
    Ok(())
}

fn check_gather(site: &Site) -> Check {
    GATHER.check(site)?;
    site.value(3)?.require_constant()?;
    let image = Image::required(site.value(0)?, SAMPLED_IMAGE)?;
    image.require_dim(site, &[Dim::_2D, Dim::Rect], None)?;
    image.require_single_sample(site)
}

/// What gives the image (part 0) or the sampler (part 1) of a value.
fn source<'c>(cx: &'c Context<'c>, value: Id, part: usize) -> Check<Inst<'c>> {
    let inst = cx.definition(value)?;
    if inst.op() == Op::SampledImage { cx.definition(inst.id(part)) } else { Ok(inst) }
}

fn loads_decorated(cx: &Context, load: Inst, kind: Decoration) -> bool {
    let variable = cx.module.position_of(load.id(0)).filter(|_| load.op() == Op::Load);
    variable.is_some_and(|variable| cx.decoration(variable, kind).is_some())
}

fn require_decoration(site: &Site, index: usize, part: usize, kind: Decoration) -> Check {
    let load = source(site.cx, site.id(index), part)?;
    if loads_decorated(site.cx, load, kind) {
        return Ok(());
    }
    let message = format!("{} needs this loaded from a variable decorated `{kind}`", site.name());
    let draft =
        site.error_at(index, IMAGE_PROCESSING, message).related(load.index(), "it comes from here");
    draft.defined_here(site.id(index)).fail()
}

/// Refuses a decorated texture as the image of another instruction.
pub fn check_ordinary_use(site: &Site) -> Check {
    let cx = site.cx;
    let capabilities = [
        Capability::TextureSampleWeightedQCOM,
        Capability::TextureBlockMatchQCOM,
        Capability::TextureBlockMatch2QCOM,
    ];
    if !cx.features.capabilities.contains_any(&capabilities) {
        return Ok(());
    }
    for part in [0, 1] {
        let load = source(cx, site.id(0), part)?;
        if let Some(kind) = TEXTURES.into_iter().find(|&kind| loads_decorated(cx, load, kind)) {
            let message = format!("{} cannot use what is decorated `{kind}`", site.name());
            return site.error_at(0, IMAGE_PROCESSING, message).defined_here(load.id(0)).fail();
        }
    }
    Ok(())
}
