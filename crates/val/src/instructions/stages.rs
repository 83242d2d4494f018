//! Instructions that belong to particular stages: derivatives, primitives, meshes, interlocks.

use spirula_grammar::{ExecutionMode, ExecutionModel, Extension, Op, Scope, StorageClass};

use crate::check::words::alternatives;
use crate::check::{BOOL, Check, FLOAT, INT, Models, Operand, Signature, Site, Spec, UINT};
use crate::facts::{EntryPoint, ModeNeed};
use crate::instructions::memory::Pointer;
use crate::instructions::sync::scope;
use crate::rules;

const WITH_DERIVATIVES: Models =
    Models::FRAGMENT.or(Models::COMPUTE).or(Models::MESH_EXT).or(Models::TASK_EXT);

static DERIVATIVE: Signature = Signature::new(FLOAT.bits(32).or_vector(), &[Spec::RESULT]);
static HALF_DERIVATIVE: Signature =
    Signature::new(FLOAT.bits(16 | 32).or_vector(), &[Spec::RESULT]);
static STREAM: Signature = Signature::without_result(&[INT.spec().constant()]);
static COUNTS: Signature = Signature::without_result(&[UINT.bits(32).spec(); 3]);

pub fn check_derivative(site: &Site) -> Check {
    let takes_halves = site.cx.has_extension(Extension::SPV_AMD_gpu_shader_half_float);
    if takes_halves { &HALF_DERIVATIVE } else { &DERIVATIVE }.check(site)?;
    if site.cx.has_extension(Extension::SPV_KHR_compute_shader_derivatives) {
        return require_derivatives(site);
    }
    site.require_models(WITH_DERIVATIVES, site.name(), None)?;
    site.advise(|| require_derivatives(site))
}

/// Demands that neighbouring invocations exist to take differences with.
pub fn require_derivatives(site: &Site) -> Check {
    if site.models().without(Models::FRAGMENT).is_empty() {
        return Ok(());
    }
    site.require_models(WITH_DERIVATIVES, site.name(), None)?;
    require_mode(site, ModeNeed::DerivativeGroup)
}

fn require_mode(site: &Site, need: ModeNeed) -> Check {
    if !site.function.is_some_and(|function| site.cx.missing_modes().is_unmet(need, function)) {
        return Ok(());
    }
    let message =
        format!("{} needs the {} execution mode", site.name(), alternatives(need.modes()));
    let draft = site.error(rules::INSTRUCTION_NEEDS_MODE, message);
    site.reached_by(draft, |entry| need.is_unmet_by(entry)).fail()
}

pub fn check_primitive(site: &Site) -> Check {
    STREAM.check(site)?;
    site.require_models(Models::GEOMETRY, site.name(), None)
}

pub fn check_fragment(site: &Site) -> Check {
    if site.op == Op::IsHelperInvocationEXT {
        site.result()?.require(BOOL)?;
    }
    site.require_models(Models::FRAGMENT, site.name(), None)?;
    match site.op {
        Op::BeginInvocationInterlockEXT | Op::EndInvocationInterlockEXT => {
            require_mode(site, ModeNeed::Interlock)
        }
        _ => Ok(()),
    }
}

pub fn check_emit_tasks(site: &Site) -> Check {
    COUNTS.check(site)?;
    if let Some(payload) = site.optional_value(3)? {
        site.defined_by(3, Op::Variable)?;
        Pointer::new(payload)?.require_class(&[StorageClass::TaskPayloadWorkgroupEXT], None)?;
    }
    site.require_models(Models::TASK_EXT, site.name(), None)
}

pub fn check_mesh_outputs(site: &Site) -> Check {
    let cx = site.cx;
    COUNTS.check(site)?;
    site.require_models(Models::MESH_EXT, site.name(), None)?;
    for (index, mode) in
        [(0, ExecutionMode::OutputVertices), (1, ExecutionMode::OutputPrimitivesEXT)]
    {
        let Some((count, function)) = site.value(index)?.known_integer().zip(site.function) else {
            continue;
        };
        let is_exceeded = |entry: &EntryPoint| {
            let limit = entry.mode(mode).map(|inst| cx.module.inst(inst).arg::<u32>(2));
            entry.model == ExecutionModel::MeshEXT
                && limit.is_some_and(|limit| count > limit.into())
        };
        if cx.metered_entry_points().any(is_exceeded)
            && let Some(declaration) =
                cx.entry_point_reaching(function, is_exceeded).and_then(|entry| entry.mode(mode))
        {
            let message = format!("{count} is more than `{mode}` allows");
            let draft = site.error_at(index, rules::INSTRUCTION_NEEDS_MODE, message);
            return site
                .reached_by(draft.related(declaration, "this is the limit"), is_exceeded)
                .fail();
        }
    }
    Ok(())
}

pub fn check_clock(site: &Site) -> Check {
    if let Some(scope) = scope::read(site, 0)? {
        let allowed: &[Scope] = match site.cx.env() {
            env if env.is_vulkan() => &[Scope::Subgroup, Scope::Device],
            env if env.is_opencl() => &[Scope::Subgroup, Scope::Workgroup, Scope::Device],
            _ => &[scope],
        };
        site.ensure(
            allowed.contains(&scope),
            0,
            (rules::SCOPE, "VUID-StandaloneSpirv-OpReadClockKHR-04652"),
            format_args!("this environment has no clock of `{scope}` scope"),
        )?;
    }
    require_two_words(site.result()?)
}

/// Demands 64 bits, in a form that also exists without the `Int64` capability.
pub fn require_two_words(operand: Operand) -> Check {
    let fits = operand.ty.is(UINT.bits(64)) || operand.ty.is(UINT.bits(32).vector_of(2));
    operand
        .require_that(fits, "a 64-bit unsigned integer, or a vector of two 32-bit ones")
        .map(drop)
}
