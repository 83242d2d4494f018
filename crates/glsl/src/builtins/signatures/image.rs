//! Storage images, subpass inputs and tile images.

use super::{Table, vector};
use crate::builtins::BuiltinFunction::{self, *};
use crate::language::Extension::*;
use crate::language::{Gate, Stages};
use crate::types::{Dimension, Sampler, SamplerKind, Scalar};

const IMAGES: Gate = Gate::since(130, 300);
const LEVELS: Gate = Gate::CLOSED.or_desktop(450, &[AMD_shader_image_load_store_lod]);
const TILES: Gate =
    Gate::extension(140, 310, &[EXT_shader_tile_image]).vulkan_only().in_stages(Stages::FRAGMENT);

/// The parameters that find a texel: the image, the coordinates and the sample.
pub(super) fn place(image: Sampler) -> String {
    // The faces of a cube count as layers.
    let coordinates = vector(Scalar::Int, image.coordinates().min(3));
    format!("{image}, {coordinates}{}", if image.multisampled { ", int" } else { "" })
}

pub(super) fn declare(table: &mut Table, function: BuiltinFunction, image: Sampler) {
    let texel = vector(image.scalar, 4);
    match (function, image.kind) {
        (depthAttachmentReadEXT, _) => table.add(TILES, "highp float (int?)"),
        (stencilAttachmentReadEXT, _) => table.add(TILES, "lowp uint (int?)"),
        (colorAttachmentReadEXT, SamplerKind::Attachment) => {
            table.add(TILES, format!("{texel} ({image}, int?)"))
        }
        (subpassLoad, SamplerKind::Subpass) => {
            let sample = if image.multisampled { ", int" } else { "" };
            table.add(
                Gate::since(140, 310).vulkan_only().in_stages(Stages::FRAGMENT),
                format!("{texel} ({image}{sample})"),
            );
        }
        (_, SamplerKind::Image) => declare_storage(table, function, image, &texel),
        _ => {}
    }
}

fn declare_storage(table: &mut Table, function: BuiltinFunction, image: Sampler, texel: &str) {
    let place = place(image);
    let can_be_sparse = !matches!(image.dimension, Dimension::D1 | Dimension::Buffer);
    match function {
        imageLoad => table.add(IMAGES, format!("es:highp {texel} (readonly {place})")),
        imageStore => table.add(IMAGES, format!("void (writeonly {place}, {texel})")),
        imageSize => table.add(
            Gate::since(430, 310).or_desktop(420, &[ARB_shader_image_size]),
            format!(
                "es:highp {} (readonly writeonly {image})",
                vector(Scalar::Int, image.size_components())
            ),
        ),
        imageSamples if image.multisampled => {
            table.add(super::texture::SAMPLE_COUNT, format!("int (readonly writeonly {image})"))
        }
        sparseImageLoadARB if can_be_sparse => {
            table.add(super::texture::SPARSE, format!("int (readonly {place}, out {texel})"))
        }
        imageLoadLodAMD if image.has_levels() => {
            table.add(LEVELS, format!("{texel} (readonly {place}, int)"))
        }
        imageStoreLodAMD if image.has_levels() => {
            table.add(LEVELS, format!("void (writeonly {place}, int, {texel})"))
        }
        sparseImageLoadLodAMD if image.has_levels() && can_be_sparse => {
            table.add(LEVELS, format!("int (readonly {place}, int, out {texel})"))
        }
        _ => {}
    }
}
