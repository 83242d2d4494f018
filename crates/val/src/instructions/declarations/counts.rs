//! How often things may be declared.

use smallvec::SmallVec;
use spirula_grammar::{Extension, Op};
use spirula_spirv::InstId;

use crate::check::Context;
use crate::rules;

pub fn check_types_are_unique(cx: &Context) {
    if cx.has_extension(Extension::SPV_VALIDATOR_ignore_type_decl_unique) {
        return;
    }
    // Sorting puts each type after its first declaration. Most types differ in their key, which spares
    // comparing their words.
    let mut types: SmallVec<[(u64, &[u32], InstId); 32]> = SmallVec::new();
    for ty in cx.types.all().map(|ty| cx.ty(ty)).filter(|ty| !may_repeat(ty.op())) {
        let args = ty.inst().args();
        let key = args
            .iter()
            .fold(u64::from(ty.op().0), |key, &word| key.rotate_left(16) ^ u64::from(word));
        types.push((key << 16 | u64::from(ty.op().0), args, ty.position()));
    }
    types.sort_unstable();
    for same in types.chunk_by(|a, b| a.0 == b.0 && a.1 == b.1) {
        let first = same[0].2;
        for &(.., repeat) in &same[1..] {
            cx.visit(repeat, || {
                let message = format!(
                    "{} declares the same type as {}",
                    cx.name_of(repeat),
                    cx.name_of(first)
                );
                let id = cx.module.inst(first).result().unwrap_or_default();
                cx.error(rules::DUPLICATE_TYPE, repeat, message).defined_here(id).fail()
            });
        }
    }
}

fn may_repeat(op: Op) -> bool {
    matches!(
        op,
        Op::TypeStruct
            | Op::TypeArray
            | Op::TypeRuntimeArray
            | Op::TypeNodePayloadArrayAMDX
            | Op::TypePointer
            | Op::TypeUntypedPointerKHR
    )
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
