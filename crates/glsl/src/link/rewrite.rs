//! Rewrites that glslang's options ask for, on behalf of other shading languages' conventions.

use crate::Unit;
use crate::layout::Extents;
use crate::tree::{NodeKind, Tree};
use crate::types::{Packing, Sampler, SamplerKind, Type, TypeId, Types};

/// Turns each texture into a combined sampler, and drops the samplers that it was combined with.
pub fn combine_textures(tree: &mut Tree, stages: &mut [Unit]) {
    let is_kind = |types: &Types, ty, kind| types.sampler(ty).is_some_and(|it| it.kind == kind);
    for stage in stages {
        stage.globals.retain(|&it| !is_kind(&tree.types, tree[it].ty, SamplerKind::Sampler));
    }
    for node in tree.nodes.indices() {
        if let NodeKind::Construct(arguments) = tree[node].kind
            && let [texture, _] = tree[arguments]
            && is_kind(&tree.types, tree[node].ty, SamplerKind::Combined)
        {
            tree[node] = tree[texture];
        }
    }
    let Tree { nodes, variables, functions, types, .. } = tree;
    let parameters =
        functions.iter_mut().flat_map(|function| &mut function.parameters).map(|it| &mut it.ty);
    for ty in nodes
        .iter_mut()
        .map(|it| &mut it.ty)
        .chain(variables.iter_mut().map(|it| &mut it.ty))
        .chain(parameters)
    {
        *ty = combined(types, *ty);
    }
}

fn combined(types: &mut Types, ty: TypeId) -> TypeId {
    match types[ty] {
        Type::Array(element, size) => {
            let element = combined(types, element);
            types.intern(Type::Array(element, size))
        }
        Type::Sampler(sampler) if sampler.kind == SamplerKind::Texture => {
            types.intern(Type::Sampler(Sampler { kind: SamplerKind::Combined, ..sampler }))
        }
        _ => ty,
    }
}

/// Lets a vector in a block start at any multiple of its component that keeps it within 16 bytes.
pub fn use_hlsl_offsets(tree: &mut Tree, stages: &[Unit]) {
    const REGISTER_BYTES: u32 = 16;
    let mut extents = Extents::default();
    for &global in stages.iter().flat_map(|stage| &stage.globals) {
        let (ty, qualifiers) = (tree[global].ty, tree[global].qualifiers);
        let types = &mut tree.types;
        let (Type::Struct(id), Some(packing)) =
            (types[types.innermost(ty)], types[qualifiers.layout].packing)
        else {
            continue;
        };
        let mut next = 0;
        for index in 0..types[id].members.len() {
            let mut member = types[id].members[index];
            let extent = extents.of_member(types, &member, packing, false);
            let tight = extents.of_member(types, &member, Packing::Scalar, false).align(next);
            let fits =
                member.ty.is_vector() && tight % REGISTER_BYTES + extent.size <= REGISTER_BYTES;
            types.edit_layout(&mut member.qualifiers, |layout| {
                let offset =
                    *layout.offset.get_or_insert(if fits { tight } else { extent.align(next) });
                next =
                    offset.next_multiple_of(layout.align.unwrap_or(1)).saturating_add(extent.size);
            });
            types[id].members[index] = member;
        }
    }
}
