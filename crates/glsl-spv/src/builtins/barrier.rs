//! Barriers, and the scopes and semantics that they share with atomics.

use spirula_glsl::builtins::BuiltinFunction::*;
use spirula_glsl::language::Stage;
use spirula_glsl::tree::NodeId;
use spirula_glsl::types::TypeId;
use spirula_grammar::{Capability, MemorySemantics as Semantics, Op, Scope};
use spirula_spirv::Id;

use super::{Call, NO_VALUE};
use crate::generator::Generator;
use crate::mode::Mode;

const BUFFER: u32 = Semantics::UniformMemory.0;
const SHARED: u32 = Semantics::WorkgroupMemory.0;
const IMAGE: u32 = Semantics::ImageMemory.0;
const COUNTER: u32 = Semantics::AtomicCounterMemory.0;
const ALL: u32 = BUFFER | SHARED | IMAGE | COUNTER;
const BOTH_WAYS: u32 = Semantics::AcquireRelease.0;
/// The semantics that only Vulkan's memory model has.
const OF_MEMORY_MODEL: u32 = Semantics::MakeAvailable.0
    | Semantics::MakeVisible.0
    | Semantics::OutputMemory.0
    | Semantics::Volatile.0;

impl Generator<'_> {
    pub(super) fn barrier_call(&mut self, call: Call<'_>) -> Option<Id> {
        let op = match call.function {
            barrier | controlBarrier | subgroupBarrier => Op::ControlBarrier,
            controlBarrierArrive => Op::ControlBarrierArriveEXT,
            controlBarrierWait => Op::ControlBarrierWaitEXT,
            _ => Op::MemoryBarrier,
        };
        let (execution, memory, semantics) = match *call.arguments {
            [execution, memory, storage, flags] => (
                Some(self.given_scope(execution)),
                self.given_scope(memory),
                self.given_semantics(storage, flags, 0),
            ),
            [memory, storage, flags] => {
                (None, self.given_scope(memory), self.given_semantics(storage, flags, 0))
            }
            _ => {
                let (memory, semantics) = self.fixed_barrier(call);
                let execution = if call.function == subgroupBarrier {
                    Scope::Subgroup
                } else {
                    Scope::Workgroup
                };
                (
                    (op != Op::MemoryBarrier).then(|| self.uint(execution.0)),
                    self.uint(memory.0),
                    self.uint(semantics),
                )
            }
        };
        self.module.emit(op, (execution, memory, semantics));
        Some(NO_VALUE)
    }

    /// The memory scope and the semantics of a barrier without arguments.
    fn fixed_barrier(&self, call: Call<'_>) -> (Scope, u32) {
        let (scope, storage) = match call.function {
            barrier if self.unit.dialect.stage != Stage::TessControl => (Scope::Workgroup, SHARED),
            barrier if self.memory_model => (Scope::Workgroup, Semantics::OutputMemory.0),
            barrier => return (Scope::Invocation, 0),
            controlBarrierArrive => return (Scope::Workgroup, SHARED | Semantics::Release.0),
            controlBarrierWait => return (Scope::Workgroup, SHARED | Semantics::Acquire.0),
            groupMemoryBarrier => (Scope::Workgroup, ALL),
            subgroupBarrier | subgroupMemoryBarrier => (Scope::Subgroup, ALL),
            subgroupMemoryBarrierBuffer => (Scope::Subgroup, BUFFER),
            subgroupMemoryBarrierShared => (Scope::Subgroup, SHARED),
            subgroupMemoryBarrierImage => (Scope::Subgroup, IMAGE),
            memoryBarrierShared => (self.widest_scope(), SHARED),
            memoryBarrierImage => (self.widest_scope(), IMAGE),
            memoryBarrierAtomicCounter => (self.widest_scope(), COUNTER),
            memoryBarrierBuffer => (self.widest_scope(), BUFFER),
            _ => (self.widest_scope(), ALL),
        };
        (scope, storage | BOTH_WAYS)
    }

    /// The scope of what GLSL calls coherent.
    pub(super) fn widest_scope(&self) -> Scope {
        if self.memory_model { Scope::QueueFamily } else { Scope::Device }
    }

    /// A scope that the shader states.
    pub(super) fn given_scope(&mut self, node: NodeId) -> Id {
        let Some(scope) = self.tree.integer(node).map(|scope| Scope(scope as u32)) else {
            return self.value(node);
        };
        if scope == Scope::QueueFamily {
            self.module.capability(Capability::VulkanMemoryModel);
        } else if scope == Scope::Device && self.memory_model {
            self.module.capability(Capability::VulkanMemoryModelDeviceScope);
        }
        self.uint(scope.0)
    }

    /// The semantics that the shader states in two arguments, and `more`.
    pub(super) fn given_semantics(&mut self, storage: NodeId, flags: NodeId, more: u32) -> Id {
        let known = [storage, flags].map(|node| self.tree.integer(node));
        let bits = known.iter().flatten().fold(more, |bits, &part| bits | part as u32);
        if bits & OF_MEMORY_MODEL != 0 {
            self.module.capability(Capability::VulkanMemoryModel);
        }
        let mut semantics = self.uint(bits);
        for (node, _) in
            [storage, flags].into_iter().zip(known).filter(|(_, known)| known.is_none())
        {
            let part = self.value(node);
            semantics = self.in_mode(Mode::SPECIALIZING, |this| {
                this.op(Op::BitwiseOr, TypeId::UINT, [semantics, part])
            });
        }
        semantics
    }
}
