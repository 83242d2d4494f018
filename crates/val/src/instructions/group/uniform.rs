//! Group operations that every invocation of the group must reach.

use spirula_grammar::{AddressingModel, Op, StorageClass};

use super::{PLAIN, non_uniform};
use crate::check::{BOOL, Check, FLOAT, INT, NUMBER, Pattern, Signature, Site, Spec};
use crate::instructions::memory::Pointer;

const SCOPE: Spec = Spec::UNCHECKED;
const EVENT: Pattern = Pattern::declared_by(Op::TypeEvent);
const REDUCED: &[Spec] = &[SCOPE, Spec::UNCHECKED, Spec::RESULT];

static VOTE: Signature = Signature::new(BOOL, &[SCOPE, BOOL.spec()]);
static BROADCAST: Signature = Signature::new(PLAIN, &[SCOPE, Spec::RESULT]);
static INTEGERS: Signature = Signature::new(INT.or_vector(), REDUCED);
static FLOATS: Signature = Signature::new(FLOAT.or_vector(), REDUCED);
static BOOLEANS: Signature = Signature::new(BOOL.or_vector(), REDUCED);
static WAIT: Signature =
    Signature::without_result(&[SCOPE, INT.bits(32).spec(), EVENT.spec().pointer()]);
static SUBGROUP_BALLOT: Signature = Signature::new(INT.bits(32).vector_of(4), &[BOOL.spec()]);
static SUBGROUP_VOTE: Signature = Signature::new(BOOL, &[BOOL.spec()]);
static SUBGROUP_READ: Signature = Signature::new(PLAIN, &[Spec::RESULT, INT.spec()]);

pub fn check(site: &Site) -> Check {
    match site.op {
        Op::GroupNonUniformRotateKHR => non_uniform::check(site),
        Op::GroupAll | Op::GroupAny => VOTE.check(site),
        Op::GroupBroadcast => BROADCAST.check(site),
        Op::GroupIAdd | Op::GroupUMin | Op::GroupSMin | Op::GroupUMax | Op::GroupSMax => {
            INTEGERS.check(site)
        }
        Op::GroupFAdd | Op::GroupFMin | Op::GroupFMax => FLOATS.check(site),
        Op::GroupWaitEvents => WAIT.check(site),
        Op::GroupAsyncCopy => check_copy(site),
        op => site.advise(|| extension_signature(op).map_or(Ok(()), |it| it.check(site))),
    }
}

fn extension_signature(op: Op) -> Option<&'static Signature> {
    Some(match op {
        Op::SubgroupBallotKHR => &SUBGROUP_BALLOT,
        Op::SubgroupAllKHR | Op::SubgroupAnyKHR => &SUBGROUP_VOTE,
        Op::SubgroupFirstInvocationKHR | Op::SubgroupReadInvocationKHR => &SUBGROUP_READ,
        Op::GroupIMulKHR | Op::GroupIAddNonUniformAMD => &INTEGERS,
        Op::GroupBitwiseAndKHR | Op::GroupBitwiseOrKHR | Op::GroupBitwiseXorKHR => &INTEGERS,
        Op::GroupUMinNonUniformAMD | Op::GroupSMinNonUniformAMD => &INTEGERS,
        Op::GroupUMaxNonUniformAMD | Op::GroupSMaxNonUniformAMD => &INTEGERS,
        Op::GroupFMulKHR | Op::GroupFAddNonUniformAMD => &FLOATS,
        Op::GroupFMinNonUniformAMD | Op::GroupFMaxNonUniformAMD => &FLOATS,
        Op::GroupLogicalAndKHR | Op::GroupLogicalOrKHR | Op::GroupLogicalXorKHR => &BOOLEANS,
        _ => return None,
    })
}

fn check_copy(site: &Site) -> Check {
    site.result()?.require(EVENT)?;
    let (local, global) = (StorageClass::Workgroup, StorageClass::CrossWorkgroup);
    let target = Pointer::new(site.value(1)?)?.require_class(&[local, global], None)?;
    let holds_numbers = target.pointee().is_some_and(|it| it.is(NUMBER.or_vector()));
    target.operand.require_that(holds_numbers, "a pointer to a scalar or a vector of numbers")?;
    let source = Pointer::new(site.value(2)?)?;
    source.operand.require_that(
        source.pointee() == target.pointee(),
        "a pointer to the destination's type",
    )?;
    source.require_class(&[if target.class == local { global } else { local }], None)?;
    let width =
        if site.cx.features.addressing_model == AddressingModel::Physical64 { 64 } else { 32 };
    site.value(3)?.require(INT.bits(width))?;
    site.value(4)?.require(INT.bits(width))?;
    site.value(5)?.require(EVENT).map(drop)
}
