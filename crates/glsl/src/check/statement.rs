//! Jumps and switches.

use foldhash::HashMap;
use spirula_glsl_pp::Position;

use super::Checker;
use crate::language::{Gate, Stages};
use crate::tree::{Jump, NodeId, StatementId, StatementKind};
use crate::types::{Contents, Flags, TypeId};
use crate::{Audience, rules};

impl Checker<'_> {
    /// A statement that is one keyword.
    pub fn jump(&mut self, position: Position, jump: Jump) -> StatementId {
        let (word, stages) = match jump {
            Jump::Break => ("`break`", Stages::all()),
            Jump::Continue => ("`continue`", Stages::all()),
            Jump::Discard => ("`discard`", Stages::FRAGMENT),
            Jump::Demote => ("`demote`", Stages::FRAGMENT),
            Jump::TerminateInvocation => ("`terminateInvocation`", Stages::FRAGMENT),
            Jump::TerminateRay => ("`terminateRayEXT`", Stages::ANY_HIT),
            Jump::IgnoreIntersection => ("`ignoreIntersectionEXT`", Stages::ANY_HIT),
        };
        self.require(position, &Gate::ALWAYS.in_stages(stages), word);
        let missing = match jump {
            Jump::Break if self.body.loops + self.body.switches == 0 => Some("a loop or a switch"),
            Jump::Continue if self.body.loops == 0 => Some("a loop"),
            _ => None,
        };
        if let Some(construct) = missing {
            self.error(rules::JUMP, position, "", format!("{word} stands outside {construct}"));
        }
        self.tree.add_statement(StatementKind::Jump(jump), position)
    }

    /// `return`, with or without a value.
    pub fn return_statement(&mut self, position: Position, value: Option<NodeId>) -> StatementId {
        let expected = self.function.map_or(TypeId::VOID, |function| self[function].result);
        self.after_entry_return |= self.function == self.unit.entry_point;
        self.body.returns_value |= value.is_some();
        self.body.returns_nothing |= value.is_none();
        self.poisoned |= self.body.has_other_result;
        if self.body.is_refused && value.is_some() {
            let text = "this function could not be declared, so it returns no value";
            self.error(rules::RETURN, position, "return", text).audience = Audience::Glslang;
        }
        let value = match value {
            Some(value) if expected != TypeId::VOID => {
                Some(self.returned_value(position, expected, value))
            }
            None if expected == TypeId::VOID => None,
            Some(_) => {
                self.error(rules::RETURN, position, "return", "a `void` function returns no value");
                None
            }
            None => {
                let text = format!("expected a value of type `{}`", self.tree.spell(expected));
                self.error(rules::RETURN, position, "return", text);
                None
            }
        };
        self.tree.add_statement(StatementKind::Return(value), position)
    }

    fn returned_value(&mut self, position: Position, expected: TypeId, value: NodeId) -> NodeId {
        self.warn_if_unreadable(value);
        if self.tree.types.contains(expected, Contents::ARRAY | Contents::STRUCT) {
            self.require_arithmetic(position, expected, "returning an aggregate of narrow numbers");
        }
        if self.tree.types.sampler(expected).is_some() && !self.is_bindless(expected) {
            self.error(
                rules::RETURN,
                position,
                "return",
                "a sampler or an image cannot be returned",
            );
        }
        let converted = self.implicit_convert(value, expected);
        // A result without a size has been reported, and matches any array without one.
        let is_open = |ty| self.tree.types.open_slot(ty).is_some();
        if converted.is_none() && !(is_open(expected) && is_open(self[value].ty)) {
            self.report_mismatch(position, "return", expected, value);
        }
        let scalars = self[value].ty.numeric_scalar().zip(expected.numeric_scalar());
        let promotes = scalars.is_some_and(|(from, to)| self.can_promote(from, to));
        if promotes && self[value].ty != expected && self.dialect.version < 420 {
            let text = "converting a returned value is portable only from `#version 420` on";
            self.warning(rules::RETURN, position, "return", text);
        }
        let converted = converted.unwrap_or(value);
        if let Some(function) = self.function {
            let result = self[function].result_qualifiers;
            self.propagate_precision(converted, result.precision);
            if result.has(Flags::PRECISE) {
                self.precise_results.push(converted);
            }
        }
        converted
    }

    /// `case value:` or `default:`. It is `direct` if it stands in the body of a switch itself.
    pub fn label(
        &mut self,
        position: Position,
        value: Option<NodeId>,
        direct: bool,
    ) -> Option<StatementId> {
        let word = if value.is_some() { "case" } else { "default" };
        if !direct {
            let text = match self.body.switches {
                0 => format!("`{word}` stands outside a switch"),
                _ => {
                    format!("`{word}` must stand directly in its switch, not in a nested statement")
                }
            };
            self.error(rules::SWITCH, position, word, text);
            return None;
        }
        if let Some(value) = value
            && self.check_integer(value, "case")
            && self.tree.constant(value).is_none()
        {
            self.error(
                rules::NOT_CONSTANT,
                self[value].position,
                "case",
                "a label must be a known constant",
            );
        }
        Some(
            self.tree
                .add_statement(value.map_or(StatementKind::Default, StatementKind::Case), position),
        )
    }

    /// The expression that a switch tests.
    pub fn check_selector(&mut self, position: Position, selector: NodeId) {
        self.require(position, &Gate::since(130, 300), "`switch`");
        self.warn_if_unreadable(selector);
        let ty = self[selector].ty;
        if !ty.is_scalar() || !ty.numeric_scalar().is_some_and(|scalar| scalar.is_integer()) {
            let text = format!("expected an integer to switch on, found `{}`", self.tree.spell(ty));
            let caret = self[selector].position;
            self.poison(rules::TYPE_MISMATCH, position, "switch", text).caret(caret);
        }
    }

    /// A whole switch.
    pub fn switch(
        &mut self,
        position: Position,
        selector: NodeId,
        body: &[StatementId],
        flatten: Option<bool>,
    ) -> StatementId {
        self.poisoned = false;
        let is_label = |checker: &Self, statement: StatementId| {
            matches!(checker[statement].kind, StatementKind::Case(_) | StatementKind::Default)
        };
        let first =
            body.iter().position(|&statement| is_label(self, statement)).unwrap_or(body.len());
        if let Some(&stray) = body[..first].iter().find(|&&statement| self.tree.has_code(statement))
        {
            let text = "expected `case` or `default` before the first statement of a switch";
            self.error(rules::SWITCH, self[stray].position, "switch", text);
        }
        let body = &body[first..];
        let Some(&last) = body.last() else {
            return self.tree.add_statement(StatementKind::Expression(selector), position);
        };
        self.check_labels_differ(body);
        // For glslang, a declaration without an initializer is no statement.
        let counts = |&&it: &&StatementId| !self.mimics_glslang() || self.tree.has_code(it);
        let last = body.iter().rfind(counts).copied().unwrap_or(last);
        if is_label(self, last) {
            let (text, caret) = ("the last label has no statement after it", self[last].position);
            // The versions between these two dropped the rule.
            let lenient = if self.is_es() { 310..=310 } else { 440..=450 };
            if lenient.contains(&self.dialect.version) {
                self.warning(rules::SWITCH, position, "switch", text).caret(caret);
            } else {
                self.relaxable_error(rules::SWITCH, position, "switch", text).caret(caret);
            }
        }
        let body = self.tree.statement_list(body);
        self.tree.add_statement(StatementKind::Switch { selector, body, flatten }, position)
    }

    fn check_labels_differ(&mut self, body: &[StatementId]) {
        let mut seen = HashMap::default();
        for &statement in body {
            let value = match self[statement].kind {
                StatementKind::Default => None,
                StatementKind::Case(label) => match self.tree.integer(label) {
                    Some(value) => Some(value as i32),
                    None => continue,
                },
                _ => continue,
            };
            let position = self[statement].position;
            if let Some(first) = seen.insert(value, position) {
                let label = value.map_or("default".into(), |value| format!("case {value}"));
                self.error(
                    rules::SWITCH,
                    position,
                    "case",
                    format!("the switch already has `{label}`"),
                )
                .related(first, "first used here");
            }
        }
    }
}
