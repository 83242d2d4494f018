//! Comparisons, boolean logic, selection, and hints about values.

use spirula_grammar::{AddressingModel, Capability, Op, Version};

use crate::check::{
    ANY, BOOL, Check, FLOAT, INT, NUMBER, Operand, Pattern, Same, Signature, Site, Slot, Spec,
};

const BOOLS: Pattern = BOOL.or_vector();
const INTS: Pattern = INT.or_vector();

static REDUCE: Signature = Signature::new(BOOL, &[BOOL.vector().spec()]);
static FLOAT_TEST: Signature =
    Signature::new(BOOLS, &[FLOAT.or_vector().like(Slot::Result, Same::SHAPE), Spec::same_as(0)]);
static INT_TEST: Signature = Signature::new(
    BOOLS,
    &[INTS.like(Slot::Result, Same::SHAPE), INTS.like(Slot::Argument(0), Same::SHAPE_AND_WIDTH)],
);
static LOGIC: Signature = Signature::new(BOOLS, &[Spec::RESULT; 2]);
static ASSUME: Signature = Signature::without_result(&[BOOL.spec()]);
static EXPECT: Signature = Signature::new(INTS.or(BOOL), &[Spec::RESULT; 2]);
static FREEZE: Signature = Signature::new(ANY, &[Spec::RESULT]);
static SIZE_OF: Signature = Signature::new(INT.bits(32), &[]);

pub fn check(site: &Site) -> Check {
    let signature = match site.op {
        Op::Select => return check_select(site),
        Op::Any | Op::All => &REDUCE,
        Op::LogicalEqual
        | Op::LogicalNotEqual
        | Op::LogicalOr
        | Op::LogicalAnd
        | Op::LogicalNot => &LOGIC,
        Op::IEqual | Op::INotEqual | Op::UGreaterThan | Op::SGreaterThan | Op::ULessThan => {
            &INT_TEST
        }
        Op::SLessThan | Op::UGreaterThanEqual | Op::SGreaterThanEqual => &INT_TEST,
        Op::ULessThanEqual | Op::SLessThanEqual => &INT_TEST,
        Op::AssumeTrueKHR => &ASSUME,
        Op::ExpectKHR => &EXPECT,
        Op::FreezeKHR => return site.advise(|| FREEZE.check(site)),
        Op::SizeOf => return site.advise(|| SIZE_OF.check(site)),
        // The rest of the class tests or compares floats.
        _ => &FLOAT_TEST,
    };
    signature.check(site)
}

fn check_select(site: &Site) -> Check {
    let (cx, result) = (site.cx, site.result()?);
    let takes_composites = cx.version() >= Version::V1_4;
    match result.ty.op() {
        Op::TypePointer | Op::TypeUntypedPointerKHR => check_pointer_choice(site, result)?,
        Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage
            if cx.has(Capability::BindlessTextureNV) => {}
        Op::TypeStruct | Op::TypeArray | Op::TypeRuntimeArray | Op::TypeMatrix
            if takes_composites => {}
        _ if takes_composites => {
            _ = result.require_that(
                result.ty.is(NUMBER.or(BOOL).or_vector()),
                "a scalar or a composite",
            )?
        }
        _ => {
            _ = result.require_that(
                result.ty.is(NUMBER.or(BOOL).or_vector()),
                "a scalar or a vector before SPIR-V 1.4",
            )?
        }
    }
    let condition = site.value(0)?.require(BOOLS)?;
    let is_vector = |operand: Operand| operand.ty.is(NUMBER.or(BOOL).vector());
    if is_vector(condition) || is_vector(result) && !takes_composites {
        condition.require_like(result, Same::SHAPE)?;
    }
    site.values(1).try_for_each(|object| object?.require_like(result, Same::TYPE).map(drop))
}

/// Under logical addressing, choosing between pointers makes a variable pointer.
pub fn check_pointer_choice(site: &Site, result: Operand) -> Check {
    if result.ty.is_pointer() && site.cx.features.addressing_model == AddressingModel::Logical {
        let any_of = [Capability::VariablePointersStorageBuffer, Capability::VariablePointers];
        site.require_capability(&any_of, format_args!("{} on pointers", site.name()))?;
    }
    Ok(())
}
