//! Links units into stages, and stages into a program.
//!
//! [`link`] checks, settles array sizes and drops uncalled functions, but leaves each unit its own
//! variables and types, as the tree dump shows them. Before code is generated,
//! [`Program::unify`] makes the units of a stage share them, and [`map_resources`] assigns what
//! the shaders have left open.

mod calls;
mod gathered;
mod interface;
mod mapping;
mod matching;
mod merge;
mod rewrite;
mod sizes;
mod stage_checks;
mod unify;
mod walk;

use spirula_base::{Rule, Severity};
use spirula_glsl_pp::Position;

pub use interface::remove_unread_outputs;
pub use mapping::{Mapping, ResourceKind, Shift, map_resources};
pub use rewrite::{combine_textures, use_hlsl_offsets};
pub(crate) use walk::visit_nodes;

use crate::language::Stage;
use crate::tree::Tree;
use crate::{Message, Unit, rules};

/// How to link.
#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    /// Whether to keep the functions that nothing calls.
    pub keep_uncalled: bool,
    /// Whether the units may be only a part of their stage, with its entry point, some function
    /// bodies and its layout elsewhere.
    pub partial: bool,
    /// Whether each input that a stage reads must be an output of the stage before.
    pub validate_io: bool,
}

/// Linked stages.
#[derive(Debug, Default)]
pub struct Program {
    /// The stages, in the order of [`Stage`]. Each has its units' messages, and then its own.
    pub stages: Vec<Unit>,
    /// The messages that are about no single stage.
    pub messages: Vec<Message>,
    duplicates: unify::Duplicates,
}

impl Program {
    /// Whether any message refuses it.
    pub fn has_errors(&self) -> bool {
        self.messages.iter().any(Message::is_error) || self.stages.iter().any(Unit::has_errors)
    }

    /// Makes the units of each stage use one variable, function and type where each had its own.
    pub fn unify(&mut self, tree: &mut Tree) {
        std::mem::take(&mut self.duplicates).apply(tree, &mut self.stages);
    }
}

/// Links a stage that has only one unit. The result is ready for code generation.
pub fn link_unit(tree: &mut Tree, mut unit: Unit, options: Options) -> Unit {
    stage_checks::check(tree, &mut unit, options);
    sizes::settle(tree, std::slice::from_ref(&unit));
    unit
}

/// Links units of any stages.
pub fn link(tree: &mut Tree, mut units: Vec<Unit>, options: Options) -> Program {
    let mut program = Program::default();
    units.sort_by_key(|unit| unit.dialect.stage);
    gathered::merge(tree, &mut units);
    for stage in Stage::ALL {
        let group: Vec<Unit> = units.extract_if(.., |unit| unit.dialect.stage == stage).collect();
        if group.len() > 1 && group.iter().any(|unit| unit.dialect.is_es()) {
            let text =
                format!("the {} stage has several units, which ESSL does not allow", stage.name());
            program.messages.push(Message::new(
                Severity::Error,
                rules::LINK_MISMATCH,
                Position::NONE,
                "",
                text,
            ));
        } else if let Some(mut unit) = merge::units(tree, group, &mut program.duplicates) {
            stage_checks::check(tree, &mut unit, options);
            program.stages.push(unit);
        }
    }
    if !program.has_errors() {
        interface::check(tree, &program.stages, options, &mut program.messages);
    }
    sizes::settle(tree, &program.stages);
    program
}

/// Collects the messages about one stage.
struct Report<'a> {
    stage: Stage,
    messages: &'a mut Vec<Message>,
}

impl Report<'_> {
    /// glslang's log gives a linker's message no place, but a diagnostic points at `caret`.
    fn add(
        &mut self,
        severity: Severity,
        rule: &'static Rule,
        caret: Position,
        text: impl Into<String>,
    ) -> &mut Message {
        let token = format!("Linking {} stage", self.stage.name());
        self.messages
            .push_mut(Message::new(severity, rule, Position::NONE, token, text))
            .caret(caret)
    }

    fn error(
        &mut self,
        rule: &'static Rule,
        caret: Position,
        text: impl Into<String>,
    ) -> &mut Message {
        self.add(Severity::Error, rule, caret, text)
    }
}
