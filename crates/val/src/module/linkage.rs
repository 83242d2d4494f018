//! Imports and exports.

use spirula_grammar::{Decoration, LinkageType};
use spirula_spirv::InstId;

use super::Survey;
use crate::check::{Check, Context};
use crate::facts::Function;
use crate::rules;

pub fn check(survey: &Survey) {
    let cx = survey.cx;
    for function in cx.functions.iter() {
        cx.visit(function.start, || check_function(cx, function));
    }
    if !survey.marks.has(Decoration::LinkageAttributes) {
        return;
    }
    for variable in survey.variables.iter().filter(|it| it.initializer().is_some()) {
        let Some((decoration, LinkageType::Import)) = linkage(cx, variable.inst) else { continue };
        cx.visit(variable.inst, || {
            let message =
                format!("{} is imported, so it cannot have an initializer", variable.name());
            cx.error(rules::LINKAGE, variable.inst, message)
                .related(decoration, "it is imported here")
                .fail()
        });
    }
}

/// The decoration that gives a definition its linkage, and that linkage.
fn linkage(cx: &Context, target: InstId) -> Option<(InstId, LinkageType)> {
    let decoration = cx.decoration(target, Decoration::LinkageAttributes)?.inst;
    Some((decoration, LinkageType(*cx.module.inst(decoration).args().last()?)))
}

fn check_function(cx: &Context, function: &Function) -> Check {
    let insts = || cx.module.range(function.start, function.end);
    let has_body = function.has_body;
    let error = |problem: &str| {
        cx.error(
            rules::LINKAGE,
            function.start,
            format!("{} {problem}", cx.name_of(function.start)),
        )
    };
    match linkage(cx, function.start) {
        Some((decoration, _)) if function.is_entry_point => {
            error("is an entry point, so it cannot have `LinkageAttributes`")
                .related(decoration, "it is decorated here")
                .fail()
        }
        Some((decoration, LinkageType::Import)) if has_body => {
            error("has a body, so it cannot be imported")
                .related(decoration, "it is imported here")
                .fail()
        }
        Some((_, LinkageType::Import)) => Ok(()),
        _ if has_body => Ok(()),
        _ => {
            insts().try_for_each(|inst| cx.sound(inst.index()))?;
            error("has no body, so it needs `LinkageAttributes` with `Import`").fail()
        }
    }
}
