//! Samplers, textures, images and attachments.

use std::fmt;

use super::Scalar;

/// What a [`Sampler`] type gives access to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum SamplerKind {
    /// A texture with its sampler: `sampler2D`.
    Combined,
    /// A texture alone: `texture2D`.
    Texture,
    /// A sampler alone: `sampler` and `samplerShadow`. Only `shadow` has a meaning.
    Sampler,
    /// A storage image: `image2D`.
    Image,
    /// `subpassInput`. Its dimension is [`Dimension::D2`].
    Subpass,
    /// `attachmentEXT`, a tile image. Its dimension is [`Dimension::D2`].
    Attachment,
    /// `samplerExternalOES`. It is otherwise like `sampler2D`.
    External,
    /// `__samplerExternal2DY2YEXT`. It is otherwise like `sampler2D`.
    ExternalYuv,
}

/// The shape of a texture or an image.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Dimension {
    /// `1D`
    D1,
    /// `2D`
    D2,
    /// `3D`
    D3,
    /// `Cube`
    Cube,
    /// `2DRect`
    Rect,
    /// `Buffer`
    Buffer,
}

impl Dimension {
    /// How keywords spell it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::D1 => "1D",
            Self::D2 => "2D",
            Self::D3 => "3D",
            Self::Cube => "Cube",
            Self::Rect => "2DRect",
            Self::Buffer => "Buffer",
        }
    }
}

/// A sampler, texture, image or attachment type. It displays as its keyword.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sampler {
    /// What it gives access to.
    pub kind: SamplerKind,
    /// The type of a texel's components.
    pub scalar: Scalar,
    /// The shape.
    pub dimension: Dimension,
    /// Whether it has layers.
    pub arrayed: bool,
    /// Whether it compares depths.
    pub shadow: bool,
    /// Whether a texel has several samples.
    pub multisampled: bool,
}

impl Sampler {
    /// A type without layers, depth comparison or samples.
    pub const fn new(kind: SamplerKind, scalar: Scalar, dimension: Dimension) -> Self {
        Self { kind, scalar, dimension, arrayed: false, shadow: false, multisampled: false }
    }

    /// Whether it is a texture with its sampler, external ones included.
    pub const fn is_combined(self) -> bool {
        matches!(
            self.kind,
            SamplerKind::Combined | SamplerKind::External | SamplerKind::ExternalYuv
        )
    }
}

impl fmt::Display for Sampler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |present: bool, text: &'static str| if present { text } else { "" };
        let prefix = self.scalar.prefix();
        let shadow = word(self.shadow, "Shadow");
        let samples = word(self.multisampled, "MS");
        let stem = match self.kind {
            SamplerKind::Sampler => return write!(f, "sampler{shadow}"),
            SamplerKind::Subpass => return write!(f, "{prefix}subpassInput{samples}"),
            SamplerKind::Attachment => return write!(f, "{prefix}attachmentEXT"),
            SamplerKind::External => return f.write_str("samplerExternalOES"),
            SamplerKind::ExternalYuv => return f.write_str("__samplerExternal2DY2YEXT"),
            SamplerKind::Combined => "sampler",
            SamplerKind::Texture => "texture",
            SamplerKind::Image => "image",
        };
        let layers = word(self.arrayed, "Array");
        write!(f, "{prefix}{stem}{}{samples}{layers}{shadow}", self.dimension.name())
    }
}
