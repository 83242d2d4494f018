//! Scopes: the invocations that take part in an operation, or that see its effects.

use spirula_grammar::{Capability, Class, MemoryModel, Op, Scope};
use spirula_spirv::TargetEnv;

use crate::check::{Check, INT, Models, Site};
use crate::rules::{self, SCOPE};

const WITH_WORKGROUPS: Models = Models::WORKGROUPS.or(Models::TESS_CONTROL);

/// The value of a scope or of memory semantics, which only kernels may compute.
pub(super) fn constant_word(site: &Site, index: usize) -> Check<Option<u32>> {
    let (cx, operand) = (site.cx, site.value(index)?.require(INT.bits(32))?);
    let value = operand.known_integer();
    if value.is_none() && cx.has(Capability::Shader) {
        operand.require_constant()?;
        if !cx.has(Capability::CooperativeMatrixNV) {
            let message = format!("in a shader, {} cannot be specialized", operand.subject());
            return operand.error(rules::CONSTANT_REQUIRED, message).fail();
        }
    }
    Ok(value.map(|value| value as u32))
}

/// An argument that is a scope, with its value if that is known.
pub fn read(site: &Site, index: usize) -> Check<Option<Scope>> {
    let Some(value) = constant_word(site, index)? else { return Ok(None) };
    site.ensure(
        value <= Scope::ShaderCallKHR.0,
        index,
        SCOPE,
        format_args!("{value} is no scope"),
    )?;
    Ok(Some(Scope(value)))
}

pub fn check_execution(site: &Site, index: usize) -> Check {
    let scope = read_execution(site, index)?;
    check_execution_models(site, scope)
}

pub(super) fn read_execution(site: &Site, index: usize) -> Check<Option<Scope>> {
    let Some(scope) = read(site, index)? else { return Ok(None) };
    let is_non_uniform =
        site.op.class() == Class::NonUniform || site.op == Op::GroupNonUniformRotateKHR;
    if is_non_uniform && site.cx.is_vulkan() && site.cx.env() != TargetEnv::VULKAN_1_0 {
        site.ensure(
            scope == Scope::Subgroup,
            index,
            (SCOPE, "VUID-StandaloneSpirv-None-04642"),
            format_args!("under Vulkan, {} spans a `Subgroup`, not `{scope}`", site.name()),
        )?;
    }
    if is_non_uniform || site.cx.is_vulkan() {
        site.ensure(
            matches!(scope, Scope::Workgroup | Scope::Subgroup),
            index,
            (SCOPE, "VUID-StandaloneSpirv-None-04636"),
            format_args!("the execution scope is `Workgroup` or `Subgroup`, not `{scope}`"),
        )?;
    }
    Ok(Some(scope))
}

pub(super) fn check_execution_models(site: &Site, scope: Option<Scope>) -> Check {
    if scope != Some(Scope::Workgroup) || !site.cx.is_vulkan() {
        return Ok(());
    }
    let vuid = if site.op == Op::ControlBarrier && !site.models().intersects(Models::CALLABLE) {
        "VUID-StandaloneSpirv-OpControlBarrier-04682"
    } else {
        "VUID-StandaloneSpirv-None-04637"
    };
    site.require_models(WITH_WORKGROUPS, "the `Workgroup` execution scope", Some(vuid))
}

pub fn check_memory(site: &Site, index: usize) -> Check {
    let scope = read_memory(site, index)?;
    check_memory_models(site, scope)
}

pub(super) fn read_memory(site: &Site, index: usize) -> Check<Option<Scope>> {
    let cx = site.cx;
    let Some(scope) = read(site, index)? else { return Ok(None) };
    match scope {
        Scope::QueueFamily => {
            site.require_capability(&[Capability::VulkanMemoryModel], "the `QueueFamily` scope")
        }
        Scope::Device if cx.has(Capability::VulkanMemoryModel) => site.require_capability(
            &[Capability::VulkanMemoryModelDeviceScope],
            "under the Vulkan memory model, the `Device` scope",
        ),
        Scope::CrossDevice => site.ensure(
            !cx.is_vulkan(),
            index,
            (SCOPE, "VUID-StandaloneSpirv-None-04638"),
            "Vulkan has no `CrossDevice` scope",
        ),
        Scope::Subgroup if cx.env() == TargetEnv::VULKAN_1_0 => site.ensure(
            [
                Capability::SubgroupBallotKHR,
                Capability::SubgroupVoteKHR,
                Capability::GroupNonUniform,
            ]
            .into_iter()
            .any(|capability| cx.has(capability)),
            index,
            (SCOPE, "VUID-StandaloneSpirv-SubgroupVoteKHR-07951"),
            "under Vulkan 1.0, the `Subgroup` scope needs `SubgroupBallotKHR` or `SubgroupVoteKHR`",
        ),
        _ => Ok(()),
    }?;
    Ok(Some(scope))
}

pub(super) fn check_memory_models(site: &Site, scope: Option<Scope>) -> Check {
    match scope.filter(|_| site.cx.is_vulkan()) {
        Some(Scope::ShaderCallKHR) => {
            let vuid = Some("VUID-StandaloneSpirv-None-04640");
            site.require_models(Models::RAY_TRACING, "the `ShaderCallKHR` scope", vuid)
        }
        Some(Scope::Workgroup) => {
            let vuid = Some("VUID-StandaloneSpirv-None-07321");
            site.require_models(WITH_WORKGROUPS, "the `Workgroup` memory scope", vuid)?;
            if site.cx.features.memory_model != MemoryModel::GLSL450 {
                return Ok(());
            }
            site.require_models(
                WITH_WORKGROUPS.without(Models::TESS_CONTROL),
                "under `GLSL450`, the `Workgroup` memory scope",
                Some("VUID-StandaloneSpirv-ExecutionModel-07320"),
            )
        }
        _ => Ok(()),
    }
}
