//! `[[attributes]]` of loops, selections and functions.

use spirula_glsl_pp::Position;

use super::Checker;
use crate::language::Extension::{self, *};
use crate::language::SpirvVersion;
use crate::rules;
use crate::syntax::Attribute;
use crate::tree::{FunctionId, LoopHints, ModeFlags};

impl Checker<'_> {
    /// Whether attributes ask for an `if` or a `switch` to be flattened, or not to be.
    pub fn selection_attributes(&mut self, attributes: &[Attribute]) -> Option<bool> {
        let mut flatten = None;
        for attribute in attributes {
            let position = attribute.name.position;
            self.require_extension(position, &[EXT_control_flow_attributes], "an attribute");
            match (&self[attribute.name.name], attribute.argument) {
                ("flatten", None) => flatten = Some(true),
                ("branch" | "dont_flatten", None) => flatten = Some(false),
                _ => self.ignore_attribute(attribute, "a selection"),
            }
        }
        flatten
    }

    /// What attributes say about a loop.
    pub fn loop_attributes(&mut self, attributes: &[Attribute]) -> LoopHints {
        const EXTENSIONS: &[Extension] =
            &[EXT_control_flow_attributes, EXT_control_flow_attributes2, QCOM_multiple_wait_queues];
        let mut hints = LoopHints::default();
        for attribute in attributes {
            self.require_extension(attribute.name.position, EXTENSIONS, "an attribute");
            match (&self[attribute.name.name], attribute.argument) {
                ("unroll", None) => hints.unroll = true,
                ("loop" | "dont_unroll", None) => hints.dont_unroll = true,
                ("dependency_infinite", None) => hints.dependency_infinite = true,
                ("dependency_length", Some(_)) => {
                    hints.dependency_length = self.attribute_value(attribute, 1)
                }
                ("min_iterations", Some(_)) => hints.min_iterations = self.count_hint(attribute, 0),
                ("max_iterations", Some(_)) => hints.max_iterations = self.count_hint(attribute, 0),
                ("iteration_multiple", Some(_)) => {
                    hints.iteration_multiple = self.count_hint(attribute, 1)
                }
                ("peel_count", Some(_)) => hints.peel_count = self.count_hint(attribute, 0),
                ("partial_count", Some(_)) => hints.partial_count = self.count_hint(attribute, 0),
                ("multiple_wait_queuesQCOM", None) => hints.multiple_wait_queues = Some(0),
                ("multiple_wait_queuesQCOM", Some(_)) => {
                    hints.multiple_wait_queues = self.attribute_value(attribute, 0);
                }
                _ => self.ignore_attribute(attribute, "a loop"),
            }
        }
        hints
    }

    /// The argument of a hint that SPIR-V has had since 1.4.
    fn count_hint(&mut self, attribute: &Attribute, least: i64) -> Option<u32> {
        if self.dialect.is_spirv() && self.dialect.spirv_version < SpirvVersion(1, 4) {
            let name = self.text(attribute.name.name);
            let text = format!("`{name}` has no effect before SPIR-V 1.4");
            self.warning(rules::ATTRIBUTE, attribute.name.position, &name, text);
        }
        self.attribute_value(attribute, least)
    }

    fn attribute_value(&mut self, attribute: &Attribute, least: i64) -> Option<u32> {
        let Some(value) = attribute.argument.and_then(|argument| self.tree.integer(argument))
        else {
            self.ignore_attribute(attribute, "a loop");
            return None;
        };
        if value < least && least > 0 {
            let name = self.text(attribute.name.name);
            let text = format!("`{name}` must be at least {least}, found {value}");
            self.error(rules::ATTRIBUTE, attribute.name.position, &name, text);
            return None;
        }
        Some(value as u32)
    }

    /// Applies the attributes before and after a prototype.
    pub fn function_attributes(&mut self, function: FunctionId, attributes: &[Attribute]) {
        for attribute in attributes {
            let position = attribute.name.position;
            let extension: &[Extension] = match (&self[attribute.name.name], attribute.argument) {
                ("subgroup_uniform_control_flow", None) => {
                    self.unit.modes.flags |= ModeFlags::SUBGROUP_UNIFORM_CONTROL_FLOW;
                    &[EXT_subgroup_uniform_control_flow]
                }
                ("maximally_reconverges", None) => {
                    self.unit.modes.flags |= ModeFlags::MAXIMALLY_RECONVERGES;
                    &[EXT_maximal_reconvergence]
                }
                (word @ ("inline" | "noinline"), None) => {
                    self.set_inline(position, function, word == "inline");
                    &[EXT_function_control_attributes]
                }
                _ => {
                    self.ignore_attribute(attribute, "a function");
                    &[]
                }
            };
            self.require_extension(position, extension, "this attribute");
        }
    }

    fn set_inline(&mut self, position: Position, function: FunctionId, inline: bool) {
        if self.tree[function].inline.replace(inline) == Some(!inline) {
            let text = "a function cannot be both `inline` and `noinline`";
            self.error(rules::ATTRIBUTE, position, "inline", text);
        }
    }

    fn ignore_attribute(&mut self, attribute: &Attribute, subject: &str) {
        let name = self.text(attribute.name.name);
        let form = if attribute.argument.is_some() { " with this argument" } else { "" };
        let text = format!("`{name}`{form} is no attribute of {subject}, and is ignored");
        self.warning(rules::ATTRIBUTE, attribute.name.position, &name, text);
    }
}
