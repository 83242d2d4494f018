//! Branches, merge instructions and phis, each by itself. `flow` checks the graph that they form.

use spirula_grammar::{Capability, LoopControl, Op, Version};
use spirula_spirv::flow::branch_targets;

use super::compute::logical::check_pointer_choice;
use super::declarations::constants::check_extension_bits;
use crate::check::{BOOL, Check, INT, Models, Same, Site};
use crate::rules;

pub fn check(site: &Site) -> Check {
    match site.op {
        Op::Phi => check_phi(site),
        Op::Branch | Op::SelectionMerge => check_label(site, 0),
        Op::BranchConditional => check_conditional(site),
        Op::Switch => check_switch(site),
        Op::LoopMerge => check_loop_merge(site),
        Op::Kill | Op::TerminateInvocation => {
            site.require_models(Models::FRAGMENT, site.name(), None)
        }
        Op::AbortKHR => {
            let (ty, message) = (site.type_argument(0)?.ty, site.value(1)?);
            message
                .require_that(
                    message.ty.logically_matches(ty)?,
                    format_args!("of the same parts as {ty}"),
                )
                .map(drop)
        }
        _ => Ok(()),
    }
}

/// Demands a label of this function.
#[inline]
fn check_label(site: &Site, index: usize) -> Check {
    let label = site.defined_by(index, Op::Label)?.index();
    if site.function.is_some_and(|function| site.cx.functions[function].holds(label)) {
        return Ok(());
    }
    let message = format!("{} is no block of this function", site.cx.name_of(label));
    site.error_at(index, rules::BRANCH_TARGET, message).fail()
}

fn check_phi(site: &Site) -> Check {
    let (cx, result) = (site.cx, site.result()?);
    result.require_that(result.ty.op() != Op::TypeVoid, "the type of a value")?;
    check_pointer_choice(site, result)?;
    if !cx.has(Capability::BindlessTextureNV) && !cx.options.before_hlsl_legalization {
        let is_handle =
            matches!(result.ty.op(), Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage);
        result.require_that(!is_handle, "no image or sampler")?;
    }
    (0..site.args().len()).step_by(2).try_for_each(|index| {
        site.value(index)?.require_like(result, Same::TYPE)?;
        check_label(site, index + 1)
    })
}

fn check_conditional(site: &Site) -> Check {
    site.value(0)?.require(BOOL)?;
    check_label(site, 1)?;
    check_label(site, 2)?;
    if let count @ (1 | 3..) = site.args().len() - 3 {
        return site
            .error_at(
                3,
                rules::OPERAND_COUNT,
                format!("expected 2 branch weights or none, found {count}"),
            )
            .fail();
    }
    if site.cx.version() >= Version::V1_6 && site.id(1) == site.id(2) {
        return site
            .error_at(2, rules::BRANCH_TARGET, "from SPIR-V 1.6 on, the two labels must differ")
            .fail();
    }
    Ok(())
}

fn check_switch(site: &Site) -> Check {
    let selector = site.value(0)?.require(INT)?;
    let mut cases = 0;
    for (index, _) in branch_targets(&site.inst) {
        check_label(site, index)?;
        if index > 1 {
            check_extension_bits(site, index - 1, selector.ty)?;
            cases += 1;
        }
    }
    let limit = site.cx.options.limits.switch_branches;
    if cases > limit {
        return site
            .error(
                rules::LIMIT,
                format!("the switch has {cases} cases, more than the limit of {limit}"),
            )
            .fail();
    }
    Ok(())
}

fn check_loop_merge(site: &Site) -> Check {
    check_label(site, 0)?;
    check_label(site, 1)?;
    if site.id(0) == site.id(1) {
        return site
            .error_at(
                1,
                rules::BRANCH_TARGET,
                "the merge block and the continue target must differ",
            )
            .fail();
    }
    let (merge, own) = (site.definition(0)?.index(), site.inst.index());
    if merge < own
        && site
            .cx
            .module
            .range(merge, own)
            .rev()
            .find(|it| it.op() == Op::Label)
            .is_some_and(|it| it.index() == merge)
    {
        return site
            .error_at(0, rules::BRANCH_TARGET, "a loop header cannot be its own merge block")
            .fail();
    }
    let control = site.arg::<LoopControl>(2);
    for hint in [LoopControl::Unroll, LoopControl::PeelCount, LoopControl::PartialCount] {
        if control.contains(hint | LoopControl::DontUnroll) {
            return site
                .error_at(2, rules::OPERAND_VALUE, format!("`{hint}` contradicts `DontUnroll`"))
                .fail();
        }
    }
    let earlier = control
        & (LoopControl::DependencyLength | LoopControl::MinIterations | LoopControl::MaxIterations);
    let multiple = 3 + earlier.0.count_ones() as usize;
    if control.contains(LoopControl::IterationMultiple) && site.arg::<u32>(multiple) == 0 {
        return site
            .error_at(multiple, rules::OPERAND_VALUE, "`IterationMultiple` must be at least 1")
            .fail();
    }
    Ok(())
}
