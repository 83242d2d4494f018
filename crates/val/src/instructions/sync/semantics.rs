//! Memory semantics: an ordering, and the memory that it orders.

use spirula_grammar::{Capability, Class, MemoryModel, MemorySemantics as Semantics, Op, Scope};

use super::scope::constant_word;
use crate::check::{Check, Site};
use crate::rules::MEMORY_SEMANTICS;

const ACQUIRES: Semantics = Semantics::Acquire.union(Semantics::AcquireRelease);
const RELEASES: Semantics = Semantics::Release.union(Semantics::AcquireRelease);
const ORDERINGS: Semantics = ACQUIRES.union(RELEASES).union(Semantics::SequentiallyConsistent);
const VULKAN_STORAGE: Semantics = Semantics::UniformMemory
    .union(Semantics::WorkgroupMemory)
    .union(Semantics::ImageMemory)
    .union(Semantics::OutputMemory);

/// A condition that must hold, its VUID, and the message.
type Demand = (bool, &'static str, &'static str);

/// Vulkan's memory model brings Vulkan's rules on semantics to any environment.
fn follows_vulkan(site: &Site) -> bool {
    site.cx.is_vulkan() || site.cx.features.memory_model == MemoryModel::Vulkan
}

fn apply(site: &Site, index: usize, demands: &[Demand]) -> Check {
    demands.iter().try_for_each(|&(holds, vuid, message)| {
        site.ensure(holds, index, (MEMORY_SEMANTICS, vuid), message)
    })
}

/// Checks an argument that is memory semantics, and gives its value if that is known.
pub(super) fn check(site: &Site, index: usize, scope: Option<Scope>) -> Check<Option<Semantics>> {
    let Some(semantics) = constant_word(site, index)?.map(Semantics) else { return Ok(None) };
    for (bit, capability) in [
        (Semantics::UniformMemory, Capability::Shader),
        (Semantics::OutputMemory, Capability::VulkanMemoryModel),
        (Semantics::MakeAvailable, Capability::VulkanMemoryModel),
        (Semantics::MakeVisible, Capability::VulkanMemoryModel),
        (Semantics::Volatile, Capability::VulkanMemoryModel),
    ] {
        if semantics.contains(bit) {
            site.require_capability(&[capability], format_args!("`{bit}` in memory semantics"))?;
        }
    }
    let (op, is_vulkan, has) = (site.op, follows_vulkan(site), |bits| semantics.intersects(bits));
    let is_ordered = has(ORDERINGS);
    let demands = [
        (
            (semantics & ORDERINGS).0.count_ones() <= 1,
            "VUID-StandaloneSpirv-MemorySemantics-10865",
            "memory semantics have at most one ordering",
        ),
        (
            !(is_vulkan && has(Semantics::SequentiallyConsistent)),
            "VUID-StandaloneSpirv-MemorySemantics-10866",
            "Vulkan has no `SequentiallyConsistent` ordering; use `AcquireRelease`",
        ),
        (
            !(matches!(op, Op::AtomicStore | Op::AtomicFlagClear) && has(ACQUIRES)),
            "VUID-StandaloneSpirv-MemorySemantics-10867",
            "a store cannot acquire",
        ),
        (
            !(op == Op::AtomicLoad && has(RELEASES)),
            "VUID-StandaloneSpirv-MemorySemantics-10868",
            "a load cannot release",
        ),
        (
            !is_vulkan || op != Op::MemoryBarrier || is_ordered,
            "VUID-StandaloneSpirv-MemorySemantics-10869",
            "under Vulkan, a memory barrier needs an ordering",
        ),
        (
            !is_vulkan || !is_ordered || has(VULKAN_STORAGE),
            "VUID-StandaloneSpirv-MemorySemantics-10870",
            "under Vulkan, an ordering needs uniform, workgroup, image or output memory to order",
        ),
        (
            !is_vulkan || is_ordered || !has(VULKAN_STORAGE),
            "VUID-StandaloneSpirv-MemorySemantics-10871",
            "under Vulkan, semantics that name a storage class need an ordering",
        ),
        (
            !has(Semantics::MakeAvailable) || has(RELEASES),
            "VUID-StandaloneSpirv-MemorySemantics-10872",
            "`MakeAvailable` needs `Release` or `AcquireRelease`",
        ),
        (
            !has(Semantics::MakeVisible) || has(ACQUIRES),
            "VUID-StandaloneSpirv-MemorySemantics-10873",
            "`MakeVisible` needs `Acquire` or `AcquireRelease`",
        ),
        (
            !has(Semantics::Volatile) || op.class() == Class::Atomic,
            "VUID-StandaloneSpirv-MemorySemantics-13551",
            "only atomics can be `Volatile`, not barriers",
        ),
        (
            op != Op::ControlBarrierArriveEXT || !is_ordered || has(Semantics::Release),
            "VUID-StandaloneSpirv-MemorySemantics-13556",
            "arriving at a barrier can only release",
        ),
        (
            op != Op::ControlBarrierWaitEXT || !is_ordered || has(Semantics::Acquire),
            "VUID-StandaloneSpirv-MemorySemantics-13557",
            "waiting at a barrier can only acquire",
        ),
        (
            !(site.cx.is_vulkan() && is_ordered && scope == Some(Scope::Invocation)),
            "VUID-StandaloneSpirv-None-04641",
            "under Vulkan, the `Invocation` scope has no ordering",
        ),
    ];
    apply(site, index, &demands).map(|()| Some(semantics))
}

/// Checks the semantics of a failed comparison against those of a successful one.
pub(super) fn check_unequal(
    site: &Site,
    index: usize,
    equal: Semantics,
    unequal: Semantics,
) -> Check {
    let is_lax = !follows_vulkan(site);
    let adds = |bits: Semantics| !equal.contains(unequal & bits);
    let is_stronger = adds(Semantics::SequentiallyConsistent)
        || unequal.contains(Semantics::Acquire) && !equal.intersects(ORDERINGS);
    let demands = [
        (
            !unequal.intersects(RELEASES),
            "VUID-StandaloneSpirv-UnequalMemorySemantics-10875",
            "a failed comparison stores nothing, so `Unequal` cannot release",
        ),
        (
            !is_stronger,
            "VUID-StandaloneSpirv-UnequalMemorySemantics-10876",
            "`Unequal` cannot order more strongly than `Equal`",
        ),
        (
            is_lax || !adds(VULKAN_STORAGE),
            "VUID-StandaloneSpirv-UnequalMemorySemantics-10877",
            "`Unequal` cannot name a storage class that `Equal` does not",
        ),
        (
            is_lax || !adds(Semantics::MakeVisible),
            "VUID-StandaloneSpirv-UnequalMemorySemantics-10878",
            "`Unequal` can have `MakeVisible` only if `Equal` has it",
        ),
        (
            equal.contains(Semantics::Volatile) == unequal.contains(Semantics::Volatile),
            "VUID-StandaloneSpirv-UnequalMemorySemantics-10879",
            "`Equal` and `Unequal` are both `Volatile`, or neither is",
        ),
    ];
    apply(site, index, &demands)
}
