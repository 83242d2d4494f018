//! Subgroup operations in which only the active invocations take part.

use spirula_grammar::{GroupOperation, Op, Version};

use super::PLAIN;
use crate::check::{BOOL, Check, FLOAT, INT, Pattern, Signature, Site, Spec, UINT};
use crate::instructions::sync::scope;
use crate::rules;

const SCOPE: Spec = Spec::UNCHECKED;
const BALLOT: Pattern = UINT.vector_of(4);

static VOTE: Signature = Signature::new(BOOL, &[SCOPE, BOOL.spec()]);
static QUAD_VOTE: Signature = Signature::new(BOOL, &[BOOL.spec()]);
static ALL_EQUAL: Signature = Signature::new(BOOL, &[SCOPE, PLAIN.spec()]);
static EXCHANGE: Signature =
    Signature::new(PLAIN, &[SCOPE, Spec::RESULT, UINT.spec(), UINT.spec().constant()]);
static MAKE_BALLOT: Signature = Signature::new(BALLOT, &[SCOPE, BOOL.spec()]);
static TEST_BALLOT: Signature = Signature::new(BOOL, &[SCOPE, BALLOT.spec(), UINT.spec()]);
static COUNT_BALLOT: Signature = Signature::new(UINT, &[SCOPE, Spec::UNCHECKED, BALLOT.spec()]);
static SEARCH_BALLOT: Signature = Signature::new(UINT, &[SCOPE, BALLOT.spec()]);
static PARTITION: Signature = Signature::new(BALLOT, &[PLAIN.spec()]);

pub fn check(site: &Site) -> Check {
    match site.op {
        Op::GroupNonUniformQuadAllKHR | Op::GroupNonUniformQuadAnyKHR => {
            return site.advise(|| QUAD_VOTE.check(site));
        }
        Op::GroupNonUniformPartitionEXT => return site.advise(|| PARTITION.check(site)),
        _ => scope::check_execution(site, 0)?,
    }
    match site.op {
        Op::GroupNonUniformElect | Op::GroupNonUniformAll | Op::GroupNonUniformAny => {
            VOTE.check(site)
        }
        Op::GroupNonUniformAllEqual => ALL_EQUAL.check(site),
        Op::GroupNonUniformBallot => MAKE_BALLOT.check(site),
        Op::GroupNonUniformInverseBallot | Op::GroupNonUniformBallotBitExtract => {
            TEST_BALLOT.check(site)
        }
        Op::GroupNonUniformBallotFindLSB | Op::GroupNonUniformBallotFindMSB => {
            SEARCH_BALLOT.check(site)
        }
        Op::GroupNonUniformBallotBitCount => check_bit_count(site),
        Op::GroupNonUniformIAdd | Op::GroupNonUniformIMul => check_reduction(site, INT),
        Op::GroupNonUniformSMin | Op::GroupNonUniformSMax => check_reduction(site, INT),
        Op::GroupNonUniformUMin | Op::GroupNonUniformUMax => check_reduction(site, UINT),
        Op::GroupNonUniformFAdd | Op::GroupNonUniformFMul => check_reduction(site, FLOAT),
        Op::GroupNonUniformFMin | Op::GroupNonUniformFMax => check_reduction(site, FLOAT),
        Op::GroupNonUniformBitwiseAnd
        | Op::GroupNonUniformBitwiseOr
        | Op::GroupNonUniformBitwiseXor => check_reduction(site, INT),
        Op::GroupNonUniformLogicalAnd
        | Op::GroupNonUniformLogicalOr
        | Op::GroupNonUniformLogicalXor => check_reduction(site, BOOL),
        // The rest takes a value from another invocation.
        _ => check_exchange(site),
    }
}

fn check_exchange(site: &Site) -> Check {
    EXCHANGE.check(site)?;
    let is_fixed = match site.op {
        Op::GroupNonUniformQuadSwap => true,
        Op::GroupNonUniformBroadcast | Op::GroupNonUniformQuadBroadcast => {
            site.cx.version() < Version::V1_5
        }
        _ => false,
    };
    if is_fixed {
        site.value(2)?.require_constant()?;
    }
    check_cluster_size(site, 3)
}

fn check_cluster_size(site: &Site, index: usize) -> Check {
    let Some(size) = site.optional_value(index)?.and_then(|size| size.known_integer()) else {
        return Ok(());
    };
    let message = format_args!("a cluster's size is a power of two, not {size}");
    site.ensure(size.is_power_of_two(), index, rules::OPERAND_VALUE, message)
}

fn check_bit_count(site: &Site) -> Check {
    COUNT_BALLOT.check(site)?;
    let operation = site.arg(1);
    let is_plain = matches!(
        operation,
        GroupOperation::Reduce | GroupOperation::InclusiveScan | GroupOperation::ExclusiveScan
    );
    site.ensure(
        is_plain || !site.cx.is_vulkan(),
        1,
        (rules::OPERAND_VALUE, "VUID-StandaloneSpirv-OpGroupNonUniformBallotBitCount-04685"),
        format_args!("under Vulkan, a ballot's bits cannot be counted by `{operation}`"),
    )
}

fn check_reduction(site: &Site, scalar: Pattern) -> Check {
    let result = site.result()?.require(scalar.or_vector())?;
    site.value(2)?.require_type(result.ty, "the result's")?;
    let operation = site.arg(1);
    let is_partitioned = matches!(
        operation,
        GroupOperation::PartitionedReduceEXT
            | GroupOperation::PartitionedInclusiveScanEXT
            | GroupOperation::PartitionedExclusiveScanEXT
    );
    match site.optional_value(3)? {
        Some(ballot) if is_partitioned => ballot.require(INT.vector_of(4)).map(drop),
        Some(size) => {
            size.require(UINT)?.require_constant()?;
            site.advise(|| check_cluster_size(site, 3))
        }
        None => site.ensure(
            !is_partitioned && operation != GroupOperation::ClusteredReduce,
            1,
            rules::OPERAND_COUNT,
            format_args!("`{operation}` needs a last operand that divides the subgroup"),
        ),
    }
}
