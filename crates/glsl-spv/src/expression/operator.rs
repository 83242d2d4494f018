//! Operators on values.

use smallvec::SmallVec;
use spirula_glsl::tree::{BinaryOperator, UnaryOperator};
use spirula_glsl::types::{Scalar, Type, TypeId};
use spirula_grammar::Op;
use spirula_spirv::Id;

use crate::generator::{Generator, Typed};
use crate::mode::Mode;
use crate::types::with_scalar;

/// The one of three choices that is for floats, for signed or for unsigned integers.
#[inline]
pub(crate) fn by_kind<T>(scalar: Scalar, [float, signed, unsigned]: [T; 3]) -> T {
    match scalar {
        _ if scalar.is_float() => float,
        _ if scalar.is_signed() => signed,
        _ => unsigned,
    }
}

/// The opcode of an operator that works on each component.
pub(crate) fn componentwise_op(operator: BinaryOperator, scalar: Scalar) -> Op {
    use BinaryOperator as B;
    let choices = match operator {
        B::Equal if scalar == Scalar::Bool => [Op::LogicalEqual; 3],
        B::NotEqual if scalar == Scalar::Bool => [Op::LogicalNotEqual; 3],
        B::Add => [Op::FAdd, Op::IAdd, Op::IAdd],
        B::Subtract => [Op::FSub, Op::ISub, Op::ISub],
        B::Multiply => [Op::FMul, Op::IMul, Op::IMul],
        B::Divide => [Op::FDiv, Op::SDiv, Op::UDiv],
        B::Modulo => [Op::FMod, Op::SMod, Op::UMod],
        B::ShiftLeft => [Op::ShiftLeftLogical; 3],
        B::ShiftRight => [Op::ShiftRightLogical, Op::ShiftRightArithmetic, Op::ShiftRightLogical],
        B::BitAnd => [Op::BitwiseAnd; 3],
        B::BitOr => [Op::BitwiseOr; 3],
        B::BitXor => [Op::BitwiseXor; 3],
        B::Equal => [Op::FOrdEqual, Op::IEqual, Op::IEqual],
        B::NotEqual => [Op::FUnordNotEqual, Op::INotEqual, Op::INotEqual],
        B::Less => [Op::FOrdLessThan, Op::SLessThan, Op::ULessThan],
        B::Greater => [Op::FOrdGreaterThan, Op::SGreaterThan, Op::UGreaterThan],
        B::LessEqual => [Op::FOrdLessThanEqual, Op::SLessThanEqual, Op::ULessThanEqual],
        B::GreaterEqual => [Op::FOrdGreaterThanEqual, Op::SGreaterThanEqual, Op::UGreaterThanEqual],
        B::And => [Op::LogicalAnd; 3],
        B::Or => [Op::LogicalOr; 3],
        B::Xor => [Op::LogicalNotEqual; 3],
    };
    by_kind(scalar, choices)
}

impl Generator<'_> {
    pub(super) fn unary(&mut self, operator: UnaryOperator, operand: Typed) -> Id {
        if operand.ty.is_matrix() {
            return self.by_columns(operand.ty, |this, column| {
                let column = this.extract(operand, column);
                this.unary(operator, column)
            });
        }
        let op = match operator {
            UnaryOperator::Not => Op::LogicalNot,
            UnaryOperator::Complement => Op::Not,
            _ if self.types.scalar(operand.ty).is_some_and(Scalar::is_float) => Op::FNegate,
            _ => Op::SNegate,
        };
        self.op(op, operand.ty, operand.id)
    }

    /// A matrix of type `ty`, from a function that makes each column.
    pub fn by_columns(&mut self, ty: TypeId, mut column: impl FnMut(&mut Self, u32) -> Id) -> Id {
        let columns: SmallVec<[Id; 4]> =
            (0..self.part_count(ty)).map(|it| column(self, it)).collect();
        self.composite(ty, &columns)
    }

    /// An operator of GLSL on two values, with a result of type `ty`.
    pub fn binary(
        &mut self,
        operator: BinaryOperator,
        left: Typed,
        right: Typed,
        ty: TypeId,
    ) -> Id {
        if let BinaryOperator::Equal | BinaryOperator::NotEqual = operator {
            return self.compare(operator, left, right);
        }
        let Some(scalar) = self.types.scalar(left.ty) else {
            return self.unsupported_operator(operator.symbol(), left.ty);
        };
        if operator == BinaryOperator::Multiply
            && let Some((op, operands)) = self.product(scalar, left, right)
        {
            return self.op(op, ty, operands);
        }
        if ty.is_matrix() {
            return self.componentwise_on_matrix(operator, left, right, ty);
        }
        let operands = [self.widen(left, right.ty), self.widen(right, left.ty)];
        self.op(componentwise_op(operator, scalar), ty, operands)
    }

    pub(super) fn unsupported_operator(&mut self, symbol: &str, ty: TypeId) -> Id {
        self.unsupported(format!("`{symbol}` on a `{}`", self.tree.spell(ty)))
    }

    /// The instruction for a product that is not simply one of components.
    fn product(&self, scalar: Scalar, left: Typed, right: Typed) -> Option<(Op, [Id; 2])> {
        let (in_order, swapped) = ([left.id, right.id], [right.id, left.id]);
        let scaling = |ty| match ty {
            Type::Matrix { .. } | Type::CooperativeMatrix(..) | Type::CooperativeMatrixNv(..) => {
                Some(Op::MatrixTimesScalar)
            }
            _ => scalar.is_float().then_some(Op::VectorTimesScalar),
        };
        Some(match (self.types[left.ty], self.types[right.ty]) {
            (Type::Scalar(_), Type::Scalar(_)) => return None,
            (scaled, Type::Scalar(_)) => (scaling(scaled)?, in_order),
            (Type::Scalar(_), scaled) => (scaling(scaled)?, swapped),
            (Type::Matrix { .. }, Type::Matrix { .. }) => (Op::MatrixTimesMatrix, in_order),
            (Type::Matrix { .. }, _) => (Op::MatrixTimesVector, in_order),
            (_, Type::Matrix { .. }) => (Op::VectorTimesMatrix, in_order),
            _ => return None,
        })
    }

    /// An operator on each component of a matrix and of another matrix or a scalar.
    fn componentwise_on_matrix(
        &mut self,
        operator: BinaryOperator,
        left: Typed,
        right: Typed,
        ty: TypeId,
    ) -> Id {
        let (column, op) = (self.part_type(ty, 0), componentwise_op(operator, Scalar::Float));
        let sides = [left, right].map(|side| Typed { id: self.widen(side, column), ..side });
        self.by_columns(ty, |this, index| {
            let operands = sides.map(|side| this.extract(side, index).id);
            this.op(op, column, operands)
        })
    }

    /// `value`, repeated to the shape of `other` if it is a scalar.
    #[inline]
    pub fn widen(&mut self, value: Typed, other: TypeId) -> Id {
        match self.types[value.ty] {
            Type::Scalar(scalar) if !other.is_scalar() => {
                self.splat(with_scalar(self.types[other], scalar), value.id)
            }
            _ => value.id,
        }
    }

    /// `==` or `!=` on any type.
    fn compare(&mut self, operator: BinaryOperator, left: Typed, right: Typed) -> Id {
        let (for_vector, for_parts) = match operator {
            BinaryOperator::Equal => (Op::All, Op::LogicalAnd),
            _ => (Op::Any, Op::LogicalOr),
        };
        let operands = [left.id, right.id];
        match self.types[left.ty] {
            Type::Scalar(scalar) => {
                self.op(componentwise_op(operator, scalar), TypeId::BOOL, operands)
            }
            shape @ (Type::Vector(scalar, _) | Type::LongVector(scalar, _))
                if !self.mode.contains(Mode::SPECIALIZING) =>
            {
                let booleans = with_scalar(shape, Scalar::Bool);
                let each = self.op(componentwise_op(operator, scalar), booleans, operands);
                self.op(for_vector, TypeId::BOOL, each)
            }
            Type::Reference(_) => {
                let ty = TypeId::vector(Scalar::Uint, 2);
                let [left, right] =
                    [left, right].map(|side| Typed { id: self.convert(side, ty), ty });
                self.compare(operator, left, right)
            }
            _ if !self.may_unroll(left.ty) => self.module.id(),
            _ => {
                let mut all = None;
                for index in 0..self.part_count(left.ty) {
                    let [left, right] = [left, right].map(|side| self.extract(side, index));
                    let next = self.compare(operator, left, right);
                    all =
                        Some(all.map_or(next, |all| self.op(for_parts, TypeId::BOOL, (all, next))));
                }
                let what = || format!("a comparison of two of `{}`", self.tree.spell(left.ty));
                all.ok_or_else(what).unwrap_or_else(|what| self.unsupported(what))
            }
        }
    }
}
