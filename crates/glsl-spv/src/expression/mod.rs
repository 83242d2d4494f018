//! Expressions.
//!
//! The functions that recurse are kept thin, as the source may nest deep.

mod assign;
mod choice;
mod construct;
mod convert;
mod length;
mod operator;

use smallvec::SmallVec;
use spirula_glsl::tree::{BinaryOperator, Node, NodeId, NodeKind};
use spirula_spirv::Id;

pub(crate) use operator::{by_kind, componentwise_op};

use crate::generator::{Generator, Typed};
use crate::mode::Mode;

impl Generator<'_> {
    /// Evaluates an expression.
    #[inline]
    pub fn value(&mut self, node: NodeId) -> Id {
        self.typed(node).id
    }

    /// Evaluates expressions from left to right.
    pub fn values(&mut self, nodes: &[NodeId]) -> SmallVec<[Id; 8]> {
        let mut values = SmallVec::new();
        for &node in nodes {
            values.push(self.typed(node).id);
        }
        values
    }

    /// Evaluates an expression whose value is not needed.
    pub fn effects(&mut self, id: NodeId) {
        let node = &self.tree[id];
        match node.kind {
            NodeKind::Assign(None, target, source) if !node.ty.is_numeric() => {
                self.locate(node.position);
                self.assign_aggregate(target, source);
            }
            // Naming a variable reads nothing. It may be a block, or an output that cannot be read.
            NodeKind::Variable(_) | NodeKind::Member(..) | NodeKind::Index(..) => {
                _ = self.access(id)
            }
            _ => _ = self.typed(id),
        }
    }

    /// Evaluates an expression.
    pub fn typed(&mut self, id: NodeId) -> Typed {
        let (node, outer) = (&self.tree[id], (self.mode, self.position));
        let value = if first_of_chain(node).is_some() {
            self.evaluate_chain(id)
        } else {
            self.evaluate(id)
        };
        (self.mode, self.position) = outer;
        Typed { id: value, ty: node.ty }
    }

    /// Evaluates an operator and the chain of its first operands, in a loop.
    fn evaluate_chain(&mut self, id: NodeId) -> Id {
        let (mut chain, mut first) = (SmallVec::<[NodeId; 4]>::new(), id);
        while let Some(next) = first_of_chain(&self.tree[first]) {
            chain.push(first);
            first = next;
        }
        let mut value = Typed { id: self.evaluate(first), ty: self.tree[first].ty };
        while let Some(link) = chain.pop() {
            let node = self.enter(link);
            value = Typed { id: self.link_of_chain(node, value), ty: node.ty };
        }
        value.id
    }

    /// Evaluates what is no link of a chain.
    fn evaluate(&mut self, id: NodeId) -> Id {
        let (tree, node) = (self.tree, self.enter(id));
        match node.kind {
            NodeKind::Constant(constant) => self.constant(constant, node.ty),
            NodeKind::String(text) => self.module.string(&tree[text]),
            NodeKind::Function(function) => self.function_id(function),
            NodeKind::Variable(variable) => self.read_variable(variable),
            NodeKind::Index(..)
            | NodeKind::Member(..)
            | NodeKind::Swizzle(..)
            | NodeKind::NonUniform(_) => {
                let access = self.access(id);
                self.read(access).id
            }
            NodeKind::Unary(operator, operand) if operator.writes() => {
                self.step_by_one(operator, operand)
            }
            NodeKind::Unary(operator, operand) => {
                let operand = self.typed(operand);
                self.unary(operator, operand)
            }
            NodeKind::Assign(operator, target, source) => self.assign(operator, target, source),
            NodeKind::Length(operand) => self.length(operand, node.ty),
            NodeKind::Select(..) => self.select(id),
            NodeKind::Construct(arguments) => self.construct(node.ty, &tree[arguments]),
            NodeKind::Call(function, arguments) => {
                self.call(function, &tree[arguments], node.position)
            }
            NodeKind::Builtin(function, overload, arguments) => {
                self.builtin_call(node, function, &tree[overload], &tree[arguments])
            }
            NodeKind::InitializerList(_)
            | NodeKind::Binary(..)
            | NodeKind::Comma(..)
            | NodeKind::Convert(_) => self.unsupported("an initializer list without a type"),
        }
    }

    fn link_of_chain(&mut self, node: &Node, first: Typed) -> Id {
        match node.kind {
            NodeKind::Binary(operator @ (BinaryOperator::And | BinaryOperator::Or), _, second) => {
                self.short_circuit(operator, first.id, second)
            }
            NodeKind::Binary(operator, _, second) => {
                let second = self.typed(second);
                self.locate(node.position);
                self.binary(operator, first, second, node.ty)
            }
            NodeKind::Comma(_, second) => self.value(second),
            _ => self.convert(first, node.ty),
        }
    }
}

impl<'a> Generator<'a> {
    /// Makes `id` the node whose instructions are emitted.
    #[inline]
    fn enter(&mut self, id: NodeId) -> &'a Node {
        let node = &self.tree[id];
        self.mode = Mode::of(node);
        if !matches!(node.kind, NodeKind::Constant(_)) {
            self.locate(node.position);
        }
        node
    }
}

/// The first operand of `node`, if such operands form chains that have no limit.
#[inline]
fn first_of_chain(node: &Node) -> Option<NodeId> {
    match node.kind {
        NodeKind::Binary(_, first, _) | NodeKind::Comma(first, _) | NodeKind::Convert(first) => {
            Some(first)
        }
        _ => None,
    }
}
