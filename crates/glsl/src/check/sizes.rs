//! Sizes, which are constants or specialization constants, and the arrays that they make.

use spirula_glsl_pp::Position;

use super::Checker;
use crate::language::Extension;
use crate::syntax::ArraySizes;
use crate::tree::{
    BinaryOperator, Constant, NodeId, NodeKind, Swizzle, UnaryOperator, Value, VariableId,
};
use crate::types::{Scalar, Size, Type, TypeId};
use crate::{MAX_TYPE_DEPTH, rules};

/// One node of an expression, in a form that equal expressions share.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Step {
    Constant(Vec<Value>),
    /// A constant of any size, which is the same only as itself.
    Aggregate(Constant),
    Variable(VariableId),
    Unary(UnaryOperator),
    Binary(BinaryOperator),
    Member(u32),
    Swizzle(Swizzle),
    Other(std::mem::Discriminant<NodeKind>, TypeId),
}

impl Checker<'_> {
    /// `element` with the dimensions in `sizes` around it. Empty brackets get new slots.
    pub fn array_of(&mut self, element: TypeId, sizes: &ArraySizes, position: Position) -> TypeId {
        if sizes.is_empty() {
            return element;
        }
        if self.tree.types.depth(element) as usize + sizes.len() > MAX_TYPE_DEPTH as usize {
            let text = format!("arrays and structures nest more than {MAX_TYPE_DEPTH} deep");
            self.error(rules::LIMIT, position, "[", text);
            return element;
        }
        sizes.iter().rev().fold(element, |element, size| match *size {
            Some(size) => self.tree.types.intern(Type::Array(element, size)),
            None => self.tree.types.unsized_array(element),
        })
    }

    /// The size that `node` gives, which is `what`, such as "the size of an array". After an error
    /// it is 1.
    pub fn size_at_least(&mut self, node: NodeId, least: i64, what: &str) -> Size {
        let (ty, position) = (self[node].ty, self[node].position);
        let is_wide = ty.is_scalar()
            && ty.numeric_scalar().is_some_and(Scalar::is_integer)
            && self.is_on(Extension::EXT_shader_64bit_indexing);
        let is_integer = ty == TypeId::INT || ty == TypeId::UINT || is_wide;
        let Some((value, is_known)) = self.default_value(node).filter(|_| is_integer) else {
            let text = format!("{what} must be a constant integer");
            self.poison(rules::NOT_CONSTANT, position, "", text);
            return Size::Fixed(1);
        };
        if !(least..=i32::MAX.into()).contains(&value) {
            let text = format!("{what} must be from {least} to {}, found {value}", i32::MAX);
            self.poison(rules::SIZE, position, "", text);
            return Size::Fixed(1);
        }
        self.size_of(node, value as u32, is_known)
    }

    /// The constant `node` as a parameter of a type, whatever its value.
    pub fn type_parameter(&mut self, node: NodeId) -> Size {
        let mut source = node;
        // A built-in's `uint` parameter converts an `int`, which a type's brackets do not.
        while let NodeKind::Convert(operand) = self[source].kind
            && self[operand].ty == TypeId::INT
        {
            source = operand;
        }
        let (value, is_known) = self.default_value(source).unwrap_or((1, true));
        self.size_of(source, value as u32, is_known)
    }

    fn size_of(&mut self, node: NodeId, value: u32, is_known: bool) -> Size {
        if is_known {
            return Size::Fixed(value);
        }
        let steps = self.tree.subtree(node).map(|node| self.step(node)).collect();
        Size::Specialized {
            node: *self.size_expressions.entry(steps).or_insert(node),
            default: value,
        }
    }

    /// The value that the front end assumes for a constant scalar, and whether it is the final one.
    pub(super) fn default_value(&self, id: NodeId) -> Option<(i64, bool)> {
        let node = &self[id];
        match node.kind {
            NodeKind::Constant(constant) => Some((self[constant].first()?.as_i64(), true)),
            NodeKind::Variable(variable) if node.qualifiers.is_specialization() => {
                let default = self[variable].value.and_then(|constant| self[constant].first());
                Some((default.map_or(1, |value| value.as_i64()), false))
            }
            NodeKind::Length(base) if !self.tree.types.is_array(self[base].ty) => Some((1, false)),
            _ => node.qualifiers.is_specialization().then_some((1, false)),
        }
    }

    fn step(&self, node: NodeId) -> Step {
        match self[node].kind {
            NodeKind::Constant(constant) if self[node].ty.is_numeric() => {
                Step::Constant(self[constant].to_vec())
            }
            NodeKind::Constant(constant) => Step::Aggregate(constant),
            NodeKind::Variable(variable) => Step::Variable(variable),
            NodeKind::Unary(operator, _) => Step::Unary(operator),
            NodeKind::Binary(operator, ..) => Step::Binary(operator),
            NodeKind::Member(_, index) => Step::Member(index),
            NodeKind::Swizzle(_, swizzle) => Step::Swizzle(swizzle),
            kind => Step::Other(std::mem::discriminant(&kind), self[node].ty),
        }
    }
}
