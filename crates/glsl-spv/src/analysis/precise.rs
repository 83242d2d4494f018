//! Finds the operations whose results flow into something `precise`.
//!
//! Values are followed through whole variables, not through their parts. That can mark more than
//! GLSL demands, which is always safe.

use foldhash::HashMap;
use spirula_glsl::tree::{NodeId, NodeKind, StatementId, StatementKind, Tree};
use spirula_glsl::types::{Flags, Type, TypeId};

use super::each_target;

/// A flag for each node, or nothing if no node has it.
pub(super) fn find(tree: &Tree) -> Vec<bool> {
    let holds_precise = types_with_precise_members(tree);
    let precise_functions =
        tree.functions.iter().filter(|it| it.result_qualifiers.has(Flags::PRECISE));
    let mut pending = Vec::new();
    for body in precise_functions.filter_map(|function| function.body.as_ref()) {
        add_returned(tree, body.block, &mut pending);
    }
    if pending.is_empty()
        && !holds_precise.contains(&true)
        && !tree.variables.iter().any(|variable| variable.qualifiers.has(Flags::PRECISE))
    {
        return Vec::new();
    }

    let mut writers = HashMap::<_, Vec<NodeId>>::default();
    for (id, node) in tree.nodes.enumerate() {
        each_target(tree, node.kind, |target| {
            if holds_precise[tree[target].ty.index()]
                || tree.access_path(target).any(|part| is_declared_precise(tree, part))
            {
                pending.push(id);
            } else if let Some(variable) = tree.root_variable(target) {
                writers.entry(variable).or_default().push(id);
            }
        });
    }
    let mut marked = vec![false; tree.nodes.len()];
    while let Some(node) = pending.pop() {
        if std::mem::replace(&mut marked[node.index()], true) {
            continue;
        }
        match tree[node].kind {
            NodeKind::Variable(variable) => {
                pending.extend(writers.remove(&variable).iter().flatten())
            }
            NodeKind::Assign(None, _, value) => pending.push(value),
            NodeKind::Index(base, _) => pending.push(base),
            _ => pending.extend(tree.operands(node)),
        }
    }
    marked
}

fn is_declared_precise(tree: &Tree, node: NodeId) -> bool {
    match tree[node].kind {
        NodeKind::Variable(variable) => tree[variable].qualifiers.has(Flags::PRECISE),
        NodeKind::Member(base, index) => match tree.types[tree[base].ty] {
            Type::Struct(id) | Type::Reference(id) => {
                tree.types[id].members[index as usize].qualifiers.has(Flags::PRECISE)
            }
            _ => false,
        },
        _ => false,
    }
}

/// A flag for each type. The parts of a type come before it.
fn types_with_precise_members(tree: &Tree) -> Vec<bool> {
    let mut holds = vec![false; tree.types.count()];
    for index in TypeId::VOID.index()..holds.len() {
        holds[index] = match tree.types[TypeId::new(index)] {
            Type::Array(element, _) => holds[element.index()],
            Type::Struct(id) => (tree.types[id].members.iter())
                .any(|member| member.qualifiers.has(Flags::PRECISE) || holds[member.ty.index()]),
            _ => false,
        };
    }
    holds
}

fn add_returned(tree: &Tree, block: StatementId, returned: &mut Vec<NodeId>) {
    let mut pending = vec![block];
    while let Some(statement) = pending.pop() {
        match tree[statement].kind {
            StatementKind::Block(body) | StatementKind::Switch { body, .. } => {
                pending.extend(&tree[body]);
            }
            StatementKind::If { then, otherwise, .. } => {
                pending.extend(then.into_iter().chain(otherwise));
            }
            StatementKind::Loop(id) => pending.extend(tree[id].body),
            StatementKind::Return(value) => returned.extend(value),
            _ => {}
        }
    }
}
