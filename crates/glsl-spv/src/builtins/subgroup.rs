//! Operations across a subgroup.

use smallvec::SmallVec;
use spirula_glsl::builtins::BuiltinFunction::{self, *};
use spirula_glsl::types::{Scalar, TypeId};
use spirula_grammar::{
    AmdShaderBallot, Capability, ExtInstSet, Extension, GroupOperation, Op, Scope,
};
use spirula_spirv::Id;

use super::{Call, by_kind, op_named};
use crate::generator::{Generator, Typed};

/// The opcode that takes the scope and then the arguments.
fn scoped(function: BuiltinFunction) -> Option<Op> {
    Some(match function {
        subgroupElect => Op::GroupNonUniformElect,
        subgroupAll => Op::GroupNonUniformAll,
        subgroupAny => Op::GroupNonUniformAny,
        subgroupAllEqual => Op::GroupNonUniformAllEqual,
        subgroupBroadcast => Op::GroupNonUniformBroadcast,
        subgroupBroadcastFirst => Op::GroupNonUniformBroadcastFirst,
        subgroupBallot => Op::GroupNonUniformBallot,
        subgroupInverseBallot => Op::GroupNonUniformInverseBallot,
        subgroupBallotBitExtract => Op::GroupNonUniformBallotBitExtract,
        subgroupBallotFindLSB => Op::GroupNonUniformBallotFindLSB,
        subgroupBallotFindMSB => Op::GroupNonUniformBallotFindMSB,
        subgroupShuffle => Op::GroupNonUniformShuffle,
        subgroupShuffleXor => Op::GroupNonUniformShuffleXor,
        subgroupShuffleUp => Op::GroupNonUniformShuffleUp,
        subgroupShuffleDown => Op::GroupNonUniformShuffleDown,
        subgroupRotate | subgroupClusteredRotate => Op::GroupNonUniformRotateKHR,
        subgroupQuadBroadcast => Op::GroupNonUniformQuadBroadcast,
        _ => return None,
    })
}

/// The opcode that takes only the arguments.
fn unscoped(function: BuiltinFunction) -> Option<Op> {
    Some(match function {
        subgroupQuadAll => Op::GroupNonUniformQuadAllKHR,
        subgroupQuadAny => Op::GroupNonUniformQuadAnyKHR,
        subgroupPartitionNV => Op::GroupNonUniformPartitionEXT,
        anyInvocation | anyInvocationARB | anyThreadNV => Op::SubgroupAnyKHR,
        allInvocations | allInvocationsARB | allThreadsNV => Op::SubgroupAllKHR,
        allInvocationsEqual | allInvocationsEqualARB | allThreadsEqualNV => Op::SubgroupAllEqualKHR,
        _ => return None,
    })
}

fn amd_instruction(function: BuiltinFunction) -> Option<AmdShaderBallot> {
    Some(match function {
        swizzleInvocationsAMD => AmdShaderBallot::SwizzleInvocationsAMD,
        swizzleInvocationsMaskedAMD => AmdShaderBallot::SwizzleInvocationsMaskedAMD,
        writeInvocationAMD => AmdShaderBallot::WriteInvocationAMD,
        mbcntAMD => AmdShaderBallot::MbcntAMD,
        _ => return None,
    })
}

/// Whether `name` is that of a reduction or of a scan, and over which invocations.
fn group_operation(name: &str) -> GroupOperation {
    use GroupOperation as G;
    let choices = match () {
        () if name.contains("Clustered") => return G::ClusteredReduce,
        () if name.contains("Partitioned") => [
            G::PartitionedInclusiveScanEXT,
            G::PartitionedExclusiveScanEXT,
            G::PartitionedReduceEXT,
        ],
        () => [G::InclusiveScan, G::ExclusiveScan, G::Reduce],
    };
    choices[["Inclusive", "Exclusive"].iter().position(|part| name.contains(part)).unwrap_or(2)]
}

/// How the names of opcodes spell the operator that `name` holds.
fn operator(name: &str, scalar: Scalar) -> Option<String> {
    let name = name.strip_suffix("NV").unwrap_or(name);
    let has = |word: &&str| name.ends_with(word) || name.starts_with(&word.to_lowercase());
    let word = ["Add", "Mul", "Min", "Max", "And", "Or", "Xor"].into_iter().find(has)?;
    let kind = match word {
        "Add" | "Mul" => by_kind(scalar, ["F", "I", "I"]),
        "Min" | "Max" => by_kind(scalar, ["F", "S", "U"]),
        _ if scalar == Scalar::Bool => "Logical",
        _ => "Bitwise",
    };
    Some(format!("{kind}{word}"))
}

impl Generator<'_> {
    pub(super) fn subgroup_call(&mut self, call: Call<'_>) -> Option<Id> {
        let Call { function, ty, .. } = call;
        let name = function.name();
        if name.starts_with("subgroupPartition") {
            self.module.extension(Extension::SPV_NV_shader_subgroup_partitioned);
        }
        if let Some(op) = unscoped(function) {
            return self.plain(op, call);
        }
        let inputs = self.inputs(call);
        if let Some(instruction) = amd_instruction(function) {
            return Some(self.amd(ExtInstSet::AmdShaderBallot, instruction.0, ty, &inputs));
        }
        let scope = self.uint(Scope::Subgroup.0);
        if let Some(op) = scoped(function) {
            return Some(self.op(op, ty, (scope, &inputs[..])));
        }
        Some(match function {
            subgroupQuadSwapHorizontal => self.quad_swap(ty, scope, inputs[0], 0),
            subgroupQuadSwapVertical => self.quad_swap(ty, scope, inputs[0], 1),
            subgroupQuadSwapDiagonal => self.quad_swap(ty, scope, inputs[0], 2),
            subgroupBallotBitCount
            | subgroupBallotInclusiveBitCount
            | subgroupBallotExclusiveBitCount => self.op(
                Op::GroupNonUniformBallotBitCount,
                ty,
                (scope, group_operation(name), inputs[0]),
            ),
            ballotARB => {
                let mask =
                    self.op(Op::SubgroupBallotKHR, TypeId::vector(Scalar::Uint, 4), inputs[0]);
                self.mask_as_integer(mask)
            }
            readInvocationARB => self.by_components(Op::SubgroupReadInvocationKHR, ty, &inputs),
            readFirstInvocationARB => {
                self.by_components(Op::SubgroupFirstInvocationKHR, ty, &inputs)
            }
            _ => self.reduction(name, ty, scope, &inputs)?,
        })
    }

    fn quad_swap(&mut self, ty: TypeId, scope: Id, value: Id, direction: u32) -> Id {
        let direction = self.uint(direction);
        self.op(Op::GroupNonUniformQuadSwap, ty, [scope, value, direction])
    }

    /// The first 64 bits of a `uvec4`.
    pub(super) fn mask_as_integer(&mut self, mask: Id) -> Id {
        let low = self.op(Op::VectorShuffle, TypeId::vector(Scalar::Uint, 2), (mask, mask, [0, 1]));
        self.op(Op::Bitcast, TypeId::scalar(Scalar::Uint64), low)
    }

    /// Applies `op`, which takes no vectors, to each component of the first input.
    fn by_components(&mut self, op: Op, ty: TypeId, inputs: &[Id]) -> Id {
        let parts = (0..self.types.components(ty)).map(|index| {
            let component = self.extract(Typed { id: inputs[0], ty }, index);
            self.op(op, component.ty, (component.id, &inputs[1..]))
        });
        let parts: SmallVec<[Id; 4]> = parts.collect();
        if ty.is_scalar() { parts[0] } else { self.composite(ty, &parts) }
    }

    fn reduction(&mut self, name: &str, ty: TypeId, scope: Id, inputs: &[Id]) -> Option<Id> {
        let (operator, operation) =
            (operator(name, self.types.scalar(ty)?)?, group_operation(name));
        if name.ends_with("AMD") {
            let op = op_named(
                &format!("Group{operator}"),
                if name.contains("NonUniform") { "NonUniformAMD" } else { "" },
            )?;
            self.module.extension(Extension::SPV_AMD_shader_ballot);
            // The extension provides the operation, so the grammar's demands for it do not hold.
            return Some(self.op(op, ty, (scope, operation.0, inputs)));
        }
        if operation.0 < GroupOperation::ClusteredReduce.0 {
            self.module.capability(Capability::GroupNonUniformArithmetic);
        }
        Some(self.op(op_named("GroupNonUniform", &operator)?, ty, (scope, operation, inputs)))
    }
}
