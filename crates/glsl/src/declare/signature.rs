//! The qualifiers and types of parameters and of function results.

use super::storage::ARRAY_OBJECTS;
use super::variable::ARRAYS_OF_ARRAYS;
use super::{DeclaredType, WrittenQualifiers};
use crate::check::Checker;
use crate::language::Extension;
use crate::rules;
use crate::syntax::{Declarator, Identifier, TypeSyntax};
use crate::tree::Parameter;
use crate::types::{Flags, Layout, Qualifiers, Storage, TypeId};

impl Checker<'_> {
    /// One parameter. A lone `void` comes here too, and keeps its type.
    pub fn parameter(
        &mut self,
        written: Option<WrittenQualifiers>,
        syntax: TypeSyntax,
        declarator: Option<Declarator>,
    ) -> Parameter {
        let position = declarator.as_ref().map_or(syntax.position, |it| it.name.position);
        if !syntax.sizes.is_empty() && declarator.is_some() {
            self.require(syntax.position, &ARRAY_OBJECTS, "an array type");
        }
        let ty = match &declarator {
            Some(declarator) => {
                self.check_not_void(declarator.name, syntax.ty);
                self.check_reserved_name(declarator.name);
                self.declarator_type(&syntax, declarator)
            }
            None => self.array_of(syntax.ty, &syntax.sizes, position),
        };
        self.require_array_sizes(position, ty);
        let mut qualifiers =
            written.map_or(Qualifiers::new(Storage::In), |it| self.parameter_qualifiers(&it));
        self.check_precision(position, syntax.ty, &mut qualifiers);
        let is_handle =
            self.tree.types.is_opaque(ty) && !self.is_on(Extension::ARB_bindless_texture);
        let fault = (
            qualifiers.storage.is_copied_out() && is_handle,
            "a sampler, an image or another handle cannot be an output parameter",
        );
        self.forbid(rules::STORAGE, position, qualifiers.storage.name(), &[fault]);
        self.require_arithmetic(position, ty, "a parameter");
        Parameter { name: declarator.map(|it| it.name.name), ty, qualifiers, position }
    }

    fn parameter_qualifiers(&mut self, written: &WrittenQualifiers) -> Qualifiers {
        self.refuse_settings(&written.settings);
        let (mut qualifiers, position) = (written.qualifiers, written.position);
        let storage = match qualifiers.storage {
            Storage::Const | Storage::ReadOnly => Some(Storage::ReadOnly),
            Storage::Temporary => Some(Storage::In),
            kept @ (Storage::In | Storage::Out | Storage::InOut | Storage::TileImage) => Some(kept),
            _ => None,
        };
        let misplaced = Flags::AUXILIARY | Flags::INTERPOLATION | Flags::INVARIANT;
        self.forbid(
            rules::QUALIFIER,
            position,
            qualifiers.storage.name(),
            &[
                (
                    storage.is_none(),
                    "a parameter's storage can be only `in`, `out`, `inout` or `const`",
                ),
                (
                    qualifiers.has(misplaced),
                    "a parameter cannot have interpolation or `invariant` qualifiers",
                ),
                (self.has_layout(qualifiers), "a parameter cannot have a layout"),
            ],
        );
        qualifiers.storage = storage.unwrap_or(Storage::In);
        qualifiers.flags -= misplaced | Flags::SPECIALIZATION;
        if qualifiers.has(Flags::PRECISE) && !qualifiers.storage.is_copied_out() {
            self.warning(
                rules::QUALIFIER,
                position,
                "precise",
                "`precise` has no effect on an input parameter",
            );
            qualifiers.flags -= Flags::PRECISE;
        }
        self.tree.types.edit_layout(&mut qualifiers, |layout| {
            *layout = Layout { spirv_decorations: layout.spirv_decorations, ..Layout::default() };
        });
        qualifiers
    }

    /// The type and the qualifiers of a function's result.
    pub fn function_result(
        &mut self,
        declared: &DeclaredType,
        name: Identifier,
    ) -> (TypeId, Qualifiers) {
        let storage = declared.qualifiers.storage;
        if !matches!(storage, Storage::Global | Storage::Temporary) {
            let text = format!("a function's result cannot be `{}`", storage.name());
            self.error(rules::QUALIFIER, name.position, storage.name(), text);
        }
        let syntax = &declared.syntax;
        let ty = self.array_of(syntax.ty, &syntax.sizes, syntax.position);
        self.require_array_sizes(syntax.position, ty);
        if syntax.sizes.len() > 1 {
            self.require(syntax.position, &ARRAYS_OF_ARRAYS, "an array of arrays");
        }
        (ty, declared.qualifiers)
    }
}
