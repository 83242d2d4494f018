//! The rules for atomic functions and barriers.

use super::Call;
use crate::builtins::BuiltinFunction::{self, *};
use crate::check::Checker;
use crate::language::Extension::*;
use crate::language::Stage;
use crate::rules;
use crate::tree::NodeId;
use crate::types::{Contents, Scalar, Storage, Type};

const ACQUIRE: i64 = 0x2;
const RELEASE: i64 = 0x4;
const ACQUIRE_RELEASE: i64 = 0x8;
const ORDER: i64 = ACQUIRE | RELEASE | ACQUIRE_RELEASE;
const MAKE_AVAILABLE: i64 = 0x2000;
const MAKE_VISIBLE: i64 = 0x4000;
const VOLATILE: i64 = 0x8000;
const STORAGE_CLASSES: i64 = 0x40 | 0x100 | 0x800 | 0x1000;

/// The two arguments that order memory.
#[derive(Clone, Copy)]
struct Semantics {
    storage: i64,
    flags: i64,
}

impl Checker<'_> {
    pub(super) fn check_atomic_call(&mut self, call: Call<'_>) {
        let target = call.arguments[0];
        if call.function.name().starts_with("atomicCounter") {
            return;
        }
        if self.tree.types.contains(self[target].ty, Contents::SAMPLER) {
            self.check_atomic_format(call);
        } else if !self.is_shared_memory(target) {
            self.refuse_argument(call, 0, "must lie in a buffer or in shared memory");
        }
        // Only the scope and the semantics are marked as constant.
        if self[call.overload]
            .parameters
            .last()
            .is_some_and(|last| last.qualifiers.storage == Storage::ReadOnly)
        {
            let feature = format!("`{}` with a scope", call.function.name());
            self.require_extension(call.position, &[KHR_memory_scope_semantics], &feature);
            self.check_semantics(call);
        }
    }

    /// Whether `node` names memory that other invocations see.
    pub(super) fn is_shared_memory(&self, node: NodeId) -> bool {
        let is_reference =
            |node: NodeId| matches!(self.tree.types[self[node].ty], Type::Reference(_));
        let root = self.tree.access_path(node).last().unwrap_or(node);
        self.tree.access_path(node).skip(1).any(is_reference)
            || matches!(
                self[root].qualifiers.storage,
                Storage::Buffer
                    | Storage::Shared
                    | Storage::TaskPayloadShared
                    | Storage::ResourceHeap
                    | Storage::Spirv
            )
    }

    fn check_atomic_format(&mut self, call: Call<'_>) {
        let image = call.arguments[0];
        let Some(sampler) = self.tree.types.sampler(self[image].ty) else { return };
        let types = &self.tree.types;
        let format = self
            .tree
            .access_path(image)
            .find_map(|node| types[self[node].qualifiers.layout].format);
        let wanted = match (sampler.scalar, self[call.overload].result.vector_length()) {
            (Scalar::Int, _) => "r32i",
            (Scalar::Uint, _) => "r32ui",
            (Scalar::Int64, _) => "r64i",
            (Scalar::Uint64, _) => "r64ui",
            (_, Some(2)) => "rg16f",
            (_, Some(4)) => "rgba16f",
            _ if self.is_es() => "r32f",
            _ => return,
        };
        if format.is_none_or(|format| format.name() != wanted) {
            self.refuse_argument(call, 0, &format!("must be an image with the format `{wanted}`"));
        }
    }

    pub(super) fn check_barrier_call(&mut self, call: Call<'_>) {
        if call.function == barrier && self.stage() == Stage::TessControl {
            self.check_runs_once(call);
        } else if !call.arguments.is_empty() {
            self.check_semantics(call);
        }
    }

    fn check_semantics(&mut self, call: Call<'_>) {
        let pair = |from_end: usize| {
            let &[storage, flags] =
                call.arguments[call.arguments.len() - from_end..].first_chunk()?;
            Some(Semantics {
                storage: self.tree.integer(storage)?,
                flags: self.tree.integer(flags)?,
            })
        };
        let fault = if matches!(call.function, atomicCompSwap | imageAtomicCompSwap) {
            pair(4).zip(pair(2)).and_then(|(success, failure)| {
                let own = success.fault(call.function).or(failure.fault(call.function));
                own.or(failure.fault_beside(success))
            })
        } else {
            pair(2).and_then(|semantics| semantics.fault(call.function))
        };
        if let Some(fault) = fault {
            self.refuse_call(rules::MEMORY_SEMANTICS, call, fault);
        }
    }
}

impl Semantics {
    fn has(self, flags: i64) -> bool {
        self.flags & flags != 0
    }

    fn fault(self, function: BuiltinFunction) -> Option<&'static str> {
        let is_barrier = matches!(
            function,
            memoryBarrier | controlBarrier | controlBarrierArrive | controlBarrierWait
        );
        let never_acquires =
            matches!(function, atomicStore | imageAtomicStore | controlBarrierArrive);
        let never_releases = matches!(function, atomicLoad | imageAtomicLoad | controlBarrierWait);
        first_fault([
            (
                self.has(!(ORDER | MAKE_AVAILABLE | MAKE_VISIBLE | VOLATILE)),
                "is given semantics that are no `gl_Semantics` flags",
            ),
            (
                self.storage & !STORAGE_CLASSES != 0,
                "is given storage that is no `gl_StorageSemantics` flags",
            ),
            (
                (self.flags & ORDER).count_ones() > 1,
                "takes only one of acquire, release and acquire-release",
            ),
            (never_acquires && self.has(ACQUIRE | ACQUIRE_RELEASE), "cannot acquire"),
            (never_releases && self.has(RELEASE | ACQUIRE_RELEASE), "cannot release"),
            (function == memoryBarrier && !self.has(ORDER), "must acquire or release"),
            (self.has(ORDER) && self.storage == 0, "needs storage semantics to acquire or release"),
            (
                !self.has(ORDER) && self.storage != 0,
                "must acquire or release if it has storage semantics",
            ),
            (
                self.has(MAKE_AVAILABLE) && !self.has(RELEASE | ACQUIRE_RELEASE),
                "must release to take `gl_SemanticsMakeAvailable`",
            ),
            (
                self.has(MAKE_VISIBLE) && !self.has(ACQUIRE | ACQUIRE_RELEASE),
                "must acquire to take `gl_SemanticsMakeVisible`",
            ),
            (is_barrier && self.has(VOLATILE), "does not take `gl_SemanticsVolatile`"),
        ])
    }

    /// What is wrong with these semantics for a failed comparison, given those for a match.
    fn fault_beside(self, success: Self) -> Option<&'static str> {
        first_fault([
            (self.has(RELEASE | ACQUIRE_RELEASE), "cannot release when the comparison fails"),
            (
                self.has(ACQUIRE) && !success.has(ACQUIRE | ACQUIRE_RELEASE),
                "must acquire on a match if it does otherwise",
            ),
            (
                self.has(MAKE_VISIBLE) && !success.has(MAKE_VISIBLE),
                "must make writes visible on a match if it does otherwise",
            ),
            (
                self.storage & !success.storage != 0,
                "must order on a match all storage that it orders otherwise",
            ),
            (
                self.has(VOLATILE) != success.has(VOLATILE),
                "must be volatile for both outcomes, or for neither",
            ),
        ])
    }
}

fn first_fault<const N: usize>(faults: [(bool, &'static str); N]) -> Option<&'static str> {
    faults.into_iter().find_map(|(holds, fault)| holds.then_some(fault))
}
