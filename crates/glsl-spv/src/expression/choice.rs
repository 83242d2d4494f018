//! The operators that evaluate only some of their operands.

use smallvec::SmallVec;
use spirula_glsl::tree::{BinaryOperator, NodeId, NodeKind};
use spirula_glsl::types::{Contents, Flags, Scalar, Storage, Type, TypeId};
use spirula_grammar::{Op, SelectionControl, Version};
use spirula_spirv::Id;

use crate::flow::{Link, Links};
use crate::generator::{Generator, NO_VALUE};
use crate::mode::Mode;

/// How deep an operand may be and still be computed when it is not needed.
const MAX_SPECULATED_DEPTH: u32 = 3;

impl Generator<'_> {
    /// Whether it is cheap and harmless to evaluate `node` even if the shader would not.
    fn may_speculate(&self, node: NodeId, depth: u32) -> bool {
        let tree = self.tree;
        let inner = |operand| depth > 0 && self.may_speculate(operand, depth - 1);
        let qualifiers = tree[node].qualifiers;
        match tree[node].kind {
            NodeKind::Constant(_) => true,
            NodeKind::Variable(_) if qualifiers.is_specialization() => true,
            _ if qualifiers.has(Flags::VOLATILE) => false,
            NodeKind::Variable(variable) => {
                // A guard may keep an invocation from a race, or from a buffer that is not bound.
                let storage = tree[variable].qualifiers.storage;
                !matches!(storage, Storage::Buffer | Storage::Shared | Storage::Uniform)
            }
            NodeKind::Member(base, _) => {
                !matches!(self.types[tree[base].ty], Type::Reference(_)) && inner(base)
            }
            NodeKind::Index(base, index) => {
                // Specialization may shorten an array, and the guard may test just that.
                !self.types.contains(tree[base].ty, Contents::SPECIALIZED_SIZE)
                    && tree
                        .integer(index)
                        .is_some_and(|it| it < self.part_count(tree[base].ty).into())
                    && inner(base)
            }
            NodeKind::Swizzle(operand, _) => inner(operand),
            NodeKind::Convert(operand) => {
                // A float that the integer cannot hold is undefined, and the guard may test that.
                let [from, to] = [operand, node].map(|it| self.types.scalar(tree[it].ty));
                !(from.is_some_and(Scalar::is_float) && to.is_some_and(Scalar::is_integer))
                    && inner(operand)
            }
            NodeKind::Unary(operator, operand) => !operator.writes() && inner(operand),
            NodeKind::Binary(operator, left, right) => {
                (operator.is_comparison() || operator.is_logical())
                    && tree[left].ty.is_scalar()
                    && inner(left)
                    && inner(right)
            }
            _ => false,
        }
    }

    pub(super) fn short_circuit(
        &mut self,
        operator: BinaryOperator,
        left: Id,
        right: NodeId,
    ) -> Id {
        let is_and = operator == BinaryOperator::And;
        if self.mode.contains(Mode::SPECIALIZING) || self.may_speculate(right, MAX_SPECULATED_DEPTH)
        {
            let right = self.value(right);
            return self.op(
                if is_and { Op::LogicalAnd } else { Op::LogicalOr },
                TypeId::BOOL,
                (left, right),
            );
        }
        let (skipped_from, rest, merge) = (self.flow.block, self.module.id(), self.module.id());
        let targets = if is_and { [rest, merge, merge] } else { [merge, rest, merge] };
        self.begin_selection(left, targets, SelectionControl::None);
        let incoming = [left, skipped_from, self.value(right), self.flow.block];
        self.end_selection(merge);
        let boolean = self.ty(TypeId::BOOL);
        let result = self.module.value(Op::Phi, boolean, incoming);
        self.locate(self.position);
        result
    }

    /// `?:`, with those that follow in its last operand.
    pub(super) fn select(&mut self, node: NodeId) -> Id {
        let (ty, mut last) = (self.tree[node].ty, node);
        let mut links = Links::new();
        while let NodeKind::Select(condition, arm, otherwise) = self.tree[last].kind {
            links.push(Link { condition, arm, control: SelectionControl::None });
            last = otherwise;
        }
        if ty == TypeId::VOID {
            self.chain(&links, Some(last), &mut Self::effects);
            return NO_VALUE;
        }
        if self.types.contains(ty, Contents::OPAQUE) {
            return self.unsupported(format!("a choice between two of `{}`", self.tree.spell(ty)));
        }
        let is_selectable =
            ty.vector_length().is_some() || (self.version >= Version::V1_4 && ty.is_numeric());
        let is_cheap = |node| self.may_speculate(node, MAX_SPECULATED_DEPTH);
        match links[..] {
            _ if is_selectable && self.mode.contains(Mode::SPECIALIZING) => {
                self.select_eagerly(&links, last, ty)
            }
            [only] if is_selectable && is_cheap(only.arm) && is_cheap(last) => {
                self.select_eagerly(&links, last, ty)
            }
            [only] if !self.types.contains(ty, Contents::REFERENCE) => {
                self.select_by_phi(only, last, ty)
            }
            _ => {
                let mut result = self.temporary(ty);
                result.relaxed = self.mode.contains(Mode::RELAXED);
                self.chain(&links, Some(last), &mut |this, arm| {
                    let value = this.value(arm);
                    this.store(&result, value);
                });
                self.load(&result)
            }
        }
    }

    fn select_eagerly(&mut self, links: &[Link<NodeId>], last: NodeId, ty: TypeId) -> Id {
        let values: SmallVec<[_; 2]> =
            links.iter().map(|link| (self.value(link.condition), self.value(link.arm))).collect();
        let last = self.value(last);
        values.iter().rfold(last, |otherwise, &(mut condition, then)| {
            if let (Type::Vector(_, length), true) = (self.types[ty], self.version < Version::V1_4)
            {
                condition = self.splat(Type::Vector(Scalar::Bool, length), condition);
            }
            self.op(Op::Select, ty, [condition, then, otherwise])
        })
    }

    fn select_by_phi(&mut self, link: Link<NodeId>, last: NodeId, ty: TypeId) -> Id {
        let condition = self.value(link.condition);
        let labels @ [_, otherwise, merge] = [(); 3].map(|()| self.module.id());
        self.begin_selection(condition, labels, link.control);
        let first = (self.value(link.arm), self.flow.block);
        self.branch(merge);
        self.begin_block(otherwise);
        let second = (self.value(last), self.flow.block);
        self.end_selection(merge);
        let result = self.op(Op::Phi, ty, (first, second));
        self.locate(self.position);
        result
    }
}
