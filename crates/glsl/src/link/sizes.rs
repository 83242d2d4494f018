//! Gives arrays without a size the one that their uses imply.

use crate::Unit;
use crate::builtins::BuiltinVariable;
use crate::layout::{is_per_vertex, per_vertex_length};
use crate::tree::Tree;
use crate::types::{Contents, LayoutFlags, Storage, Type, TypeId, Types};

/// Sizes every array of the tree that is not sized at run time.
pub(super) fn settle(tree: &mut Tree, stages: &[Unit]) {
    for stage in stages {
        for &global in &stage.globals {
            if let Some(slot) = tree.types.open_slot(tree[global].ty)
                && is_per_vertex(tree[global].qualifiers, stage.dialect.stage)
            {
                tree.types[slot].size =
                    per_vertex_length(tree, global, stage.dialect.stage, &stage.modes);
            }
        }
    }
    let has_uniform_tails = stages.iter().any(|stage| {
        stage
            .extensions
            .requested()
            .contains(crate::language::Extension::EXT_uniform_buffer_unsized_array)
    });
    let Tree { variables, types, .. } = tree;
    for variable in variables.iter() {
        if !types.contains(variable.ty, Contents::IMPLICIT_SIZE) {
            continue;
        }
        // No device has so many samples that the mask needs a size at run time.
        if let Some(BuiltinVariable::SampleMask | BuiltinVariable::SampleMaskIn) =
            variable.qualifiers.builtin
            && let Some(slot) = types.open_slot(variable.ty)
        {
            types[slot].variably_indexed = false;
        }
        let has_open_end = match variable.qualifiers.storage {
            Storage::Buffer | Storage::ResourceHeap | Storage::SamplerHeap => true,
            Storage::Uniform => has_uniform_tails,
            _ => false,
        };
        if !types[variable.qualifiers.layout].flags.contains(LayoutFlags::DESCRIPTOR_HEAP) {
            settle_dimensions(types, variable.ty);
        }
        if let Type::Struct(id) = types[types.innermost(variable.ty)] {
            for index in 0..types[id].members.len().saturating_sub(has_open_end.into()) {
                settle_dimensions(types, types[id].members[index].ty);
            }
        }
    }
}

fn settle_dimensions(types: &mut Types, mut ty: TypeId) {
    while let Type::Array(element, _) = types[ty] {
        if let Some(slot) = types.open_slot(ty).filter(|&slot| !types[slot].variably_indexed) {
            types[slot].size = Some(types[slot].implied.max(1));
        }
        ty = element;
    }
}
