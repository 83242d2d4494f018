//! Assignment, and which values can be copied.

use spirula_glsl_pp::Position;

use super::Checker;
use super::operator::{INTEGER_OPERATORS, needs_integers};
use crate::language::{Extension, Gate};
use crate::rules;
use crate::tree::{BinaryOperator, NodeId, NodeKind};
use crate::types::{Contents, Qualifiers, Type, TypeId};

impl Checker<'_> {
    /// `target = value`, or `target operator= value`.
    pub fn assign(
        &mut self,
        position: Position,
        operator: Option<BinaryOperator>,
        target: NodeId,
        value: NodeId,
    ) -> NodeId {
        let symbol = || format!("{}=", operator.map_or("", BinaryOperator::symbol));
        if operator.is_some_and(needs_integers) && !self.dialect.at_least(130, 300) {
            self.require(position, &INTEGER_OPERATORS, &format!("`{}`", symbol()));
        }
        let ty = self[target].ty;
        if !ty.is_numeric() {
            self.check_whole_value(position, "=", ty);
            if self.tree.types.contains(ty, Contents::ARRAY | Contents::STRUCT) {
                self.require_arithmetic(position, ty, "copying an aggregate of narrow numbers");
            }
        }
        self.check_writable(position, "assign", target);
        if operator.is_some() {
            self.warn_if_unreadable(target);
        }
        self.check_readable(position, "assign", value);
        if let Some(result) = self.try_assign(position, operator, target, value) {
            return result;
        }
        if operator.is_none() {
            self.report_mismatch(position, "assign", ty, value);
        } else {
            let (first, second) = (self.tree.spell(ty), self.tree.spell(self[value].ty));
            let text = format!("`{}` does not apply to `{first}` and `{second}`", symbol());
            self.report_operands(position, "assign", text, &[target, value]);
        }
        target
    }

    pub(super) fn try_assign(
        &mut self,
        position: Position,
        operator: Option<BinaryOperator>,
        target: NodeId,
        value: NodeId,
    ) -> Option<NodeId> {
        let ty = self[target].ty;
        let value = match operator {
            None if self.is_assignable_type(ty) => self.implicit_convert(value, ty)?,
            None => return None,
            Some(operator) if matches!(self.tree.types[ty], Type::Reference(_)) => {
                return self.step_reference(position, operator, target, value);
            }
            Some(operator) => {
                let scalar = self.tree.types.scalar(ty)?;
                let value = if operator.is_shift() { value } else { self.promote(value, scalar)? };
                self.binary_type(operator, ty, self[value].ty).filter(|&result| result == ty)?;
                value
            }
        };
        let precision = self.unify_precision(ty, &[target, value]);
        let qualifiers = Qualifiers::TEMPORARY.with_precision(precision);
        Some(self.tree.add_node(
            NodeKind::Assign(operator, target, value),
            ty,
            qualifiers,
            position,
        ))
    }

    fn is_assignable_type(&self, ty: TypeId) -> bool {
        let types = &self.tree.types;
        ty.is_numeric()
            || !types.is_block(ty)
                && ty != TypeId::VOID
                && (!types.is_opaque(ty) || self.is_bindless(ty))
    }

    /// Whether `ty` is a sampler or an image that behaves as a value.
    pub(super) fn is_bindless(&self, ty: TypeId) -> bool {
        self.is_on(Extension::ARB_bindless_texture)
            && self.tree.types.contents(ty) & Contents::OPAQUE == Contents::SAMPLER
    }

    /// The rules for copying or comparing a value as a whole.
    pub(super) fn check_whole_value(&mut self, position: Position, symbol: &str, ty: TypeId) {
        if ty.is_numeric() {
            return;
        }
        self.check_array_value(position, ty, "an array as a value");
        let contents = self.tree.types.contents(ty);
        let holds = if contents.intersects(Contents::SAMPLER) && !self.is_bindless(ty) {
            "a sampler or an image"
        } else if self.is_fixed_in_place(ty) {
            "an array sized by a specialization constant"
        } else {
            return;
        };
        let text = format!("`{symbol}` does not apply to a value that is or holds {holds}");
        self.poison(rules::OPERAND_TYPE, position, symbol, text);
    }

    /// Whether `ty` holds an array of a specialized size, and so cannot be copied or compared.
    pub(super) fn is_fixed_in_place(&self, ty: TypeId) -> bool {
        self.tree.types.contains(ty, Contents::SPECIALIZED_SIZE)
            && !self.is_on(Extension::EXT_spec_constant_composites)
    }

    /// Arrays became values, which can be copied and returned, in GLSL 1.20 and ESSL 3.00.
    pub fn check_array_value(&mut self, position: Position, ty: TypeId, feature: &str) {
        const GATE: Gate =
            Gate::since(120, 300).or_desktop(110, &[Extension::ThreeDL_array_objects]);
        if self.tree.types.contains(ty, Contents::ARRAY) {
            self.require(position, &GATE, feature);
        }
    }

    /// Reports that `found` does not convert to `expected`.
    pub(super) fn report_mismatch(
        &mut self,
        position: Position,
        token: &str,
        expected: TypeId,
        found: NodeId,
    ) {
        let (ty, caret) = (self[found].ty, self[found].position);
        let (wanted, actual) = (self.tree.spell(expected), self.tree.spell(ty));
        let types = &self.tree.types;
        let constructs = expected.is_numeric()
            && ty.is_numeric()
            && types.components(expected) <= types.components(ty);
        let text = if expected == ty {
            format!("a value of type `{wanted}` cannot be copied")
        } else if wanted == actual {
            format!("expected `{wanted}`, found another type that is spelled the same")
        } else {
            format!("expected `{wanted}`, found `{actual}`")
        };
        let message = self.poison(rules::TYPE_MISMATCH, position, token, text).caret(caret);
        if expected != ty && wanted == actual && wanted.contains("specialized") {
            message.note("specialized sizes agree only if their expressions are the same");
        }
        if constructs {
            message.note(format!("a constructor converts it: `{wanted}(...)`"));
        }
    }
}
