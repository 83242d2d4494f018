//! Operations across a subgroup.

use super::{NUMBERS_32, Table};
use crate::builtins::BuiltinFunction::{self, *};
use crate::language::Extension::{self, *};
use crate::language::{Gate, Stage};
use crate::types::Scalar::{self, *};

const ARITHMETIC: &[Scalar] =
    &[Float, Int, Uint, Float16, Int8, Uint8, Int16, Uint16, Int64, Uint64, Double];
const LOGICAL: &[Scalar] = &[Int, Uint, Bool, Int8, Uint8, Int16, Uint16, Int64, Uint64];
const ANY: &[Scalar] =
    &[Float, Int, Uint, Bool, Float16, Int8, Uint8, Int16, Uint16, Int64, Uint64, Double];
const NO_T: &[Scalar] = &[Float];

const fn subgroup(extension: &'static [Extension]) -> Gate {
    Gate::extension(140, 310, extension)
}

const BASIC: Gate = subgroup(&[KHR_shader_subgroup_basic]);
const VOTE: Gate = subgroup(&[KHR_shader_subgroup_vote]);
const BALLOT: Gate = subgroup(&[KHR_shader_subgroup_ballot]);
const QUAD: Gate = subgroup(&[KHR_shader_subgroup_quad]);
const ROTATE: Gate = subgroup(&[KHR_shader_subgroup_rotate]);
const PARTITIONED: Gate = subgroup(&[NV_shader_subgroup_partitioned]);
const ARB_BALLOT: Gate = Gate::CLOSED.or_desktop(450, &[ARB_shader_ballot]);
const AMD_BALLOT: Gate = Gate::CLOSED.or_desktop(450, &[AMD_shader_ballot]);

pub(super) fn declare(table: &mut Table, function: BuiltinFunction) {
    let (gate, scalars, text) = match function {
        subgroupElect => (BASIC, NO_T, "bool ()"),
        subgroupAll | subgroupAny | subgroupQuadAll | subgroupQuadAny => {
            (VOTE, NO_T, "bool (bool)")
        }
        subgroupAllEqual => (VOTE, ANY, "bool (Tgen)"),
        subgroupBroadcast => (BALLOT, ANY, "Tgen (Tgen, uint)"),
        subgroupBroadcastFirst => (BALLOT, ANY, "Tgen (Tgen)"),
        subgroupBallot => (BALLOT, NO_T, "uvec4 (bool)"),
        subgroupInverseBallot => (BALLOT, NO_T, "bool (uvec4)"),
        subgroupBallotBitExtract => (BALLOT, NO_T, "bool (uvec4, uint)"),
        subgroupBallotBitCount
        | subgroupBallotInclusiveBitCount
        | subgroupBallotExclusiveBitCount
        | subgroupBallotFindLSB
        | subgroupBallotFindMSB => (BALLOT, NO_T, "uint (uvec4)"),
        subgroupShuffle | subgroupShuffleXor => {
            (subgroup(&[KHR_shader_subgroup_shuffle]), ANY, "Tgen (Tgen, uint)")
        }
        subgroupShuffleUp | subgroupShuffleDown => {
            (subgroup(&[KHR_shader_subgroup_shuffle_relative]), ANY, "Tgen (Tgen, uint)")
        }
        subgroupRotate => (ROTATE, ANY, "Tgen (Tgen, uint)"),
        subgroupClusteredRotate => (ROTATE, ANY, "Tgen (Tgen, uint, const uint)"),
        subgroupQuadBroadcast => (QUAD, ANY, "Tgen (Tgen, uint)"),
        subgroupQuadSwapHorizontal | subgroupQuadSwapVertical | subgroupQuadSwapDiagonal => {
            (QUAD, ANY, "Tgen (Tgen)")
        }
        subgroupPartitionNV => (PARTITIONED, ANY, "uvec4 (Tgen)"),

        anyInvocation | allInvocations | allInvocationsEqual => {
            (Gate::desktop(460), NO_T, "bool (bool)")
        }
        anyInvocationARB | allInvocationsARB | allInvocationsEqualARB => {
            (Gate::CLOSED.or_desktop(430, &[ARB_shader_group_vote]), NO_T, "bool (bool)")
        }
        anyThreadNV | allThreadsNV | allThreadsEqualNV => {
            (Gate::CLOSED.or_desktop(150, &[NV_gpu_shader5]), NO_T, "bool (bool)")
        }
        ballotARB => (ARB_BALLOT, NO_T, "uint64_t (bool)"),
        readInvocationARB => (ARB_BALLOT, NUMBERS_32, "Tgen (Tgen, uint)"),
        readFirstInvocationARB => (ARB_BALLOT, NUMBERS_32, "Tgen (Tgen)"),
        mbcntAMD => (AMD_BALLOT, NO_T, "uint (uint64_t)"),
        swizzleInvocationsAMD => (AMD_BALLOT, NUMBERS_32, "Tgen (Tgen, uvec4)"),
        swizzleInvocationsMaskedAMD => (AMD_BALLOT, NUMBERS_32, "Tgen (Tgen, uvec3)"),
        writeInvocationAMD => (AMD_BALLOT, NUMBERS_32, "Tgen (Tgen, Tgen, uint)"),
        _ => reduction(function.name()),
    };
    // glslang asks for the extensions in ESSL only in fragment shaders, and shaders rely on that.
    let is_lenient = table.dialect.stage != Stage::Fragment && gate.exists(table.dialect);
    table.each(if is_lenient { gate.or_es(310, &[]) } else { gate }, scalars, text);
}

/// The reductions and scans, whose names say all about them.
fn reduction(name: &str) -> (Gate, &'static [Scalar], &'static str) {
    let is_logical =
        ["And", "Or", "Xor"].iter().any(|end| name.trim_end_matches("NV").ends_with(end));
    let scalars = if is_logical { LOGICAL } else { ARITHMETIC };
    if name.ends_with("AMD") {
        (
            AMD_BALLOT,
            &[Float, Int, Uint, Float16, Int16, Uint16, Int64, Uint64, Double],
            "Tgen (Tgen)",
        )
    } else if name.starts_with("subgroupPartitioned") {
        (PARTITIONED, scalars, "Tgen (Tgen, uvec4)")
    } else if name.starts_with("subgroupClustered") {
        (subgroup(&[KHR_shader_subgroup_clustered]), scalars, "Tgen (Tgen, const uint)")
    } else {
        (subgroup(&[KHR_shader_subgroup_arithmetic]), scalars, "Tgen (Tgen)")
    }
}
