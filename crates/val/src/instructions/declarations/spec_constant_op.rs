//! `OpSpecConstantOp`: which operations it may hold. Their operands follow the usual rules.

use spirula_grammar::{Capability, Extension, Op, Version};

use crate::check::{Check, Site};
use crate::facts::base_argument;
use crate::{instructions, rules};

/// What a module needs to use an operation in a specialization constant.
enum Need {
    Nothing,
    Shader,
    Kernel,
}

fn need(site: &Site, op: Op) -> Option<Need> {
    let cx = site.cx;
    Some(match op {
        Op::UConvert
            if cx.version() < Version::V1_4
                && !cx.has_extension(Extension::SPV_AMD_gpu_shader_int16) =>
        {
            Need::Kernel
        }
        Op::SConvert | Op::UConvert | Op::FConvert | Op::SNegate | Op::Not => Need::Nothing,
        Op::IAdd | Op::ISub | Op::IMul | Op::UDiv | Op::SDiv | Op::UMod | Op::SRem | Op::SMod => {
            Need::Nothing
        }
        Op::ShiftRightLogical | Op::ShiftRightArithmetic | Op::ShiftLeftLogical => Need::Nothing,
        Op::BitwiseOr | Op::BitwiseXor | Op::BitwiseAnd => Need::Nothing,
        Op::VectorShuffle | Op::CompositeExtract | Op::CompositeInsert | Op::Select => {
            Need::Nothing
        }
        Op::LogicalOr
        | Op::LogicalAnd
        | Op::LogicalNot
        | Op::LogicalEqual
        | Op::LogicalNotEqual => Need::Nothing,
        Op::IEqual | Op::INotEqual | Op::ULessThan | Op::SLessThan | Op::UGreaterThan => {
            Need::Nothing
        }
        Op::SGreaterThan | Op::ULessThanEqual | Op::SLessThanEqual => Need::Nothing,
        Op::UGreaterThanEqual | Op::SGreaterThanEqual => Need::Nothing,
        Op::CooperativeMatrixLengthKHR | Op::CooperativeMatrixLengthNV => Need::Nothing,
        Op::QuantizeToF16 => Need::Shader,
        Op::ConvertFToS | Op::ConvertSToF | Op::ConvertFToU | Op::ConvertUToF | Op::Bitcast => {
            Need::Kernel
        }
        Op::ConvertPtrToU | Op::ConvertUToPtr | Op::GenericCastToPtr | Op::PtrCastToGeneric => {
            Need::Kernel
        }
        Op::FNegate | Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::FRem | Op::FMod => {
            Need::Kernel
        }
        Op::AccessChain
        | Op::InBoundsAccessChain
        | Op::PtrAccessChain
        | Op::InBoundsPtrAccessChain => Need::Kernel,
        Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR => Need::Kernel,
        Op::UntypedPtrAccessChainKHR | Op::UntypedInBoundsPtrAccessChainKHR => Need::Kernel,
        _ => return None,
    })
}

pub fn check(site: &Site) -> Check {
    let mut inner = site.skipping(1);
    inner.op = Op(site.arg::<u32>(0) as u16);
    let what = format_args!("`{}` in a specialization constant", inner.op);
    match need(site, inner.op) {
        Some(Need::Nothing) => {}
        Some(Need::Shader) => site.require_capability(&[Capability::Shader], what)?,
        Some(Need::Kernel) => site.require_capability(&[Capability::Kernel], what)?,
        None => {
            return site.error_at(0, rules::OPERAND_VALUE, format!("{what} is not allowed")).fail();
        }
    }
    let check =
        || instructions::check(&inner).and_then(|()| instructions::check_logical_pointers(&inner));
    if base_argument(inner.op).is_some() { site.advise(check) } else { check() }
}
