//! Built-ins under Vulkan: each at its declaration, and from each entry point that uses it.

mod companions;
mod declarations;
mod row;
mod table;
mod uses;

pub use companions::{check_blocks, check_listed_twice};
pub use declarations::check_declarations;
use row::Row;
use spirula_base::Rule;
use spirula_grammar::{BuiltIn, Decoration};
use spirula_spirv::InstId;

use super::interface::Stage;
use crate::check::{Draft, Type};
use crate::facts::Applied;
use crate::module::{Survey, Variable};
use crate::vuids;

/// A `BuiltIn` decoration under check.
struct Builtin<'s, 'c> {
    survey: &'s Survey<'c>,
    applied: &'c Applied,
    which: BuiltIn,
    row: Row,
    /// The type of the member or of the constant, or what the variable holds.
    ty: Option<Type<'c>>,
}

impl<'s, 'c> Builtin<'s, 'c> {
    /// `owner` is the type of the target, or the struct whose member it is.
    #[inline]
    fn new(survey: &'s Survey<'c>, applied: &'c Applied, owner: Option<Type<'c>>) -> Option<Self> {
        let which = BuiltIn(applied.value);
        let ty = applied.member.map_or(owner, |member| owner?.member(member));
        Some(Self { survey, applied, which, row: table::row_of(which)?, ty })
    }

    /// Begins a finding at an instruction, which points to the decoration and to its target.
    #[cold]
    fn error(&self, rule: &'static Rule, inst: InstId, vuid: u16, message: String) -> Draft<'c> {
        (self
            .survey
            .cx
            .error(rule, inst, message)
            .vuid(vuids::numbered(vuid).map(|entry| entry.vuid)))
        .related(self.applied.target, "the built-in is declared here")
        .related(self.applied.inst, "it is decorated here")
    }

    /// The word that marks a member in its struct.
    fn word(&self) -> usize {
        self.applied.member.map_or(1, |member| 2 + member as usize)
    }
}

/// The `BuiltIn` decorations of a variable or of the members of its block, each with the type that
/// [`Builtin::new`] takes.
fn builtins_of<'c>(
    survey: &Survey<'c>,
    variable: &Variable<'c>,
) -> impl Iterator<Item = (&'c Applied, Option<Type<'c>>)> + use<'c> {
    let (decorations, owner) = match variable.data.map(Type::without_arrays) {
        Some(block) if !variable.has(Decoration::BuiltIn) => {
            (survey.on(block).members, Some(block))
        }
        _ => (variable.decorations, variable.data),
    };
    let list = if decorations.has(Decoration::BuiltIn) { decorations.list } else { &[] };
    list.iter().filter(|it| it.kind == Decoration::BuiltIn).map(move |it| (it, owner))
}

/// Checks the built-ins of one entry point.
pub fn check_stage(stage: &Stage) {
    companions::check(stage);
    for &(variable, user) in &stage.used {
        if stage.cx.sound(variable.inst).and(stage.cx.has_room()).is_err() {
            continue;
        }
        for (applied, owner) in builtins_of(stage.survey, variable) {
            let Some(builtin) = Builtin::new(stage.survey, applied, owner) else { continue };
            // One error is enough for a block that is in the wrong stage altogether.
            stage.cx.visit(variable.inst, || {
                stage.cx.sound(applied.inst).and(stage.cx.sound(applied.target))?;
                uses::Use { stage, builtin: &builtin, variable, user }.check()
            });
        }
    }
}

/// The number of each VUID in the table of built-ins, with the rule that reports it.
#[cfg(test)]
pub fn builtin_vuids() -> Vec<(u16, &'static Rule)> {
    use crate::rules::{
        BUILTIN_DECLARATION, BUILTIN_EXECUTION_MODEL, BUILTIN_STORAGE_CLASS, BUILTIN_TYPE,
    };

    let mut all = Vec::new();
    let builtins = spirula_grammar::OperandKind::BuiltIn.enumerants().iter();
    for row in builtins.filter_map(|it| table::row_of(BuiltIn(it.value))) {
        all.extend([(row.models.1, BUILTIN_EXECUTION_MODEL), (row.form.1, BUILTIN_TYPE)]);
        all.extend(
            [row.class.1, row.output_in.1, row.input_in.1].map(|it| (it, BUILTIN_STORAGE_CLASS)),
        );
        all.extend(row.length.map(|it| (it, BUILTIN_TYPE)));
        all.extend(row.mode.map(|it| it.1).or(row.per_view).map(|it| (it, BUILTIN_DECLARATION)));
        if let Some(vuids) = row.per_primitive {
            all.push((vuids.decoration, BUILTIN_DECLARATION));
            all.extend([vuids.form, vuids.length, vuids.length + 1].map(|it| (it, BUILTIN_TYPE)));
        }
    }
    all.retain(|it| it.0 != 0);
    all
}
