//! Barriers.

use spirula_grammar::{Op, Version};

use super::{scope, semantics};
use crate::check::{Check, INT, Models, Pattern, Signature, Site};

const NAMED_BARRIER: Pattern = Pattern::declared_by(Op::TypeNamedBarrier);
static INITIALIZE: Signature = Signature::new(NAMED_BARRIER, &[INT.bits(32).spec()]);

pub fn check(site: &Site) -> Check {
    let execution = match site.op {
        Op::NamedBarrierInitialize => return INITIALIZE.check(site),
        Op::MemoryBarrier => None,
        Op::MemoryNamedBarrier => site.value(0)?.require(NAMED_BARRIER).map(|_| None)?,
        _ => scope::read_execution(site, 0)?,
    };
    let at = usize::from(site.op != Op::MemoryBarrier);
    let memory = scope::read_memory(site, at)?;
    semantics::check(site, at + 1, memory)?;

    if matches!(site.op, Op::ControlBarrierArriveEXT | Op::ControlBarrierWaitEXT) {
        let vuid = Some("VUID-StandaloneSpirv-SplitBarrierEXT-13552");
        site.require_models(Models::COMPUTE.or(Models::KERNEL), site.name(), vuid)?;
    }
    scope::check_execution_models(site, execution)?;
    scope::check_memory_models(site, memory)?;
    if site.op != Op::ControlBarrier || site.cx.version() >= Version::V1_3 {
        return Ok(());
    }
    let models = Models::COMPUTE.or(Models::KERNEL).or(Models::TESS_CONTROL);
    let models = models.or(Models::TASK_NV).or(Models::MESH_NV);
    site.require_models(models, "before SPIR-V 1.3, `OpControlBarrier`", None)
}
