//! Which types and qualifiers each kind of storage allows.

use spirula_glsl_pp::Position;

use super::WrittenQualifiers;
use super::defaults::StageSetting;
use crate::check::Checker;
use crate::language::Extension::*;
use crate::language::{Client, Gate, Stage};
use crate::rules;
use crate::syntax::{Identifier, TypeSyntax};
use crate::tree::ModeFlags;
use crate::types::{
    Contents, Flags, ImageFormat, LayoutFlags, Qualifiers, SamplerKind, Scalar, Storage, Type,
    TypeId,
};

/// The qualifiers and the type that the names of one declaration share.
#[derive(Debug, Clone)]
pub struct DeclaredType {
    pub qualifiers: Qualifiers,
    pub syntax: TypeSyntax,
    /// The settings that only a redeclared built-in variable can carry.
    pub(super) settings: Vec<StageSetting>,
}

pub(super) const SUB_BYTE: Contents = Contents::of(Scalar::FloatE2M1)
    .union(Contents::of(Scalar::FloatE3M2))
    .union(Contents::of(Scalar::FloatE2M3));
pub(super) const DESKTOP: Gate = Gate::desktop(110);
pub(super) const ARRAY_OBJECTS: Gate = Gate::since(120, 300);

impl Checker<'_> {
    /// The start of a declaration of variables or of a function.
    pub fn declared_type(
        &mut self,
        written: Option<WrittenQualifiers>,
        syntax: TypeSyntax,
    ) -> DeclaredType {
        let is_global = self.scopes.is_global();
        let mut written = match written {
            None => WrittenQualifiers::none(syntax.position),
            Some(mut written) => {
                self.settle_storage(&mut written, false);
                self.settle_size_format(&mut written.qualifiers, syntax.ty);
                if is_global {
                    self.check_global_type(written.position, written.qualifiers, &syntax);
                }
                self.refuse_settings(&written.settings);
                written
            }
        };
        let qualifiers = &mut written.qualifiers;
        if !syntax.sizes.is_empty() {
            self.require(syntax.position, &ARRAY_OBJECTS, "an array type");
        }
        self.check_precision(syntax.position, syntax.ty, qualifiers);
        match (qualifiers.storage, self.stage()) {
            (Storage::Temporary, _) if is_global => qualifiers.storage = Storage::Global,
            (Storage::Output, Stage::Vertex) | (Storage::Input, Stage::Fragment)
                if !qualifiers.has(Flags::INTERPOLATION) =>
            {
                qualifiers.flags |= Flags::SMOOTH;
            }
            _ => {}
        }
        DeclaredType { qualifiers: written.qualifiers, syntax, settings: written.settings }
    }

    /// Turns `in` and `out` into the stage's storage, and checks what needs no type.
    pub(super) fn settle_storage(
        &mut self,
        written: &mut WrittenQualifiers,
        is_block_member: bool,
    ) {
        let (qualifiers, position) = (&mut written.qualifiers, written.position);
        if let Some(word) = written.global_only.filter(|_| !self.scopes.is_global()) {
            let text = format!("`{}` is allowed only at global scope", word.name());
            self.error(rules::QUALIFIER, position, word.name(), text);
        }
        match qualifiers.storage {
            Storage::In => {
                self.require(position, &Gate::since(130, 300), "`in` at global scope");
                qualifiers.storage = Storage::Input;
            }
            Storage::Out => {
                self.require(position, &Gate::since(130, 300), "`out` at global scope");
                qualifiers.storage = Storage::Output;
                if self.unit.modes.flags.contains(ModeFlags::INVARIANT_ALL) {
                    qualifiers.flags |= Flags::INVARIANT;
                }
            }
            Storage::InOut => {
                self.error(rules::QUALIFIER, position, "inout", "`inout` is only for parameters");
                qualifiers.storage = Storage::Input;
            }
            _ => {}
        }
        if qualifiers.flags.is_empty() {
            return;
        }
        let may_diverge =
            matches!(qualifiers.storage, Storage::Input | Storage::Global | Storage::Temporary);
        self.forbid(rules::QUALIFIER, position, "", &[
            (
                qualifiers.has(Flags::NON_UNIFORM) && !may_diverge,
                "`nonuniformEXT` is only for inputs, parameters and variables without a storage qualifier",
            ),
            (
                qualifiers.has(Flags::SPIRV_BY_REFERENCE | Flags::SPIRV_LITERAL),
                "`spirv_by_reference` and `spirv_literal` are only for parameters",
            ),
        ]);
        if !is_block_member {
            self.check_invariant(position, *qualifiers);
        }
    }

    pub(super) fn check_invariant(&mut self, position: Position, qualifiers: Qualifiers) {
        let allows_inputs = !self.dialect.at_least(420, 300) && self.stage() != Stage::Vertex;
        let is_allowed = match qualifiers.storage {
            Storage::Output => true,
            Storage::Input => allows_inputs,
            _ => false,
        };
        if qualifiers.has(Flags::INVARIANT) && !is_allowed {
            let kinds = if allows_inputs { "inputs and outputs" } else { "outputs" };
            self.error(
                rules::QUALIFIER,
                position,
                "invariant",
                format!("only {kinds} can be `invariant`"),
            );
        }
    }

    /// Gives a format such as `size1x32` the image's type of component.
    fn settle_size_format(&mut self, qualifiers: &mut Qualifiers, ty: TypeId) {
        let layout = &self.tree.types[qualifiers.layout];
        let (Some(format), Some(image)) = (layout.format, self.tree.types.sampler(ty)) else {
            return;
        };
        if layout.flags.contains(LayoutFlags::SIZE_FORMAT) {
            let suffix = match image.scalar {
                Scalar::Int => "i",
                Scalar::Uint => "ui",
                _ => "f",
            };
            let name = format.name().trim_end_matches(['f', 'i']).to_owned() + suffix;
            self.tree.types.edit_layout(qualifiers, |layout| {
                layout.format = ImageFormat::from_name(&name);
                layout.flags -= LayoutFlags::SIZE_FORMAT;
            });
        }
    }

    fn check_global_type(
        &mut self,
        position: Position,
        qualifiers: Qualifiers,
        syntax: &TypeSyntax,
    ) {
        let (ty, storage) = (self.tree.types[syntax.ty], qualifiers.storage);
        let is_image = matches!(ty, Type::Sampler(sampler) if sampler.kind == SamplerKind::Image);
        let suits_memory = match ty {
            Type::Reference(_) | Type::Tensor(..) => true,
            _ if qualifiers.has(Flags::MEMORY - Flags::NON_PRIVATE) => {
                is_image || storage == Storage::Buffer
            }
            _ => matches!(ty, Type::Sampler(_)) || storage.is_uniform_or_buffer(),
        };
        let is_reference =
            self.tree.types[qualifiers.layout].flags.contains(LayoutFlags::BUFFER_REFERENCE);
        let needs_block = (storage == Storage::Buffer && !is_reference)
            || matches!(storage, Storage::ResourceHeap | Storage::SamplerHeap)
            || qualifiers.has(Flags::PER_TASK);
        self.forbid(
            rules::STORAGE,
            position,
            storage.name(),
            &[
                (
                    qualifiers.has(Flags::MEMORY) && !suits_memory,
                    "memory qualifiers are only for images, buffer blocks and references",
                ),
                (needs_block, "this storage is only for blocks"),
            ],
        );
        if matches!(storage, Storage::Input | Storage::Output) {
            self.check_interface_type(position, qualifiers, syntax);
        }
    }

    /// Checks that a variable's storage can hold its type.
    pub(super) fn check_stored_type(
        &mut self,
        name: Identifier,
        ty: TypeId,
        qualifiers: Qualifiers,
    ) {
        let (contents, storage) = (self.tree.types.contents(ty), qualifiers.storage);
        let position = name.position;
        if contents
            .intersects(Contents::OPAQUE | Contents::REFERENCE | Contents::COOPERATIVE_MATRIX)
        {
            self.check_stored_handle(name, ty, storage);
        }
        if !storage.is_uniform_or_buffer() {
            self.require_arithmetic(position, ty, "a variable outside a uniform or buffer block");
        }
        match storage {
            Storage::Uniform if contents.intersects(Contents::SCALAR | Contents::REFERENCE) => {
                self.check_loose_uniform(name, qualifiers);
            }
            Storage::Shared | Storage::TaskPayloadShared if contents.intersects(SUB_BYTE) => {
                self.error(
                    rules::STORAGE,
                    position,
                    storage.name(),
                    "this storage cannot hold numbers of less than a byte",
                );
            }
            Storage::Input | Storage::Output => {
                let mut scalars =
                    Scalar::ALL.into_iter().filter(|it| contents.contains(Contents::of(*it)));
                let is_narrow = scalars.any(|it| it.is_storage_float() || it == Scalar::BFloat16);
                let is_nested = self.is_es()
                    && storage == Storage::Input
                    && self.has_aggregate_member(self.tree.types.innermost(ty));
                self.forbid(rules::INTERFACE, position, storage.name(), &[
                    (is_narrow, "an input or output cannot have this floating-point format"),
                    (is_nested, "in ESSL, a structure that is an input cannot hold an array or a structure"),
                ]);
            }
            _ => {}
        }
    }

    fn check_loose_uniform(&mut self, name: Identifier, qualifiers: Qualifiers) {
        let has_location =
            self.layout_of(qualifiers).location.is_some() || self.options.auto_map_locations;
        let token = self.text(name.name);
        match self.dialect.client {
            Client::Vulkan => {
                let text =
                    format!("under Vulkan's rules, the uniform `{token}` must be in a block");
                self.report_absence(rules::STORAGE, name.position, &token, &text).note(
                    "write `layout(binding = 0) uniform Block { ... };`, or use `push_constant`",
                );
            }
            Client::OpenGlSpirv if !has_location => {
                let text =
                    format!("in SPIR-V for OpenGL, the uniform `{token}` needs a `location`");
                self.error(rules::LOCATION, name.position, &token, text);
            }
            _ => {}
        }
    }

    fn check_stored_handle(&mut self, name: Identifier, ty: TypeId, storage: Storage) {
        let (contents, sampler) = (self.tree.types.contents(ty), self.tree.types.sampler(ty));
        let position = name.position;
        let kind = sampler.map(|sampler| sampler.kind);
        let extensions: &[_] = match kind {
            Some(SamplerKind::External) if self.dialect.version < 300 => &[OES_EGL_image_external],
            Some(SamplerKind::External) => &[OES_EGL_image_external_essl3],
            Some(SamplerKind::ExternalYuv) => &[EXT_YUV_target],
            _ => &[],
        };
        self.require_extension(position, extensions, "an external sampler");
        let mut uniform_only =
            Contents::ATOMIC_UINT | Contents::ACCELERATION_STRUCTURE | Contents::TENSOR;
        if !self.is_on(ARB_bindless_texture) && storage != Storage::TileImage {
            uniform_only |= Contents::SAMPLER;
        }
        let is_private = matches!(storage, Storage::Global | Storage::Temporary);
        let token = self.text(name.name);
        if storage != Storage::Uniform && contents.intersects(uniform_only) {
            let text =
                format!("`{token}` must be a uniform, as its type is `{}`", self.tree.spell(ty));
            self.error(rules::STORAGE, position, &token, text);
        }
        self.forbid(
            rules::STORAGE,
            position,
            &token,
            &[
                (
                    contents.contains(Contents::HIT_OBJECT)
                        && (!is_private || contents.contains(Contents::STRUCT)),
                    "a hit object cannot have a storage qualifier, nor be in a structure",
                ),
                (
                    contents.contains(Contents::REFERENCE) && storage == Storage::Const,
                    "a buffer reference cannot be `const`",
                ),
                (
                    contents.contains(Contents::COOPERATIVE_MATRIX) && storage == Storage::Shared,
                    "a cooperative matrix cannot be `shared`",
                ),
            ],
        );
    }
}
