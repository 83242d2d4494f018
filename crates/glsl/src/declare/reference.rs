//! The types that `buffer_reference` blocks declare.

use spirula_glsl_pp::Position;

use super::WrittenQualifiers;
use crate::check::{Checker, Symbol};
use crate::rules;
use crate::syntax::Identifier;
use crate::types::{Storage, Struct, Type, TypeId};

impl Checker<'_> {
    /// How far adding 1 moves a reference of type `ty`.
    pub fn reference_stride(&mut self, ty: TypeId) -> u32 {
        const DEFAULT_ALIGNMENT: u32 = 16;
        let types = &self.tree.types;
        let Type::Reference(id) = types[ty] else { return 0 };
        let alignment =
            types[id].block.and_then(|block| types[block.layout].buffer_reference_align);
        let size = self.declarations.extents.block_size(types, id);
        size.checked_next_multiple_of(alignment.unwrap_or(DEFAULT_ALIGNMENT)).unwrap_or(size)
    }

    /// `layout(buffer_reference) buffer Name;`
    pub(super) fn declare_forward_reference(
        &mut self,
        written: &WrittenQualifiers,
        name: Identifier,
    ) {
        let layout = self.layout_of(written.qualifiers);
        if layout.packing.is_some() || layout.buffer_reference_align.is_some() {
            let text = "a packing or an alignment counts only where the block is defined";
            self.warning(rules::LAYOUT, name.position, "buffer_reference", text);
        }
        let fault = (
            written.qualifiers.storage != Storage::Buffer,
            "`buffer_reference` is only for buffer blocks",
        );
        self.forbid(rules::LAYOUT, name.position, "buffer_reference", &[fault]);
        let block = Some(written.qualifiers);
        let id = self.tree.types.add_struct(Struct {
            name: name.name,
            members: Vec::new(),
            block,
            position: name.position,
        });
        let reference = self.tree.types.intern(Type::Reference(id));
        self.define(name, Symbol::Type(reference));
    }

    /// Declares the type of a `buffer_reference` block, or completes its forward declaration.
    pub(super) fn declare_reference(&mut self, position: Position, definition: Struct) -> TypeId {
        let name = Identifier { name: definition.name, position };
        if let Some(qualifiers) = definition.block {
            self.check_layout_for_storage(position, qualifiers, &self.layout_of(qualifiers));
        }
        if let Some(Symbol::Type(known)) = self.scopes.find_here(name.name)
            && let Type::Reference(id) = self.tree.types[known]
            && self.tree.types[id].members.is_empty()
        {
            self.tree.types[id] = definition;
            return known;
        }
        let id = self.tree.types.add_struct(definition);
        let reference = self.tree.types.intern(Type::Reference(id));
        if name.name != self.no_name {
            self.define(name, Symbol::Type(reference));
        }
        reference
    }
}
