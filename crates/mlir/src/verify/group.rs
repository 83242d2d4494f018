//! Group and non-uniform operations.

use spirula_grammar::{GroupOperation, Scope, Version};

use super::Subject;
use crate::dialect::Role;
use crate::findings::{Checked, fail, require};
use crate::ir::{Attribute, ValueId, key};

fn scope(subject: &Subject) -> Scope {
    subject.word(key::EXECUTION_SCOPE).unwrap_or_default()
}

pub fn group_scope(subject: &Subject) -> Checked {
    match scope(subject) {
        Scope::Workgroup | Scope::Subgroup => Ok(()),
        found => fail!(GROUP, "the scope must be `Workgroup` or `Subgroup`, found `{found}`"),
    }
}

pub fn subgroup_scope(subject: &Subject) -> Checked {
    match scope(subject) {
        Scope::Subgroup => Ok(()),
        found => fail!(GROUP, "the scope must be `Subgroup`, found `{found}`"),
    }
}

pub fn broadcast(subject: &Subject) -> Checked {
    group_scope(subject)?;
    match subject.ir.vector_length(subject.operand(1)) {
        Some(length @ 4..) => fail!(GROUP, "a local id has at most 3 components, found {length}"),
        _ => Ok(()),
    }
}

pub fn non_uniform_broadcast(subject: &Subject) -> Checked {
    group_scope(subject)?;
    let is_constant = matches!(
        subject.ir.defining_role(subject.operands[1]),
        Some(Role::Constant | Role::ReferenceOf)
    );
    require!(
        is_constant || target_version(subject) >= Version::V1_5,
        GROUP,
        "the id must be a constant, unless the module's `spirv.target_env` has version 1.5 or later"
    );
    Ok(())
}

/// As in MLIR, this comes from `spirv.target_env`, not from the module's `requires`.
fn target_version(subject: &Subject) -> Version {
    let ir = subject.ir;
    let attributes = subject.around.module.map_or(&[][..], |module| ir.attributes(module));
    let version = attributes.iter().find_map(|&(_, value)| match &ir[value] {
        Attribute::TargetEnvironment(target) => match &ir[target.requirements] {
            Attribute::Requirements(requirements) => Some(requirements.version),
            _ => None,
        },
        _ => None,
    });
    version.unwrap_or(Version::V1_0)
}

fn cluster_size(subject: &Subject, size: Option<&ValueId>) -> Checked {
    match size.map(|&size| subject.ir.constant_integer(size)) {
        Some(None) => fail!(GROUP, "the cluster size must be a `spirv.Constant`"),
        Some(Some(size)) if !(size as u32).is_power_of_two() => {
            fail!(GROUP, "the cluster size must be a power of two, found {size}")
        }
        _ => Ok(()),
    }
}

pub fn clustered_reduction(subject: &Subject) -> Checked {
    group_scope(subject)?;
    let is_clustered = subject.word(key::GROUP_OPERATION) == Some(GroupOperation::ClusteredReduce);
    require!(
        !is_clustered || subject.operands.len() > 1,
        GROUP,
        "`ClusteredReduce` needs a `cluster_size`"
    );
    cluster_size(subject, subject.operands.get(1))
}

pub fn rotate(subject: &Subject) -> Checked {
    group_scope(subject)?;
    cluster_size(subject, subject.operands.get(2))
}
