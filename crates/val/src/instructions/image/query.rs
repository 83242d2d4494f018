//! Questions about images.

use spirula_grammar::{Capability, Dim, Op, StorageClass};

use super::{IMAGE, Image, MIPMAPPED, SAMPLED_IMAGE, require_components, require_coordinates};
use crate::check::{BOOL, Check, FLOAT, INT, Signature, Site};
use crate::instructions::stages;
use crate::rules;

pub static RESIDENT: Signature = Signature::new(BOOL, &[INT.spec()]);

pub fn check(site: &Site) -> Check {
    let kind = if site.op == Op::ImageQueryLod { SAMPLED_IMAGE } else { IMAGE };
    let (result, image) = (site.result()?, Image::required(site.value(0)?, kind)?);
    refuse_tile_attachment(site)?;
    match site.op {
        Op::ImageQuerySizeLod => {
            require_levels(site, image)?;
            image.require_single_sample(site)?;
            check_size(site, image)?;
            site.value(1)?.require(INT.bits(32))?;
        }
        Op::ImageQuerySize => {
            image.refuse_dim(site, &[Dim::SubpassData, Dim::TileImageDataEXT])?;
            let has_levels =
                MIPMAPPED.contains(&image.dim) && !image.is_multisampled && image.sampled == 1;
            image.ensure(
                site,
                !has_levels,
                None,
                "an image without levels; use `OpImageQuerySizeLod`",
            )?;
            check_size(site, image)?;
        }
        Op::ImageQueryLod => {
            result.require(FLOAT.vector_of(2))?;
            require_levels(site, image)?;

            let coordinate = site.value(1)?.require(FLOAT.bits(32).or_vector())?;
            require_coordinates(coordinate, image.plane_size())?;
            stages::require_derivatives(site)?;
        }
        Op::ImageQueryLevels => result.require(INT).and_then(|_| require_levels(site, image))?,
        Op::ImageQuerySamples => {
            result.require(INT)?;
            image.require_dim(site, &[Dim::_2D], None)?;
            image.ensure(site, image.is_multisampled, None, "a multisampled image")?;
        }
        _ => result.require(INT).and_then(|_| image.refuse_dim(site, &[Dim::TileImageDataEXT]))?,
    }
    Ok(())
}

fn require_levels(site: &Site, image: Image) -> Check {
    image.require_dim(site, &MIPMAPPED, None)?;
    let vuid = Some("VUID-StandaloneSpirv-OpImageQuerySizeLod-04659");
    let is_sampled = !site.cx.is_vulkan() || image.sampled == 1;
    image.ensure(site, is_sampled, vuid, "an image whose `Sampled` is 1 under Vulkan")
}

fn check_size(site: &Site, image: Image) -> Check {
    let sides = if image.dim == Dim::Cube { 2 } else { image.plane_size() };
    let result = site.result()?.require(INT.or_vector())?;
    require_components(result, sides + u32::from(image.is_arrayed))
}

fn refuse_tile_attachment(site: &Site) -> Check {
    let (cx, source) = (site.cx, site.definition(0)?);
    if source.op() != Op::Load || !cx.has(Capability::TileShadingQCOM) {
        return Ok(());
    }
    let class = cx.type_of(source.id(0))?.and_then(|pointer| pointer.storage_class());
    if class != Some(StorageClass::TileAttachmentQCOM) {
        return Ok(());
    }
    site.error_at(0, rules::UNSUITABLE_IMAGE, "a tile attachment cannot be queried")
        .vuid("VUID-StandaloneSpirv-TileAttachmentQCOM-10697")
        .defined_here(source.id(0))
        .fail()
}
