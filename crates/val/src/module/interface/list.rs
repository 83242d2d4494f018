//! The list of variables in an `OpEntryPoint`.

use spirula_grammar::{Capability, Decoration, Op, StorageClass, Version};
use spirula_spirv::Id;

use super::Stage;
use crate::check::Check;
use crate::module::Variable;
use crate::module::builtins;
use crate::module::entry_points::name;
use crate::rules;

/// Fills in [`Stage::listed`]. `Err` if the list has something that does not belong.
pub fn collect(stage: &mut Stage) -> Check {
    let mut outcome = Ok(());
    for (index, id) in stage.entry.interface(stage.cx.module) {
        stage.cx.has_room()?;
        outcome = outcome.and(add(stage, index, id));
    }
    outcome
}

fn add(stage: &mut Stage, index: usize, id: Id) -> Check {
    let (cx, entry) = (stage.cx, stage.entry);
    let error = |problem: &str| {
        let draft =
            cx.error(rules::INTERFACE_LIST, entry.inst, format!("{} {problem}", cx.name(id)));
        draft.at_arg(index).defined_here(id).fail()
    };
    let Some(variable) = cx.module.position_of(id).and_then(|it| stage.survey.variable(it)) else {
        return match cx.definition(id)?.op() {
            Op::Variable | Op::UntypedVariableKHR => {
                error("is local, but an interface lists global variables")
            }
            op => error(&format!("is an `{op}`, but an interface lists variables")),
        };
    };
    let lists_all = cx.version() >= Version::V1_4;
    if variable.listed_by.replace(stage.number) == stage.number {
        return match variable.data {
            _ if lists_all => error("is listed twice"),
            Some(data) if cx.is_vulkan() => builtins::check_listed_twice(stage, variable, data),
            Some(data) if stage.survey.on(data).members.has(Decoration::BuiltIn) => {
                error("is a block of built-ins, and listed twice")
            }
            _ => Ok(()),
        };
    }
    if !lists_all && !variable.is_input_or_output() {
        let class = variable.class;
        return error(&format!(
            "is in `{class}`, but before SPIR-V 1.4 an interface lists only inputs and outputs"
        ));
    }
    stage.listed.push(variable);
    Ok(())
}

/// Demands that the list have each variable that the entry point uses.
pub fn check_complete(stage: &Stage) {
    let cx = stage.cx;
    let lists_all = cx.version() >= Version::V1_4;
    for &(variable, user) in stage.used.iter().take_while(|_| cx.has_room().is_ok()) {
        let is_missing = variable.listed_by.get() != stage.number
            && (lists_all || variable.is_input_or_output());
        if is_missing && cx.sound(variable.inst).is_ok() {
            let message = format!(
                "{} uses {}, so its interface must list it",
                name(cx, stage.entry),
                variable.name()
            );
            (cx.error(rules::INTERFACE_LIST, stage.entry.inst, message))
                .related(user, "it is used here")
                .related(variable.inst, "it is defined here")
                .emit();
        }
    }
}

/// Checks the kinds of variable of which an entry point can have only one.
pub fn check_singles(stage: &Stage) {
    let cx = stage.cx;
    if stage.listed.len() > 1 {
        check_single_variables(stage);
    }
    if cx.is_vulkan() && cx.version() < Version::V1_4 && !cx.has(Capability::PushConstantBanksNV) {
        let used =
            stage.used.iter().map(|it| it.0).filter(|it| it.class == StorageClass::PushConstant);
        at_most_one(
            stage,
            used,
            "`PushConstant` variable",
            Some("VUID-StandaloneSpirv-OpEntryPoint-06674"),
        );
    }
}

fn check_single_variables(stage: &Stage) {
    let (cx, listed) = (stage.cx, stage.listed.iter().copied());
    let mut seen = [0_u8; 7];
    for variable in listed.clone() {
        let class = variable.class;
        let holds_builtins = |it: &&Variable| {
            it.data.is_some_and(|data| stage.survey.on(data).members.has(Decoration::BuiltIn))
        };
        let (slot, vuid) = match class {
            StorageClass::Input | StorageClass::Output if !holds_builtins(&variable) => continue,
            StorageClass::Input => (0, None),
            StorageClass::Output => (1, None),
            StorageClass::TaskPayloadWorkgroupEXT => (2, None),
            _ if !cx.is_vulkan() => continue,
            StorageClass::PushConstant if !cx.has(Capability::PushConstantBanksNV) => {
                (3, Some("VUID-StandaloneSpirv-OpVariable-06673"))
            }
            StorageClass::IncomingRayPayloadKHR => {
                (4, Some("VUID-StandaloneSpirv-IncomingRayPayloadKHR-04700"))
            }
            StorageClass::HitAttributeKHR => {
                (5, Some("VUID-StandaloneSpirv-HitAttributeKHR-04702"))
            }
            StorageClass::IncomingCallableDataKHR => {
                (6, Some("VUID-StandaloneSpirv-IncomingCallableDataKHR-04706"))
            }
            _ => continue,
        };
        seen[slot] = seen[slot].saturating_add(1);
        if seen[slot] == 2 {
            let is_block = variable.is_input_or_output();
            let alike =
                listed.clone().filter(|it| it.class == class && (!is_block || holds_builtins(it)));
            let what =
                format!("`{class}` {}", if is_block { "block of built-ins" } else { "variable" });
            at_most_one(stage, alike, &what, vuid);
        }
    }
}

fn at_most_one<'v, 'c: 'v>(
    stage: &Stage,
    mut variables: impl Iterator<Item = &'v Variable<'c>>,
    what: &str,
    vuid: Option<&'static str>,
) {
    let (Some(first), Some(second)) = (variables.next(), variables.next()) else { return };
    let message = format!(
        "an entry point can have only one {what}, found {} and {}",
        first.name(),
        second.name()
    );
    let function = stage.cx.module.position_of(stage.entry.id).unwrap_or(stage.entry.inst);
    (stage.cx.error(rules::INTERFACE_LIST, stage.entry.inst, message).vuid(vuid))
        .related(first.inst, "this is the first")
        .related(second.inst, "this is the second")
        .related(function, "this is its function")
        .emit();
}
