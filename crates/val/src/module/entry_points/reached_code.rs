//! What an execution mode forbids in the code that its entry point reaches.

use spirula_grammar::{Capability, Decoration, ExecutionMode as Mode, FPFastMathMode, Op};

use crate::check::{Context, Models};
use crate::facts::{Applied, EntryPoint, FunctionId};
use crate::module::Survey;
use crate::rules;

/// `FPFastMathDefault` replaces the older ways to say how exact arithmetic is.
pub fn check_fast_math_defaults(survey: &Survey) {
    let cx = survey.cx;
    let has_default = |entry: &EntryPoint| entry.has_mode(Mode::FPFastMathDefault);
    if !cx.has(Capability::FloatControls2) || !cx.entry_points.iter().any(has_default) {
        return;
    }
    let reached = cx.spread(|entry| has_default(entry).into());
    let old_way = |applied: &Applied| match applied.kind {
        Decoration::NoContraction => Some("`NoContraction`"),
        Decoration::FPFastMathMode
            if FPFastMathMode(applied.value).contains(FPFastMathMode::Fast) =>
        {
            Some("the `Fast` flag")
        }
        _ => None,
    };
    for applied in cx.decorations.all().iter().take_while(|_| cx.has_room().is_ok()) {
        let Some(what) = old_way(applied) else { continue };
        let is_reached = |&function: &FunctionId| reached[function] != 0;
        let function = match cx.functions.holding(applied.target) {
            Some(function) => Some((applied.target, function)).filter(|it| is_reached(&it.1)),
            None => cx.users_in_functions(applied.target).into_iter().find(|it| is_reached(&it.1)),
        };
        let Some((user, function)) = function else { continue };
        cx.visit(applied.inst, || {
            let message = format!("an entry point with `FPFastMathDefault` cannot use {what}");
            let entry = cx.entry_point_reaching(function, has_default);
            (cx.error(rules::EXECUTION_MODE, applied.inst, message))
                .related(applied.target, "it decorates this")
                .related(user, "which is used here")
                .related(entry.map_or(applied.inst, |it| it.inst), "which this entry point reaches")
                .fail()
        });
    }
}

/// Tracing a ray or calling a shader may regroup the invocations, which no mode can then prevent.
pub fn check_repacking(cx: &Context) {
    let reconverges = |entry: &EntryPoint| {
        Models::RAY_TRACING.contains(entry.model) && entry.has_mode(Mode::MaximallyReconvergesKHR)
    };
    if !cx.is_vulkan() || !cx.entry_points.iter().any(reconverges) {
        return;
    }
    let reached = cx.spread(|entry| reconverges(entry).into());
    let functions = cx.functions.enumerate().filter(|&(id, _)| reached[id] != 0);
    for inst in functions.flat_map(|(_, function)| cx.module.range(function.start, function.end)) {
        if matches!(
            inst.op(),
            Op::TraceRayKHR
                | Op::TraceRayMotionNV
                | Op::ReportIntersectionKHR
                | Op::ExecuteCallableKHR
        ) {
            let message = format!(
                "`{}` may repack invocations, so its shader cannot be `MaximallyReconvergesKHR`",
                inst.op()
            );
            let draft = cx.error(rules::EXECUTION_MODE, inst.index(), message);
            draft.vuid("VUID-StandaloneSpirv-MaximallyReconvergesKHR-09565").warn();
        }
    }
}
