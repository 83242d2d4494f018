//! The overloads of every built-in function, as [templates](super::template) behind gates.

mod atomic;
mod bits;
mod cooperative;
mod image;
mod math;
mod ray;
mod stage;
mod subgroup;
mod texture;

use std::borrow::Cow;

use super::template::Template;
use super::{BuiltinFunction, Family};
use crate::language::{Dialect, Gate};
use crate::types::Scalar::{self, *};
use crate::types::{Dimension, Sampler, SamplerKind};

// The commonest types come first, because the search ends at an exact match.
const FLOATS: &[Scalar] = &[Float, Float16, Double];
const SINGLE_AND_HALF: &[Scalar] = &[Float, Float16];
const SIGNED: &[Scalar] = &[Int, Int8, Int16, Int64];
const INTEGERS: &[Scalar] = &[Int, Uint, Int8, Uint8, Int16, Uint16, Int64, Uint64];
const INTEGERS_32: &[Scalar] = &[Int, Uint];
const NUMBERS_32: &[Scalar] = &[Float, Int, Uint];

/// Where the types of explicit width have their overloads.
const EXPLICIT_TYPES: Gate = Gate::since(450, 310);

/// Collects the templates that one dialect has.
struct Table {
    dialect: Dialect,
    templates: Vec<Template>,
    first_gate: Option<Gate>,
}

impl Table {
    /// Adds a template without `T`.
    fn add(&mut self, gate: Gate, text: impl Into<Cow<'static, str>>) {
        self.each(gate, &[Float], text);
    }

    /// Adds a template whose `T` is each of `scalars`.
    fn each(&mut self, gate: Gate, scalars: &'static [Scalar], text: impl Into<Cow<'static, str>>) {
        self.push(&gate, scalars, text.into());
    }

    fn push(&mut self, gate: &Gate, scalars: &'static [Scalar], text: Cow<'static, str>) {
        self.first_gate.get_or_insert(*gate);
        let template = Template { text, scalars, requires: gate.extensions(self.dialect) };
        if gate.exists(self.dialect) && template.scalars(self.dialect).next().is_some() {
            self.templates.push(template);
        }
    }

    fn of(function: BuiltinFunction, dialect: Dialect, sampler: Option<Sampler>) -> Self {
        let mut table = Self { dialect, templates: Vec::new(), first_gate: None };
        let sampler = sampler.unwrap_or_else(|| typical_sampler(function));
        match function.family() {
            Family::Math => math::declare(&mut table, function),
            Family::Bits => bits::declare(&mut table, function),
            Family::Stage => stage::declare(&mut table, function),
            Family::Barrier => stage::declare_barrier(&mut table, function),
            Family::Subgroup => subgroup::declare(&mut table, function),
            Family::Ray => ray::declare(&mut table, function),
            Family::Cooperative => cooperative::declare(&mut table, function),
            Family::Atomic => atomic::declare(&mut table, function, sampler),
            Family::Image => image::declare(&mut table, function, sampler),
            Family::Texture => texture::declare(&mut table, function, sampler),
            Family::LegacyTexture => texture::declare_legacy(&mut table, function, sampler),
            Family::TextureQuery => texture::declare_query(&mut table, function, sampler),
            Family::VendorTexture => texture::declare_vendor(&mut table, function, sampler),
        }
        table
    }
}

/// The templates of `function` for a first argument of type `sampler`, or of a typical type.
pub(super) fn templates(
    function: BuiltinFunction,
    dialect: Dialect,
    sampler: Option<Sampler>,
) -> Vec<Template> {
    Table::of(function, dialect, sampler).templates
}

/// The gate of the commonest overload.
pub(super) fn first_gate(function: BuiltinFunction, dialect: Dialect) -> Gate {
    Table::of(function, dialect, None).first_gate.unwrap_or(Gate::CLOSED)
}

/// A type that `function` takes first, if it takes any sampler or image.
fn typical_sampler(function: BuiltinFunction) -> Sampler {
    use BuiltinFunction::*;
    let kind = match (function, function.family()) {
        (subpassLoad, _) => SamplerKind::Subpass,
        (colorAttachmentReadEXT, _) => SamplerKind::Attachment,
        (_, Family::Image | Family::Atomic) => SamplerKind::Image,
        _ => SamplerKind::Combined,
    };
    let scalar = if function.family() == Family::Atomic { Uint } else { Float };
    let multisampled =
        matches!(function, textureSamples | imageSamples | fragmentFetchAMD | fragmentMaskFetchAMD);
    Sampler { multisampled, ..Sampler::new(kind, scalar, Dimension::D2) }
}

/// The spelling of a scalar, or of a vector of up to four components.
fn vector(scalar: Scalar, length: u8) -> String {
    if length == 1 { scalar.name().to_owned() } else { format!("{}vec{length}", scalar.prefix()) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::{Client, Profile, SpirvVersion, Stage};

    #[test]
    fn every_function_exists_somewhere() {
        let languages = [
            (460, Profile::Core, Client::Vulkan),
            (460, Profile::Compatibility, Client::OpenGl),
            (450, Profile::Core, Client::OpenGl),
            (100, Profile::Es, Client::OpenGl),
        ];
        for &function in BuiltinFunction::ALL {
            let exists = languages.into_iter().any(|(version, profile, client)| {
                let spirv_version = SpirvVersion(1, 6);
                Stage::ALL.into_iter().any(|stage| {
                    function.exists(Dialect { version, profile, stage, client, spirv_version })
                })
            });
            assert!(exists, "{function:?}");
        }
    }
}
