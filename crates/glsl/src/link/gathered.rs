//! Gives the blocks that Vulkan's relaxed rules have made up the same members in every unit.

use foldhash::HashMap;
use spirula_glsl_pp::Name;

use super::Report;
use super::matching::TypeMatcher;
use crate::tree::{NodeKind, Tree, VariableId};
use crate::types::{Member, Type};
use crate::{Unit, rules};

pub(super) fn merge(tree: &mut Tree, units: &mut [Unit]) {
    let mut unions = HashMap::<Name, Vec<Member>>::default();
    // For each block, the index in its union of each of its members.
    let mut moves = HashMap::<VariableId, Vec<u32>>::default();
    let mut places = HashMap::<(Name, Name), usize>::default();
    let mut matcher = TypeMatcher::default();
    for unit in units.iter_mut() {
        let mut report = Report { stage: unit.dialect.stage, messages: &mut unit.messages };
        for &block in &unit.gathered_blocks {
            let Some(definition) = tree.types.as_struct(tree[block].ty).cloned() else { continue };
            let union = unions.entry(definition.name).or_default();
            let indices = definition.members.iter().map(|member| {
                let index = *places.entry((definition.name, member.name)).or_insert(union.len());
                if index == union.len() {
                    union.push(*member);
                } else if !matcher.matches(&mut tree.types, union[index].ty, member.ty) {
                    let text =
                        format!("the two declarations of `{}` differ in type", &tree[member.name]);
                    report
                        .error(rules::LINK_MISMATCH, member.position, text)
                        .related(union[index].position, "the other is here");
                }
                index as u32
            });
            moves.insert(block, indices.collect());
        }
    }
    matcher.pass_sizes_on(&mut tree.types);
    if moves.len() < 2 {
        return;
    }
    for (&block, indices) in &moves {
        let ty = tree[block].ty;
        let Type::Struct(id) = tree.types[ty] else { continue };
        let mut members = unions[&tree.types[id].name].clone();
        for (own, &index) in std::mem::take(&mut tree.types[id].members).into_iter().zip(indices) {
            members[index as usize] = own;
        }
        for member in members {
            tree.types.push_member(ty, member);
        }
    }
    for node in tree.nodes.indices() {
        if let NodeKind::Member(base, index) = tree[node].kind
            && let NodeKind::Variable(block) = tree[base].kind
            && let Some(indices) = moves.get(&block)
        {
            tree[node].kind = NodeKind::Member(base, indices[index as usize]);
        }
    }
}
