//! How often things may be declared.

use foldhash::{HashMap, HashMapExt};
use spirula_grammar::{Extension, Op};

use crate::check::Context;
use crate::rules;

pub fn check_types_are_unique(cx: &Context) {
    if cx.has_extension(Extension::SPV_VALIDATOR_ignore_type_decl_unique) {
        return;
    }
    let may_repeat = |op| {
        matches!(
            op,
            Op::TypeStruct
                | Op::TypeArray
                | Op::TypeRuntimeArray
                | Op::TypeNodePayloadArrayAMDX
                | Op::TypePointer
                | Op::TypeUntypedPointerKHR
        )
    };
    let types = cx.types.all().map(|ty| cx.ty(ty)).filter(|ty| !may_repeat(ty.op()));
    let mut seen = HashMap::with_capacity(cx.types.count().min(56));
    for ty in types {
        let inst = ty.inst();
        let first = *seen.entry((inst.op(), inst.args())).or_insert(ty.id());
        if first != ty.id() {
            cx.visit(inst.index(), || {
                let message = format!("{ty} declares the same type as {}", cx.name(first));
                cx.error(rules::DUPLICATE_TYPE, inst.index(), message).defined_here(first).fail()
            });
        }
    }
}

pub fn check_variable_counts(cx: &Context) {
    let limits = &cx.options.limits;
    let report = |extra, place: &str, limit: u32| {
        cx.error(
            rules::LIMIT,
            extra,
            format!("the {place} has more variables than the limit of {limit}"),
        )
        .emit();
    };
    if let Some(&extra) = cx.globals.get(limits.global_variables as usize) {
        report(extra, "module", limits.global_variables);
    }
    let limit = limits.local_variables as usize;
    for function in cx.functions.iter().filter(|it| it.end.index() - it.start.index() > limit) {
        let insts = cx.module.range(function.start, function.end);
        let mut variables =
            insts.filter(|inst| matches!(inst.op(), Op::Variable | Op::UntypedVariableKHR));
        if let Some(extra) = variables.nth(limit) {
            report(extra.index(), "function", limits.local_variables);
        }
    }
}
