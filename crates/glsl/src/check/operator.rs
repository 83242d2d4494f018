//! Unary and binary operators, `?:` and the comma.

use spirula_glsl_pp::Position;

use super::Checker;
use super::convert::SPECIALIZED;
use crate::language::Gate;
use crate::tree::{BinaryOperator, NodeId, NodeKind, UnaryOperator, Value};
use crate::types::{Contents, Flags, Qualifiers, Scalar, Storage, Type, TypeId};
use crate::{fold, rules};

pub(super) const INTEGER_OPERATORS: Gate = Gate::since(130, 300);

/// What a value keeps of its qualifiers when it becomes the result of an operation.
pub(super) fn as_result(operand: Qualifiers) -> Qualifiers {
    let flags = operand.flags & (Flags::INVARIANT | Flags::PRECISE);
    Qualifiers { flags, precision: operand.precision, ..Qualifiers::TEMPORARY }
}

pub(super) fn specialize(qualifiers: &mut Qualifiers) {
    qualifiers.storage = Storage::Const;
    qualifiers.flags |= Flags::SPECIALIZATION;
}

pub(super) fn needs_integers(operator: BinaryOperator) -> bool {
    use BinaryOperator::*;
    matches!(operator, Modulo | ShiftLeft | ShiftRight | BitAnd | BitOr | BitXor)
}

impl Checker<'_> {
    /// `operator operand`, or `operand operator`.
    pub fn unary(
        &mut self,
        position: Position,
        operator: UnaryOperator,
        operand: NodeId,
    ) -> NodeId {
        let symbol = operator.symbol();
        if operator == UnaryOperator::Complement {
            self.require(position, &INTEGER_OPERATORS, "`~`");
        }
        if operator.writes() {
            self.check_writable(position, symbol, operand);
        }
        self.check_readable(position, symbol, operand);
        let node = self[operand];
        let scalar = self.tree.types.scalar(node.ty).filter(|_| self.can_compute(node.ty));
        let Some(scalar) = scalar.filter(|&scalar| match operator {
            UnaryOperator::Not => node.ty == TypeId::BOOL,
            UnaryOperator::Complement => scalar.is_integer(),
            _ => scalar != Scalar::Bool,
        }) else {
            let text = format!("`{symbol}` does not apply to `{}`", self.tree.spell(node.ty));
            self.report_operands(position, symbol, text, &[operand]);
            return operand;
        };
        let mut qualifiers = as_result(node.qualifiers);
        if self.tree.constant(operand).is_some()
            && !operator.writes()
            && self.may_fold(position, node.ty)
            && let Some(constant) = fold::unary(self.tree, operator, operand)
        {
            qualifiers.storage = Storage::Const;
            return self.tree.add_node(
                NodeKind::Constant(constant),
                node.ty,
                qualifiers,
                node.position,
            );
        }
        if node.qualifiers.is_specialization() && !scalar.is_float() && !operator.writes() {
            specialize(&mut qualifiers);
        }
        qualifiers.flags |= node.qualifiers.flags & Flags::NON_UNIFORM;
        self.tree.add_node(NodeKind::Unary(operator, operand), node.ty, qualifiers, position)
    }

    /// Whether operators apply to the numbers in `ty`, which some formats only store.
    #[inline]
    fn can_compute(&self, ty: TypeId) -> bool {
        let stored_only = self.tree.types.scalar(ty).is_some_and(Scalar::is_storage_float);
        !stored_only && self.missing_arithmetic(ty).is_none()
    }

    /// `left operator right`
    pub fn binary(
        &mut self,
        position: Position,
        operator: BinaryOperator,
        left: NodeId,
        right: NodeId,
    ) -> NodeId {
        let symbol = operator.symbol();
        if needs_integers(operator) && !self.dialect.at_least(130, 300) {
            self.require(position, &INTEGER_OPERATORS, &format!("`{symbol}`"));
        }
        if matches!(operator, BinaryOperator::Equal | BinaryOperator::NotEqual) {
            self.check_whole_value(position, symbol, self[left].ty);
        }
        self.check_readable(position, symbol, left);
        self.check_readable(position, symbol, right);
        if let Some(result) = self.try_binary(position, operator, left, right) {
            return result;
        }
        let (first, second) = (self.tree.spell(self[left].ty), self.tree.spell(self[right].ty));
        let text = format!("`{symbol}` does not apply to `{first}` and `{second}`");
        self.report_operands(position, symbol, text, &[left, right]);
        if operator.is_comparison() || operator.is_logical() {
            self.tree.value_node(Value::bool(false), position)
        } else {
            left
        }
    }

    pub(super) fn try_binary(
        &mut self,
        position: Position,
        operator: BinaryOperator,
        left: NodeId,
        right: NodeId,
    ) -> Option<NodeId> {
        let operands = [left, right].map(|operand| self[operand].ty);
        if !operands.iter().all(|&ty| self.missing_arithmetic(ty).is_none()) {
            return None;
        }
        if operands.iter().any(|&ty| matches!(self.tree.types[ty], Type::Reference(_))) {
            return self.reference_arithmetic(position, operator, left, right);
        }
        let (left, right) = if operator.is_shift() || operator.is_logical() {
            (left, right)
        } else {
            self.balance(left, right)?
        };
        let ty = self.binary_type(operator, self[left].ty, self[right].ty)?;
        let unified = if operator.is_shift() { &[left][..] } else { &[left, right] };
        let precision = self.unify_precision(ty, unified);
        self.propagate_precision(right, precision);
        let (first, second) = (self[left], self[right]);
        if let (NodeKind::Constant(_), NodeKind::Constant(_)) = (first.kind, second.kind)
            && !self.tree.types.contains(ty, Contents::COOPERATIVE_MATRIX)
            && self.may_fold(position, if first.ty.is_scalar() { second.ty } else { first.ty })
            && let Some(constant) = fold::binary(self.tree, operator, left, right)
        {
            let qualifiers = Qualifiers::CONST.with_precision(precision);
            let kind = NodeKind::Constant(constant);
            return Some(self.tree.add_node(kind, ty, qualifiers, first.position));
        }
        let flags = first.qualifiers.flags | second.qualifiers.flags;
        let specializes = flags.contains(Flags::SPECIALIZATION)
            && first.qualifiers.is_constant()
            && second.qualifiers.is_constant()
            && first.ty.numeric_scalar().is_some_and(|scalar| !scalar.is_float());
        let mut qualifiers = if specializes { SPECIALIZED } else { Qualifiers::TEMPORARY };
        qualifiers.precision = precision;
        qualifiers.flags |= flags & Flags::NON_UNIFORM;
        Some(self.tree.add_node(NodeKind::Binary(operator, left, right), ty, qualifiers, position))
    }

    /// The type of an operation on operands whose components have one type, shifts aside.
    pub(super) fn binary_type(
        &self,
        operator: BinaryOperator,
        left: TypeId,
        right: TypeId,
    ) -> Option<TypeId> {
        use BinaryOperator::*;
        let types = &self.tree.types;
        if types.scalar(left).is_some_and(Scalar::is_storage_float) {
            return None;
        }
        if matches!(operator, Equal | NotEqual) {
            let incomparable = Contents::COOPERATIVE_MATRIX
                | Contents::COOPERATIVE_VECTOR
                | Contents::TENSOR_ADDRESSING;
            let comparable = !types.is_opaque(left)
                && !types.is_block(left)
                && !types.contains(left, incomparable)
                && !matches!(types[left], Type::Void | Type::String | Type::Function);
            return (left == right && comparable).then_some(TypeId::BOOL);
        }
        let (first, second) = (types.scalar(left)?, types.scalar(right)?);
        if operator.is_logical() || operator.is_comparison() {
            let fits = left == right && left.is_scalar();
            return (fits && operator.is_logical() == (first == Scalar::Bool))
                .then_some(TypeId::BOOL);
        }
        let integers = first.is_integer() && second.is_integer();
        if first == Scalar::Bool || needs_integers(operator) && !integers {
            return None;
        }
        if !left.is_numeric() || !right.is_numeric() {
            return self.cooperative_type(operator, left, right);
        }
        if operator.is_shift() {
            return (right.is_scalar() || left.vector_length() == right.vector_length())
                .then_some(left);
        }
        match (left.matrix_shape(), right.matrix_shape()) {
            _ if right.is_scalar() => Some(left),
            _ if left.is_scalar() => Some(right),
            (Some((inner, rows)), Some((columns, other))) if operator == Multiply => {
                (inner == other).then(|| TypeId::matrix(first, columns, rows))
            }
            (Some((columns, rows)), None) if operator == Multiply => {
                (right.vector_length() == Some(columns)).then(|| TypeId::vector(first, rows))
            }
            (None, Some((columns, rows))) if operator == Multiply => {
                (left.vector_length() == Some(rows)).then(|| TypeId::vector(first, columns))
            }
            _ => (left == right).then_some(left),
        }
    }

    /// The type of arithmetic on cooperative matrices, cooperative vectors or long vectors.
    fn cooperative_type(
        &self,
        operator: BinaryOperator,
        left: TypeId,
        right: TypeId,
    ) -> Option<TypeId> {
        let types = &self.tree.types;
        let (wide, other) = if left.is_numeric() { (right, left) } else { (left, right) };
        let scales = other.is_scalar() && operator == BinaryOperator::Multiply;
        let fits = match (types[wide], types[other]) {
            (Type::LongVector(..), Type::Scalar(_)) => !operator.is_shift() || wide == left,
            (Type::LongVector(_, first), Type::LongVector(_, second))
            | (Type::CooperativeVector(_, first), Type::CooperativeVector(_, second)) => {
                first == second
            }
            (Type::CooperativeMatrixNv(..), _) if operator == BinaryOperator::Multiply => scales,
            _ => scales || left == right && !needs_integers(operator),
        };
        fits.then_some(wide)
    }

    /// `condition ? then : otherwise`
    pub fn select(
        &mut self,
        position: Position,
        condition: NodeId,
        then: NodeId,
        otherwise: NodeId,
    ) -> NodeId {
        self.check_readable(position, "?", condition);
        self.check_is_bool(position, condition);
        for operand in [then, otherwise] {
            self.check_readable(position, ":", operand);
            self.check_not_combining(position, operand);
        }
        let ty = self[then].ty;
        let selectable = !self.tree.types.is_opaque(ty) || self.is_bindless(ty);
        let arms = self.balance(then, otherwise).filter(|&(first, second)| {
            selectable && self[first].ty == self[second].ty && self.tree.types[ty] != Type::String
        });
        let Some((then, otherwise)) = arms else {
            let (first, second) = (self.tree.spell(ty), self.tree.spell(self[otherwise].ty));
            let text = format!("`?:` cannot choose between `{first}` and `{second}`");
            self.report_operands(position, ":", text, &[then, otherwise]);
            return otherwise;
        };
        let operands = [condition, then, otherwise];
        if operands.iter().all(|&operand| self.known_address(operand).is_some())
            && let Some([chosen, ..]) = self.tree.values(condition)
        {
            let chosen = if chosen.as_bool() { then } else { otherwise };
            self.tree[chosen].literal = false;
            return chosen;
        }
        let mut qualifiers = as_result(self[then].qualifiers);
        qualifiers.precision = qualifiers.precision.max(self[otherwise].qualifiers.precision);
        if operands.iter().all(|&operand| self[operand].qualifiers.is_constant()) {
            specialize(&mut qualifiers);
        }
        let kind = NodeKind::Select(condition, then, otherwise);
        self.tree.add_node(kind, self[then].ty, qualifiers, position)
    }

    /// `first, second`
    pub fn comma(&mut self, position: Position, first: NodeId, second: NodeId) -> NodeId {
        self.check_not_combining(position, second);
        let last = self[second];
        self.tree.add_node(
            NodeKind::Comma(first, second),
            last.ty,
            as_result(last.qualifiers),
            position,
        )
    }

    /// The condition of `if` or of a loop.
    pub fn check_condition(&mut self, position: Position, condition: NodeId) {
        self.warn_if_unreadable(condition);
        self.check_is_bool(position, condition);
    }

    fn check_is_bool(&mut self, position: Position, condition: NodeId) {
        if self[condition].ty != TypeId::BOOL {
            let found = self.tree.spell(self[condition].ty);
            let text = format!("expected a condition of type `bool`, found `{found}`");
            let caret = self[condition].position;
            self.poison(rules::TYPE_MISMATCH, position, "", text).caret(caret);
        }
    }

    pub(super) fn report_operands(
        &mut self,
        position: Position,
        token: &str,
        text: String,
        operands: &[NodeId],
    ) {
        let missing =
            operands.iter().find_map(|&operand| self.missing_arithmetic(self[operand].ty));
        let message = self.poison(rules::OPERAND_TYPE, position, token, text);
        if let Some([extension, ..]) = missing {
            message.note(format!("arithmetic on this type needs `{}`", extension.name()));
        }
    }
}
