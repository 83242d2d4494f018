//! Annotation instructions, and what each decoration demands.

mod annotations;
mod blocks;
mod conflicts;
mod meaning;
mod targets;

pub use annotations::check_annotation;
pub use annotations::check_fast_math_flags;
use spirula_base::Rule;
use spirula_grammar::Op;
use spirula_spirv::Inst;

use super::Survey;
use crate::check::{Context, Draft, Type};
use crate::facts::Applied;

pub fn check(survey: &Survey) {
    let cx = survey.cx;
    for on_one in cx.decorations.all().chunk_by(|a, b| (a.target, a.member) == (b.target, b.member))
    {
        let target = cx.module.inst(on_one[0].target);
        let lacks_type = target.result_type().is_some() && cx.entities[target.index()].ty.is_none();
        if target.is_damaged() || lacks_type {
            continue;
        }
        for applied in on_one.iter().filter(|_| target.op() != Op::DecorationGroup) {
            let subject = Subject { survey, cx, applied, target };
            // What kind of thing the target is can be told even if it is poisoned.
            cx.visit(applied.inst, || {
                targets::check(&subject)?;
                cx.sound(applied.target).map_or(Ok(()), |()| meaning::check(&subject))
            });
        }
        if on_one.len() > 1 {
            conflicts::check(survey, on_one);
        }
    }
    blocks::check(survey);
}

/// A decoration under check, with its target.
struct Subject<'s, 'c> {
    survey: &'s Survey<'c>,
    cx: &'c Context<'c>,
    applied: &'c Applied,
    target: Inst<'c>,
}

impl<'c> Subject<'_, 'c> {
    /// The type of the target, if that is a value.
    fn value_type(&self) -> Option<Type<'c>> {
        self.target
            .result_type()
            .and(self.cx.entities[self.applied.target].ty)
            .map(|ty| self.cx.ty(ty))
    }

    /// The target, if that is a type.
    fn declared_type(&self) -> Option<Type<'c>> {
        let ty = self.cx.entities[self.applied.target].ty;
        ty.filter(|_| self.target.result_type().is_none()).map(|ty| self.cx.ty(ty))
    }

    /// The type of the decorated member, or what the decorated pointer points to.
    fn data_type(&self) -> Option<Type<'c>> {
        match (self.applied.member, self.target.op()) {
            (Some(member), _) => self.declared_type()?.member(member),
            (_, Op::UntypedVariableKHR) => self.cx.held_by(self.target),
            _ => self.value_type().map(|ty| ty.pointee().unwrap_or(ty)),
        }
    }

    /// Begins a finding at the decoration, which points to its target.
    #[cold]
    fn error(&self, rule: &'static Rule, message: impl Into<String>) -> Draft<'c> {
        let draft = self.cx.error(rule, self.applied.inst, message);
        draft.defined_here(self.target.result().unwrap_or_default())
    }

    #[cold]
    fn name(&self) -> String {
        self.survey.target_name(self.applied)
    }
}

/// Whether a decoration reached its target through a group. spirv-val checks little of those.
fn came_through_group(cx: &Context, applied: &Applied) -> bool {
    cx.module.position_of(cx.module.inst(applied.inst).id(0)) != Some(applied.target)
}
