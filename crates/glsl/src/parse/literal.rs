//! Numbers and strings.

use spirula_glsl_pp::TokenKind;

use super::Parser;
use super::type_name::{DOUBLE, INT64, scalar_status};
use crate::language::Gate;
use crate::tree::{NodeId, NodeKind, Value};
use crate::types::{Qualifiers, Scalar, Type, TypeId};

impl Parser<'_> {
    /// Takes the current token, a number.
    pub(super) fn number(&mut self) -> NodeId {
        let token = self.token;
        let scalar = match token.kind {
            TokenKind::Int => Scalar::Int,
            TokenKind::Uint => Scalar::Uint,
            TokenKind::Int64 => Scalar::Int64,
            TokenKind::Uint64 => Scalar::Uint64,
            TokenKind::Int16 => Scalar::Int16,
            TokenKind::Uint16 => Scalar::Uint16,
            TokenKind::Double => Scalar::Double,
            TokenKind::Float16 => Scalar::Float16,
            TokenKind::StorageFloat => {
                let spelling = self.spelling(token);
                let is_named =
                    |it: &Scalar| it.is_storage_float() && spelling.ends_with(it.prefix());
                Scalar::ALL.into_iter().find(is_named).unwrap_or(Scalar::Float)
            }
            _ => Scalar::Float,
        };
        if !matches!(token.kind, TokenKind::Int | TokenKind::Float) {
            self.check_suffix(scalar);
        }
        self.literal(if scalar.is_float() {
            Value::float(scalar, self.input.stream.literals().float(token))
        } else {
            Value::integer(scalar, self.input.stream.literals().integer(token))
        })
    }

    fn check_suffix(&mut self, scalar: Scalar) {
        let (checker, position) = (&mut self.checker, self.token.position);
        match scalar {
            Scalar::Uint => checker.require(position, &Gate::since(130, 300), "the suffix `u`"),
            Scalar::Float if checker.options.relaxed_errors && !checker.is_es() => true,
            Scalar::Float => checker.require(position, &Gate::since(120, 300), "the suffix `f`"),
            Scalar::Double if checker.any_on(crate::check::EXPLICIT_TYPES) && !checker.is_es() => {
                true
            }
            Scalar::Double => checker.require(position, &DOUBLE, "the suffix `lf`"),
            Scalar::Int64 | Scalar::Uint64 => {
                checker.require_extension(position, INT64, "the suffix `l`")
            }
            _ if scalar.is_storage_float() => {
                checker.require(position, &scalar_status(scalar, false).gate, "this suffix")
            }
            _ => checker.require_arithmetic(position, TypeId::scalar(scalar), "a 16-bit literal"),
        };
    }

    /// Takes the current token, which stands for `value`.
    pub(super) fn literal(&mut self, value: Value) -> NodeId {
        let node = self.checker.tree.value_node(value, self.token.position);
        self.checker.tree[node].literal = true;
        self.advance();
        node
    }

    /// Takes the current token, a string.
    pub(super) fn string(&mut self) -> NodeId {
        let string = self.word();
        let tree = &mut *self.checker.tree;
        let ty = tree.types.intern(Type::String);
        let node =
            tree.add_node(NodeKind::String(string.name), ty, Qualifiers::CONST, string.position);
        tree[node].literal = true;
        node
    }
}
