//! Spreads `precise` from an object to the arithmetic that its value comes from.
//!
//! The analysis ignores the order of statements, and tells the members of a structure apart but
//! not the elements of an array.

use foldhash::{HashMap, HashSet};

use crate::builtins::BuiltinFunction;
use crate::tree::{BinaryOperator, NodeId, NodeKind, Tree, UnaryOperator, VariableId};
use crate::types::{Flags, Scalar, TypeId, Types};

/// A variable, or a member of it by the indices that lead there.
type Object = (VariableId, Vec<u32>);

/// A variable with more precise parts than this is precise as a whole. Nested structures can have
/// exponentially many.
const MOST_PARTS: usize = 64;

/// Marks the nodes from `first` on. `results` are the values that `precise` functions return.
pub fn propagate(tree: &mut Tree, first: NodeId, results: &[NodeId]) {
    let precise_members = precise_members(&tree.types);
    let mut spread = Spread { tree, pending: Vec::new(), known: HashMap::default() };
    let mut writes = HashMap::<VariableId, Vec<(NodeId, NodeId, Vec<u32>)>>::default();
    for write in (first.index()..spread.tree.nodes.len()).map(NodeId::new) {
        let Some(target) = assigned_by(spread.tree, write) else { continue };
        let Some((variable, path)) = object(spread.tree, target) else { continue };
        if spread
            .tree
            .access_path(target)
            .any(|step| spread.tree[step].qualifiers.has(Flags::PRECISE))
        {
            spread.add((variable, path.clone()));
        }
        let written = spread.tree.types.innermost(spread.tree[target].ty);
        for &member in precise_members.get(&written).into_iter().flatten() {
            spread.add((variable, [&path[..], &[member]].concat()));
        }
        writes.entry(variable).or_default().push((write, target, path));
    }
    results.iter().for_each(|&result| spread.mark_value(result, &[]));
    while let Some((variable, precise)) = spread.pending.pop() {
        for (write, target, path) in writes.get(&variable).into_iter().flatten() {
            if path.starts_with(&precise) {
                spread.mark_target(*target, precise.len());
                spread.mark_write(*write, &[]);
            } else if let Some(inside) = precise.strip_prefix(&path[..]) {
                spread.mark_write(*write, inside);
            }
        }
    }
}

/// For each structure that has any, the members that are `precise` or hold such a member.
fn precise_members(types: &Types) -> HashMap<TypeId, Vec<u32>> {
    let mut found = HashMap::<TypeId, Vec<u32>>::default();
    // The parts of a type come before it.
    for ty in (0..types.count()).map(TypeId::new) {
        for (member, index) in types.as_struct(ty).into_iter().flat_map(|it| &it.members).zip(0..) {
            if member.qualifiers.has(Flags::PRECISE)
                || found.contains_key(&types.innermost(member.ty))
            {
                found.entry(ty).or_default().push(index);
            }
        }
    }
    found
}

fn assigned_by(tree: &Tree, node: NodeId) -> Option<NodeId> {
    match tree[node].kind {
        NodeKind::Assign(_, target, _) => Some(target),
        NodeKind::Unary(operator, target) if operator.writes() => Some(target),
        _ => None,
    }
}

fn object(tree: &Tree, node: NodeId) -> Option<Object> {
    let members = tree.access_path(node).filter_map(|step| match tree[step].kind {
        NodeKind::Member(_, index) => Some(index),
        _ => None,
    });
    let mut path: Vec<u32> = members.collect();
    path.reverse();
    Some((tree.root_variable(node)?, path))
}

fn is_arithmetic(kind: NodeKind) -> bool {
    use BinaryOperator::{Add, Divide, Modulo, Multiply, Subtract};
    match kind {
        NodeKind::Binary(operator, ..) | NodeKind::Assign(Some(operator), ..) => {
            matches!(operator, Add | Subtract | Multiply | Divide | Modulo)
        }
        NodeKind::Unary(operator, _) => operator == UnaryOperator::Negate || operator.writes(),
        NodeKind::Builtin(function, ..) => {
            matches!(function, BuiltinFunction::dot | BuiltinFunction::fma)
        }
        _ => false,
    }
}

struct Spread<'a> {
    tree: &'a mut Tree,
    /// The precise objects whose assignments are still to be marked.
    pending: Vec<Object>,
    /// The precise parts of each variable.
    known: HashMap<VariableId, HashSet<Vec<u32>>>,
}

impl Spread<'_> {
    fn add(&mut self, (variable, mut path): Object) {
        let parts = self.known.entry(variable).or_default();
        if parts.len() >= MOST_PARTS && !parts.contains(&path) {
            path.clear();
        }
        if parts.insert(path.clone()) {
            self.pending.push((variable, path));
        }
    }

    fn mark(&mut self, node: NodeId) {
        self.tree[node].qualifiers.flags |= Flags::PRECISE;
    }

    /// Marks the steps of `target` that lie within the object that `depth` members lead to.
    fn mark_target(&mut self, target: NodeId, depth: usize) {
        let steps: Vec<NodeId> = self.tree.access_path(target).collect();
        let (mut members, mut is_within) = (0, false);
        for step in steps.into_iter().rev() {
            members += usize::from(matches!(self.tree[step].kind, NodeKind::Member(..)));
            is_within |= members >= depth || self.tree[step].qualifiers.has(Flags::PRECISE);
            if is_within {
                self.mark(step);
            }
        }
    }

    /// Marks an assignment whose value is precise in the member at `inside`, or else as a whole.
    fn mark_write(&mut self, write: NodeId, inside: &[u32]) {
        if is_arithmetic(self.tree[write].kind) {
            self.mark(write);
        }
        let value = self.tree.operands(write).next_back();
        value.into_iter().for_each(|value| self.mark_value(value, inside));
    }

    fn mark_value(&mut self, root: NodeId, inside: &[u32]) {
        // With each node goes whether it is the base of an access that has been found to be no object.
        let mut pending = vec![(root, inside, false)];
        while let Some((id, inside, is_computed)) = pending.pop() {
            let node = self.tree[id];
            if !is_computed && let Some((variable, mut path)) = object(self.tree, id) {
                if inside.is_empty() {
                    self.mark(id);
                }
                path.extend(inside);
                self.add((variable, path));
                continue;
            }
            if let (NodeKind::Construct(members), [index, rest @ ..]) = (node.kind, inside)
                && self.tree.types.as_struct(node.ty).is_some()
            {
                pending.extend(
                    self.tree[members].get(*index as usize).map(|&member| (member, rest, false)),
                );
                continue;
            }
            let is_exact = node.ty.numeric_scalar() == Some(Scalar::Int)
                && !matches!(node.kind, NodeKind::Unary(..));
            if is_arithmetic(node.kind) && !is_exact {
                self.mark(id);
            }
            // The path means something only as long as the type stays the same.
            let ty = self.tree.types.innermost(node.ty);
            let path_for = |operand: NodeId| {
                if self.tree.types.innermost(self.tree[operand].ty) == ty {
                    inside
                } else {
                    &[][..]
                }
            };
            let base = self.tree.accessed(id);
            pending.extend(self.tree.operands(id).map(|it| (it, path_for(it), Some(it) == base)));
        }
    }
}
