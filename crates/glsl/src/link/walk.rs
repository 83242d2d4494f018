//! Visits the expressions of a stage, without recursion.

use crate::Item;
use crate::tree::{NodeId, NodeKind, StatementId, StatementKind, Tree};

#[derive(Clone, Copy)]
enum Step {
    Statement(StatementId),
    Node(NodeId),
}

/// Visits each node of `item` before its operands, in source order.
pub(crate) fn visit_nodes(tree: &Tree, item: Item, visit: impl FnMut(NodeId)) {
    walk(tree, item, |_| None, visit);
}

/// It leaves out the branches that a condition whose `truth` is known rules out.
fn walk(
    tree: &Tree,
    item: Item,
    truth: impl Fn(NodeId) -> Option<bool>,
    mut visit: impl FnMut(NodeId),
) {
    let root = match item {
        Item::Function(function) => tree[function].body.as_ref().map(|body| body.block),
        Item::Initializer(statement) => Some(statement),
    };
    let mut stack: Vec<Step> = root.map(Step::Statement).into_iter().collect();
    while let Some(step) = stack.pop() {
        let height = stack.len();
        match step {
            Step::Statement(statement) => push_parts(tree, statement, &truth, &mut stack),
            Step::Node(node) => {
                visit(node);
                match tree[node].kind {
                    NodeKind::Select(condition, then, otherwise)
                        if let Some(holds) = truth(condition) =>
                    {
                        stack.push(Step::Node(if holds { then } else { otherwise }));
                    }
                    _ => stack.extend(tree.operands(node).map(Step::Node)),
                }
            }
        }
        stack[height..].reverse();
    }
}

fn push_parts(
    tree: &Tree,
    statement: StatementId,
    truth: &impl Fn(NodeId) -> Option<bool>,
    stack: &mut Vec<Step>,
) {
    match tree[statement].kind {
        StatementKind::Expression(node) | StatementKind::Case(node) => stack.push(Step::Node(node)),
        StatementKind::Declare(_, node) | StatementKind::Return(node) => {
            stack.extend(node.map(Step::Node))
        }
        StatementKind::Declarations(list) | StatementKind::Block(list) => {
            stack.extend(tree[list].iter().copied().map(Step::Statement));
        }
        StatementKind::If { condition, then, otherwise, .. } => {
            let known = truth(condition);
            stack.push(Step::Node(condition));
            stack.extend(then.filter(|_| known != Some(false)).map(Step::Statement));
            stack.extend(otherwise.filter(|_| known != Some(true)).map(Step::Statement));
        }
        StatementKind::Switch { selector, body, .. } => {
            stack.push(Step::Node(selector));
            stack.extend(tree[body].iter().copied().map(Step::Statement));
        }
        StatementKind::Loop(id) => {
            let parts = &tree[id];
            stack.extend(parts.start.map(Step::Statement));
            stack.extend(parts.condition.map(Step::Node));
            stack.extend(parts.body.map(Step::Statement));
            stack.extend(parts.step.map(Step::Node));
        }
        StatementKind::Default | StatementKind::Jump(_) => {}
    }
}

/// Visits the nodes that running the stage can reach.
pub(super) fn visit_live_nodes(tree: &Tree, stage: &crate::Unit, mut visit: impl FnMut(NodeId)) {
    let mut is_seen = vec![false; tree.functions.len()];
    let initializers = stage.items.iter().filter(|item| matches!(item, Item::Initializer(_)));
    let mut pending: Vec<Item> =
        initializers.copied().chain(stage.entry_point.map(Item::Function)).collect();
    while let Some(item) = pending.pop() {
        let truth = |condition| Some(tree.values(condition)?.first()?.as_bool());
        walk(tree, item, truth, |node| {
            if let NodeKind::Call(callee, _) | NodeKind::Function(callee) = tree[node].kind
                && !std::mem::replace(&mut is_seen[callee.index()], true)
            {
                pending.push(Item::Function(callee));
            }
            visit(node);
        });
    }
}
