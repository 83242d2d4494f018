//! What the name of a texture function says about its parameters.

use smallvec::SmallVec;

use super::{BuiltinFunction, Family};
use crate::types::{Dimension, Sampler};

bitflags::bitflags! {
    /// The parts of a texture function's name.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct TextureForm: u16 {
        /// It returns a residency code, and the texel through a parameter.
        const SPARSE = 1 << 0;
        /// It reads one texel at integer coordinates.
        const FETCH = 1 << 1;
        /// It reads one component of four texels.
        const GATHER = 1 << 2;
        /// The last coordinate divides the others.
        const PROJECTIVE = 1 << 3;
        /// It is given a level of detail.
        const LOD = 1 << 4;
        /// It is given derivatives.
        const GRADIENT = 1 << 5;
        /// It is given an offset in texels, or several.
        const OFFSET = 1 << 6;
        /// It is given four offsets.
        const OFFSETS = 1 << 7;
        /// It is given a least level of detail.
        const CLAMP = 1 << 8;
    }
}

/// What a parameter of a texture function is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The coordinates, with the layer, and often the depth reference and the divisor.
    Coordinates,
    /// The depth reference, where the coordinates do not hold it.
    Reference,
    /// The level of detail.
    Lod,
    /// The sample of a multisampled texel.
    Sample,
    /// A derivative of the coordinates. There are two.
    Gradient,
    /// An offset in texels.
    Offset,
    /// Four offsets.
    Offsets,
    /// The least level of detail.
    Clamp,
    /// Where a sparse function puts the texel.
    Texel,
    /// The component to gather. It is optional.
    Component,
    /// What is added to the level of detail. It is optional.
    Bias,
}

impl BuiltinFunction {
    /// The form of a function of the [`Family::Texture`] or [`Family::LegacyTexture`].
    pub fn texture_form(self) -> Option<TextureForm> {
        if !matches!(self.family(), Family::Texture | Family::LegacyTexture) {
            return None;
        }
        let mut form = TextureForm::empty();
        let name = self.name().as_bytes();
        for start in 0..name.len() {
            form |= match &name[start..] {
                [b's', b'p', b'a', ..] => TextureForm::SPARSE,
                [b'F', ..] => TextureForm::FETCH,
                [b'G', b'a', ..] => TextureForm::GATHER,
                [b'P', ..] => TextureForm::PROJECTIVE,
                [b'L', ..] => TextureForm::LOD,
                [b'G', b'r', ..] => TextureForm::GRADIENT,
                rest @ [b'O', ..] if rest.starts_with(b"Offsets") => {
                    TextureForm::OFFSET | TextureForm::OFFSETS
                }
                [b'O', b'f', ..] => TextureForm::OFFSET,
                [b'C', b'l', ..] => TextureForm::CLAMP,
                _ => continue,
            };
        }
        Some(form)
    }
}

impl TextureForm {
    /// The parameters after the sampler, optional ones included. `half` is for `float16_t`
    /// coordinates.
    pub fn roles(self, sampler: Sampler, half: bool) -> SmallVec<[Role; 8]> {
        let (fetch, gather) = (self.contains(Self::FETCH), self.contains(Self::GATHER));
        let has_levels = sampler.has_levels();
        let full = sampler.coordinates() == 4;
        let explicit = self.intersects(Self::LOD | Self::GRADIENT | Self::FETCH);
        let all = [
            (Role::Coordinates, true),
            (Role::Reference, sampler.shadow && (gather || half || full)),
            (Role::Lod, self.contains(Self::LOD) || (fetch && has_levels)),
            (Role::Sample, sampler.multisampled),
            (Role::Gradient, self.contains(Self::GRADIENT)),
            (Role::Gradient, self.contains(Self::GRADIENT)),
            (Role::Offset, self.contains(Self::OFFSET) && !self.contains(Self::OFFSETS)),
            (Role::Offsets, self.contains(Self::OFFSETS)),
            (Role::Clamp, self.contains(Self::CLAMP)),
            (Role::Texel, self.contains(Self::SPARSE)),
            (Role::Component, gather && !sampler.shadow),
            (Role::Bias, !explicit && has_levels && !(gather && sampler.shadow)),
        ];
        all.into_iter().filter_map(|(role, present)| present.then_some(role)).collect()
    }
}

impl Sampler {
    /// How many coordinates find a point in one layer.
    pub fn axes(self) -> u8 {
        match self.dimension {
            Dimension::D1 | Dimension::Buffer => 1,
            Dimension::D2 | Dimension::Rect => 2,
            Dimension::D3 | Dimension::Cube => 3,
        }
    }

    /// How many coordinates sampling takes, the layer included.
    pub fn coordinates(self) -> u8 {
        self.axes() + u8::from(self.arrayed)
    }

    /// How many components its size has.
    pub fn size_components(self) -> u8 {
        self.coordinates() - u8::from(self.dimension == Dimension::Cube)
    }

    /// Whether a texture of this shape has levels of detail.
    pub fn has_levels(self) -> bool {
        !self.multisampled && !matches!(self.dimension, Dimension::Rect | Dimension::Buffer)
    }
}
