//! Arithmetic and linear algebra.

use spirula_grammar::{Capability, Op};

use crate::check::{
    Check, FLOAT, INT, Operand, Pattern, Same, Signature, Site, Slot, Spec, Traits, Type, UINT,
};
use crate::rules;

const FLOATS: Pattern = FLOAT.or_vector();
const INTS: Pattern = INT.or_vector();
const SCALAR_OF_RESULT: Spec = FLOAT.like(Slot::Result, Same::COMPONENT);

static FLOAT_ONLY: Signature = Signature::new(FLOATS, &[Spec::RESULT; 3]);
static INT_ONLY: Signature =
    Signature::new(INTS, &[INTS.like(Slot::Result, Same::SHAPE_AND_WIDTH); 2]);
static UMOD: Signature = Signature::new(UINT.or_vector(), &[Spec::RESULT; 2]);
static VECTOR_TIMES_SCALAR: Signature =
    Signature::new(FLOAT.vector(), &[Spec::RESULT, SCALAR_OF_RESULT]);
static DOT: Signature =
    Signature::new(FLOAT, &[FLOAT.vector().like(Slot::Result, Same::COMPONENT), Spec::same_as(0)]);

pub fn check(site: &Site) -> Check {
    let signature = match site.op {
        Op::FMul if site.result()?.ty.op() == Op::TypeCooperativeMatrixNV => &FLOAT_ONLY,
        Op::IMul if site.result()?.ty.op() == Op::TypeCooperativeMatrixNV => &INT_ONLY,
        Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::FNegate => {
            return check_uniform(site, FLOAT);
        }
        Op::FRem | Op::FMod | Op::FmaKHR => &FLOAT_ONLY,
        Op::IAdd | Op::ISub | Op::IMul | Op::SDiv | Op::SNegate => return check_integer(site),
        Op::SRem | Op::SMod => &INT_ONLY,
        Op::UDiv => return check_uniform(site, UINT),
        Op::UMod => &UMOD,
        Op::VectorTimesScalar => &VECTOR_TIMES_SCALAR,
        Op::Dot => return check_dot(site),
        Op::MatrixTimesScalar => return check_matrix_times_scalar(site),
        Op::VectorTimesMatrix
        | Op::MatrixTimesVector
        | Op::MatrixTimesMatrix
        | Op::OuterProduct => {
            return check_product(site);
        }
        Op::IAddCarry | Op::ISubBorrow | Op::UMulExtended => {
            return check_extended(site, UINT.or_vector());
        }
        Op::SMulExtended => return check_extended(site, INTS),
        _ => return Ok(()),
    };
    signature.check(site)
}

/// An operation whose operands have the result type, or one that specialization can make the same.
fn check_uniform(site: &Site, scalar: Pattern) -> Check {
    let pattern = scalar.or_vector().or_cooperative_matrix();
    let result = site.result()?.require(pattern)?;
    for operand in site.values(0) {
        let operand = operand?;
        match (result.ty.op(), operand.ty.op()) {
            (Op::TypeVectorIdEXT, Op::TypeVectorIdEXT) => {}
            (Op::TypeCooperativeMatrixKHR, Op::TypeCooperativeMatrixKHR) => {
                _ = operand.require(pattern)?
            }
            _ => _ = operand.require_like(result, Same::TYPE)?,
        }
        if operand.ty != result.ty {
            operand.require_like(result, Same::SHAPE)?;
            site.advise(|| operand.require_like(result, Same::COMPONENT).map(drop))?;
        }
    }
    Ok(())
}

/// An operation whose operands may differ from the result in their sign.
fn check_integer(site: &Site) -> Check {
    const PATTERN: Pattern = INTS.or_cooperative_matrix();
    let result = site.result()?.require(PATTERN)?;
    let kind = result.ty.op();
    for operand in site.values(0) {
        let operand = operand?;
        let require_integers = || operand.require(PATTERN).map(drop);
        match kind {
            Op::TypeVectorIdEXT | Op::TypeCooperativeMatrixNV => {
                operand.require(Pattern::declared_by(kind))?;
                site.advise(require_integers)
            }
            Op::TypeCooperativeMatrixKHR if site.op == Op::IMul => site.advise(require_integers),
            _ => require_integers(),
        }?;
        operand.require_like(result, Same::SHAPE_AND_WIDTH)?;
    }
    Ok(())
}

fn check_dot(site: &Site) -> Check {
    DOT.check(site)?;
    if site.result()?.ty.holds(Traits::BFLOAT16) {
        site.require_capability(&[Capability::BFloat16DotProductKHR], "`OpDot` on bfloat16")?;
    }
    Ok(())
}

fn check_matrix_times_scalar(site: &Site) -> Check {
    let result = site.result()?;
    if !result.ty.is(INT.cooperative_matrix()) {
        result.require(FLOAT.matrix().or_cooperative_matrix())?;
    }
    site.value(0)?.require_like(result, Same::TYPE)?;
    site.value(1)?.require_type(result.ty.component(), "the matrix's component").map(drop)
}

/// Each product is one of matrices, if a vector is seen as a single row or column.
fn check_product(site: &Site) -> Check {
    #[derive(Clone, Copy)]
    enum As {
        Row,
        Column,
        Matrix,
    }
    let (result_as, left_as, right_as) = match site.op {
        Op::VectorTimesMatrix => (As::Row, As::Row, As::Matrix),
        Op::MatrixTimesVector => (As::Column, As::Matrix, As::Column),
        Op::OuterProduct => (As::Matrix, As::Column, As::Row),
        _ => (As::Matrix, As::Matrix, As::Matrix),
    };
    let result = site.result()?;
    let size = |operand: Operand, seen_as| {
        let pattern = if matches!(seen_as, As::Matrix) { FLOAT.matrix() } else { FLOAT.vector() };
        let ty = operand.require(pattern)?.require_like(result, Same::COMPONENT)?.ty;
        Ok(match seen_as {
            As::Row => (Some(1), ty.count()),
            As::Column => (ty.count(), Some(1)),
            As::Matrix => (ty.element().and_then(Type::count), ty.count()),
        })
    };
    let (left, right) = (site.value(0)?, site.value(1)?);
    let (rows, columns) = size(result, result_as)?;
    let ((left_rows, left_columns), (right_rows, right_columns)) =
        (size(left, left_as)?, size(right, right_as)?);

    let differ = |a: Option<u32>, b| a.zip(b).is_some_and(|(a, b): (u32, u32)| a != b);
    if differ(left_columns, right_rows) {
        let message = format!("the sizes of {} and {} do not fit a product", left.ty, right.ty);
        return right.error(rules::OPERAND_TYPE, message).defined_here(left.id()).fail();
    }
    if differ(rows, left_rows) || differ(columns, right_columns) {
        return result
            .mismatch(format_args!("as large as the product of {} and {}", left.ty, right.ty))
            .fail();
    }
    Ok(())
}

/// The operations that give a low and a high half.
fn check_extended(site: &Site, half: Pattern) -> Check {
    let result = site.result()?;
    let is_pair = result.ty.op() == Op::TypeStruct
        && result.ty.count() == Some(2)
        && result.ty.member(0) == result.ty.member(1);
    let Some(member) = result.ty.member(0).filter(|member| is_pair && member.is(half)) else {
        return result.mismatch(format_args!("a struct of two equal members, each {half}")).fail();
    };
    site.values(0)
        .try_for_each(|operand| operand?.require_type(member, "the result's member").map(drop))
}
