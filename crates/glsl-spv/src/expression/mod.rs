//! Expressions.

mod choice;
mod construct;
mod convert;
mod operator;

use smallvec::SmallVec;
use spirula_glsl::builtins::BuiltinVariable;
use spirula_glsl::tree::{BinaryOperator, Node, NodeId, NodeKind, UnaryOperator, Value};
use spirula_glsl::types::{Scalar, Size, Type, TypeId};
use spirula_grammar::Op;
use spirula_spirv::Id;

pub(crate) use operator::componentwise_op;

use crate::generator::{Generator, Mode, Traits, Typed};
use crate::place::Access;

impl Generator<'_> {
    /// Evaluates an expression.
    #[inline]
    pub fn value(&mut self, node: NodeId) -> Id {
        self.typed(node).id
    }

    /// Evaluates expressions from left to right.
    pub fn values(&mut self, nodes: &[NodeId]) -> SmallVec<[Id; 8]> {
        nodes.iter().map(|&node| self.value(node)).collect()
    }

    /// Evaluates an expression whose value is not needed.
    pub fn effects(&mut self, id: NodeId) {
        let node = &self.tree[id];
        match node.kind {
            NodeKind::Assign(None, target, source) if !node.ty.is_numeric() => {
                self.locate(node.position);
                let target = self.place(target);
                let source = self.access(source);
                if !matches!(&source, Access::Memory(source) if self.copy_directly(&target, source))
                {
                    let value = self.read(source);
                    self.store(&target, value.id);
                }
            }
            // Naming a block or an array reads nothing.
            NodeKind::Variable(_) | NodeKind::Member(..) | NodeKind::Index(..)
                if !node.ty.is_numeric() =>
            {
                self.access(id);
            }
            _ => _ = self.typed(id),
        }
    }

    /// Evaluates an expression. Its chain of first operands is walked in a loop.
    pub fn typed(&mut self, id: NodeId) -> Typed {
        let (tree, outer) = (self.tree, (self.mode, self.position));
        let (mut chain, mut first) = (SmallVec::<[NodeId; 4]>::new(), id);
        while let NodeKind::Binary(_, next, _)
        | NodeKind::Comma(next, _)
        | NodeKind::Convert(next) = tree[first].kind
        {
            chain.push(first);
            first = next;
        }
        let node = self.enter(first);
        let mut value = Typed { id: self.start_of_chain(first, node), ty: node.ty };
        while let Some(link) = chain.pop() {
            let node = self.enter(link);
            value = Typed { id: self.link_of_chain(node, value), ty: node.ty };
        }
        (self.mode, self.position) = outer;
        value
    }

    fn start_of_chain(&mut self, id: NodeId, node: &Node) -> Id {
        let tree = self.tree;
        match node.kind {
            NodeKind::Constant(constant) => self.constant(constant, node.ty),
            NodeKind::String(text) => self.module.string(&tree[text]),
            NodeKind::Function(function) => self.function_id(function),
            NodeKind::Variable(variable) => {
                let access = self.variable(variable);
                self.read(access).id
            }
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

    fn assign(&mut self, operator: Option<BinaryOperator>, target: NodeId, source: NodeId) -> Id {
        let mut place = self.place(target);
        let mut value = self.typed(source);
        self.locate(self.position);
        if let Some(operator) = operator {
            self.pin(&mut place);
            let old = Typed { id: self.load(&place), ty: self.place_type(&place) };
            value.id = self.binary(operator, old, value, old.ty);
        }
        let is_position = self.tree[target].qualifiers.builtin == Some(BuiltinVariable::Position);
        let is_inverted = self.options.invert_y && is_position && operator.is_none();
        let stored = if is_inverted
            && value.ty == place.ty
            && place.swizzle.is_none()
            && value.ty.is_vector()
        {
            let y = self.extract(value, 1);
            let y = self.unary(UnaryOperator::Negate, y);
            self.op(Op::CompositeInsert, value.ty, (y, value.id, 1))
        } else {
            value.id
        };
        self.store(&place, stored);
        value.id
    }

    fn step_by_one(&mut self, operator: UnaryOperator, target: NodeId) -> Id {
        use UnaryOperator::{PostDecrement, PostIncrement, PreIncrement};
        let mut place = self.place(target);
        self.pin(&mut place);
        let old = Typed { id: self.load(&place), ty: self.place_type(&place) };
        let Some(scalar) = self.types.scalar(old.ty) else {
            return self.unsupported(format!(
                "`{}` on a `{}`",
                operator.symbol(),
                self.tree.spell(old.ty)
            ));
        };
        let one = self.scalar_constant(Value::int(1).convert(scalar));
        let change = match operator {
            PreIncrement | PostIncrement => BinaryOperator::Add,
            _ => BinaryOperator::Subtract,
        };
        let new = self.binary(change, old, Typed { id: one, ty: TypeId::scalar(scalar) }, old.ty);
        self.store(&place, new);
        if let PostIncrement | PostDecrement = operator { old.id } else { new }
    }

    fn length(&mut self, operand: NodeId, ty: TypeId) -> Id {
        let measured = self.tree[operand].ty;
        let length = match self.types[measured] {
            Type::Array(_, size) if self.types.length(size).is_none() => {
                self.runtime_length(operand, ty)
            }
            Type::Array(_, size) | Type::CooperativeVector(_, size) | Type::LongVector(_, size) => {
                let Size::Specialized { node, .. } = size else {
                    let length = Value::uint(self.types.length(size).unwrap_or(0));
                    return self.scalar_constant(
                        length.convert(self.types.scalar(ty).unwrap_or(Scalar::Int)),
                    );
                };
                self.mode |= Mode::SPECIALIZING;
                self.typed(node)
            }
            Type::CooperativeMatrixNv(..) => {
                let (uint, matrix) = (self.ty(TypeId::UINT), self.ty(measured));
                let operands = (u32::from(Op::CooperativeMatrixLengthNV.0), matrix);
                let id = self.module.intern_constant(Op::SpecConstantOp, uint, operands);
                self.mark(id, Traits::CONSTANT | Traits::SPECIALIZED);
                self.mode |= Mode::SPECIALIZING;
                Typed { id, ty: TypeId::UINT }
            }
            _ => {
                let matrix = self.ty(measured);
                let id = self.op(Op::CooperativeMatrixLengthKHR, TypeId::UINT, matrix);
                Typed { id, ty: TypeId::UINT }
            }
        };
        self.convert(length, ty)
    }

    /// The length of the array that ends a buffer, as an unsigned number as wide as `ty`.
    fn runtime_length(&mut self, array: NodeId, ty: TypeId) -> Typed {
        let is_wide = self.types.scalar(ty).is_some_and(|scalar| scalar.bits() == 64);
        let ty = TypeId::scalar(if is_wide { Scalar::Uint64 } else { Scalar::Uint });
        let NodeKind::Member(block, member) = self.tree[array].kind else {
            return Typed {
                id: self.unsupported("the length of an array of resources without a size"),
                ty,
            };
        };
        let place = self.place(block);
        let pointer = match self.types[place.ty] {
            Type::Reference(_) => self.load(&place),
            _ => self.pointer(&place),
        };
        Typed { id: self.op(Op::ArrayLength, ty, (pointer, member)), ty }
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
