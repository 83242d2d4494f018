//! Results that only some instructions may use.

use spirula_grammar::{Capability, Class, Op};
use spirula_spirv::Inst;

use super::Scope;
use super::ids::only_describes;
use crate::check::{Cause, Check, Site};
use crate::facts::Role;
use crate::rules;

pub fn check(site: &Site, scope: &Scope, word: usize, definition: Inst, role: Role) -> Check {
    if only_describes(&site.inst) && role != Role::NonSemantic {
        return Ok(());
    }
    let refuse = |reason: &str| {
        let id = definition.result().unwrap_or_default();
        let message = format!("{} cannot use {}: {reason}", site.name(), site.cx.name(id));
        Err(site.cx.once(Cause::Misplaced(id), || {
            site.error(rules::RESTRICTED_USE, message).at_word(word).defined_here(id).emit()
        }))
    };
    match (role, definition.op()) {
        (Role::NonSemantic, _) if !only_describes(&site.inst) => {
            refuse("only non-semantic instructions may use the result of one")
        }
        (Role::Function, _) if !takes_functions(site.op) => refuse("a function is no value"),
        (Role::Type, Op::TypeFunction) if !takes_function_types(site) => {
            refuse("a function type can only be the type of an `OpFunction`")
        }
        (Role::Restricted, Op::SampledImage) => match (site.op, scope.function) {
            (Op::Phi, _) if site.cx.options.before_hlsl_legalization => Ok(()),
            (Op::Phi | Op::Select, _) => {
                refuse("the result of an `OpSampledImage` cannot be selected")
            }
            (_, Some(_)) if !scope.flow.in_same_block(definition.index(), site.inst.index()) => {
                refuse("the result of an `OpSampledImage` must be used in its own block")
            }
            (op, _) if !takes_sampled_images(site, op) => refuse("it takes no sampled image"),
            _ => Ok(()),
        },
        (Role::Restricted, _) if !moves_or_widens(site) => refuse(
            "without the `Int8`, `Int16` or `Float16` capability, 8- and 16-bit values can only be \
             copied, stored, and converted to another width",
        ),
        _ => Ok(()),
    }
}

fn takes_sampled_images(site: &Site, op: Op) -> bool {
    matches!(op.class(), Class::Image | Class::Unclassified)
        || op == Op::CopyObject
        || op == Op::Store && site.cx.has(Capability::BindlessTextureNV)
}

fn takes_functions(op: Op) -> bool {
    matches!(
        op,
        Op::FunctionCall
            | Op::EntryPoint
            | Op::ConditionalEntryPointINTEL
            | Op::ExecutionMode
            | Op::ExecutionModeId
            | Op::EnqueueKernel
            | Op::GetKernelNDrangeSubGroupCount
            | Op::GetKernelNDrangeMaxSubGroupSize
            | Op::GetKernelWorkGroupSize
            | Op::GetKernelPreferredWorkGroupSizeMultiple
            | Op::GetKernelLocalSizeForSubgroupCount
            | Op::GetKernelMaxNumSubgroups
            | Op::CooperativeMatrixPerElementOpNV
            | Op::CooperativeMatrixReduceNV
            | Op::CooperativeMatrixLoadTensorNV
            | Op::ConstantFunctionPointerINTEL
            | Op::TaskSequenceCreateALTERA
    )
}

fn takes_function_types(site: &Site) -> bool {
    matches!(site.op, Op::Function | Op::AsmINTEL)
        || site.op == Op::TypePointer && site.cx.has(Capability::FunctionPointersINTEL)
}

fn moves_or_widens(site: &Site) -> bool {
    let op = if site.op == Op::SpecConstantOp { Op(site.arg::<u32>(0) as u16) } else { site.op };
    matches!(op, Op::CopyObject | Op::Store | Op::FConvert | Op::UConvert | Op::SConvert)
}
