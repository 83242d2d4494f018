//! Entry points: their functions, their modes and their call graphs.

mod calls;
mod mode_operands;
mod modes;
mod reached_code;
mod storage_classes;
mod workgroup;

use foldhash::HashMap;
pub use mode_operands::check_mode_operands;
use spirula_grammar::{Capability, ExecutionModel, Op};

use super::Survey;
use crate::check::{Check, Context, Models, Site};
use crate::facts::{EntryPoint, FunctionId};
use crate::rules;

pub fn check_signature(site: &Site) -> Check {
    // The signature is worth checking even if the function has an error of its own.
    let function = site.cx.module.definition(site.id(1)).filter(|it| it.op() == Op::Function);
    let function = function.map_or_else(|| site.defined_by(1, Op::Function), Ok)?;
    let Some(signature) = site.cx.as_type(function.id(1))?.filter(|it| it.op() == Op::TypeFunction)
    else {
        return Ok(());
    };
    let error = |message: String| {
        (site.error_at(1, rules::ENTRY_POINT, message).defined_here(site.id(1)))
            .vuid("VUID-StandaloneSpirv-None-04633")
            .fail()
    };
    let model: ExecutionModel = site.arg(0);
    if model != ExecutionModel::Kernel && signature.members().len() > 0 {
        return error(format!("only kernels have parameters, not `{model}` entry points"));
    }
    match site
        .cx
        .as_type(function.result_type().unwrap_or_default())?
        .filter(|ty| ty.op() != Op::TypeVoid)
    {
        Some(ty) => error(format!("an entry point must return `void`, found {ty}")),
        None => Ok(()),
    }
}

/// Returns the functions that entry points reach, each after those that it calls.
pub fn check(survey: &Survey) -> Vec<FunctionId> {
    let cx = survey.cx;
    let models = cx.entry_points.iter().fold(Models::NONE, |all, it| all.or(Models::of(it.model)));
    check_presence(cx);
    if cx.entry_points.len() > 1 {
        check_names(cx);
        check_mesh_flavours(cx);
    }
    let builtin_size = workgroup::check_builtin(survey);
    for entry in cx.entry_points.iter().filter(|it| cx.sound(it.inst).and(cx.has_room()).is_ok()) {
        modes::check(cx, entry);
        workgroup::check(cx, entry, builtin_size);
    }
    reached_code::check_fast_math_defaults(survey);
    reached_code::check_repacking(cx);
    storage_classes::check(survey, models);
    calls::check(cx)
}

fn check_presence(cx: &Context) {
    let is_library = cx.has(Capability::Linkage) || cx.has(Capability::GraphARM);
    // An earlier error may be what hides the entry point.
    if cx.entry_points.is_empty() && !is_library && cx.findings.so_far().is_ok() {
        let message =
            "the module has no `OpEntryPoint`, and no `Linkage` capability to be a library";
        cx.module_error(rules::ENTRY_POINT, message).emit();
    }
}

fn check_names(cx: &Context) {
    let mut seen = HashMap::default();
    for entry in &cx.entry_points {
        let inst = cx.module.inst(entry.inst);
        if inst.op() != Op::EntryPoint {
            continue;
        }
        let first = *seen.entry((entry.model, inst.string(entry.name))).or_insert(entry.inst);
        if first != entry.inst && cx.sound(entry.inst).is_ok() {
            let message =
                format!("there are two `{}` entry points named {}", entry.model, name(cx, entry));
            (cx.error(rules::ENTRY_POINT, entry.inst, message).at_arg(entry.name))
                .related(first, "this is the first")
                .emit();
        }
    }
}

fn check_mesh_flavours(cx: &Context) {
    let first_of = |models: Models| cx.entry_points.iter().find(|it| models.contains(it.model));
    let portable = first_of(Models::TASK_EXT.or(Models::MESH_EXT));
    if let Some((portable, vendor)) = portable.zip(first_of(Models::TASK_NV.or(Models::MESH_NV))) {
        let message = format!(
            "a module cannot have both `{}` and `{}` entry points",
            portable.model, vendor.model
        );
        (cx.error(rules::ENTRY_POINT, vendor.inst, message))
            .vuid("VUID-StandaloneSpirv-MeshEXT-07102")
            .related(portable.inst, "this is the other")
            .emit();
    }
}

/// The name of an entry point, in quotes.
#[cold]
pub fn name(cx: &Context, entry: &EntryPoint) -> String {
    format!("{:?}", cx.module.inst(entry.inst).string(entry.name))
}
