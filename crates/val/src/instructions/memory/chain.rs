//! Access chains.

use spirula_grammar::{Capability, Decoration, Op, RawAccessChainOperands, StorageClass};

use super::access::is_negative;
use super::{Pointer, is_block, is_block_array, logical};
use crate::check::words::counted;
use crate::check::{Check, INT, Operand, Pattern, Site, Type};
use crate::facts::base_argument;
use crate::rules::{self, INDEX_OUT_OF_RANGE, POINTER_ARITHMETIC};

/// Whether an access chain has an `Element` before its indices.
#[inline]
pub(super) fn has_element(op: Op) -> bool {
    matches!(
        op,
        Op::PtrAccessChain
            | Op::InBoundsPtrAccessChain
            | Op::UntypedPtrAccessChainKHR
            | Op::UntypedInBoundsPtrAccessChainKHR
    )
}

pub fn check(site: &Site) -> Check {
    let at = base_argument(site.op).unwrap_or(0);
    let kind = if at == 0 { Op::TypePointer } else { Op::TypeUntypedPointerKHR };
    let result = Pointer::new(site.result()?.require(Pattern::declared_by(kind))?)?;
    let base = Pointer::new(site.value(at)?)?;
    let whole = match base.pointee() {
        Some(pointee) if at == 0 => pointee,
        None if at == 0 => return base.operand.mismatch("a typed pointer").fail(),
        _ => check_base_type(site, base)?,
    };
    if result.class != base.class {
        result.require_class(&[base.class], None)?;
    }

    let first = at + 1 + usize::from(has_element(site.op));
    let (count, limit) =
        (site.args().len().saturating_sub(first), site.cx.options.limits.access_chain_indexes);
    if count > limit as usize {
        let message =
            format!("the access chain has {count} indices, more than the limit of {limit}");
        return site.error(rules::LIMIT, message).fail();
    }
    let mut part = whole;
    for index in site.values(first) {
        let index = index?.require(INT)?;
        part = select(part, index)?;
        if is_negative(index) && logical::restricted_class(base.operand.ty).is_some() {
            return index.error(INDEX_OUT_OF_RANGE, "an index cannot be negative").fail();
        }
    }
    if result.pointee().is_some_and(|pointee| pointee != part) {
        let expected = format_args!("a pointer to {part}, which the indices select");
        return result.operand.mismatch(expected).defined_here(part.id()).fail();
    }
    if has_element(site.op) { check_element(site, base, whole, first - 1) } else { Ok(()) }
}

#[inline]
fn select<'c>(composite: Type<'c>, index: Operand) -> Check<Type<'c>> {
    if composite.op() != Op::TypeStruct {
        return composite.element().filter(|_| composite.op() != Op::TypeTensorARM).ok_or_else(
            || {
                let message = format!("this index is left over, since {composite} has no parts");
                index.error(INDEX_OUT_OF_RANGE, message).emit()
            },
        );
    }
    let Some(value) = index.known_integer() else {
        let message = format!("an index into the struct {composite} must be an `OpConstant`");
        return index.error(rules::CONSTANT_REQUIRED, message).fail();
    };
    u32::try_from(value).ok().and_then(|value| composite.member(value)).ok_or_else(|| {
        let members = counted(composite.members().len(), "member");
        let message = format!("{composite} has {members}, so it has no member {value}");
        index.error(INDEX_OUT_OF_RANGE, message).defined_here(composite.id()).emit()
    })
}

/// The type as which an untyped chain sees its base.
fn check_base_type<'c>(site: &Site<'c>, base: Pointer<'c>) -> Check<Type<'c>> {
    let (cx, view) = (site.cx, site.type_argument(0)?);
    view.require_that(!view.ty.is_pointer(), "no pointer type")?;
    let mut source = base.operand.definition();
    if source.op() == Op::CopyObject {
        source = cx.definition(source.id(0))?;
    }
    let actual = base.pointee().or_else(|| cx.held_by(source));
    let is_binding = actual.is_some_and(is_block_array);
    site.ensure(
        actual.is_none() || actual == Some(view.ty) || !is_binding && !is_block_array(view.ty),
        0,
        POINTER_ARITHMETIC,
        "an array of blocks can only be seen as its own type, and nothing else as one",
    )?;
    Ok(view.ty)
}

fn check_element(site: &Site, base: Pointer, whole: Type, at: usize) -> Check {
    let (cx, element) = (site.cx, site.value(at)?.require(INT)?);
    site.ensure(
        !is_block(whole) || element.known_integer().is_none_or(|value| value == 0),
        at,
        POINTER_ARITHMETIC,
        "the `Element` of a pointer to a block must be 0",
    )?;
    let has_layout = match base.class {
        StorageClass::Uniform | StorageClass::PushConstant => true,
        StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer => true,
        StorageClass::Workgroup => cx.has(Capability::WorkgroupMemoryExplicitLayoutKHR),
        _ => false,
    };
    let ty = base.operand.ty;
    site.ensure(
        !(has_layout && cx.has(Capability::Shader))
            || ty.has_decoration(Decoration::ArrayStride)
            || ty.has_decoration(Decoration::ArrayStrideIdEXT),
        at - 1,
        POINTER_ARITHMETIC,
        format_args!("{} needs an `ArrayStride` on the type of its base, {ty}", site.name()),
    )?;
    if !cx.is_vulkan() {
        return Ok(());
    }
    let (capability, vuid) = match base.class {
        StorageClass::Workgroup => {
            (Capability::VariablePointers, "VUID-StandaloneSpirv-Base-07651")
        }
        StorageClass::StorageBuffer => {
            (Capability::VariablePointersStorageBuffer, "VUID-StandaloneSpirv-Base-07652")
        }
        _ => {
            use StorageClass as Class;
            let classes = [Class::Workgroup, Class::StorageBuffer, Class::PhysicalStorageBuffer];
            return base.require_class(&classes, Some("VUID-StandaloneSpirv-Base-07650")).map(drop);
        }
    };
    site.ensure(
        cx.has(capability) || ty.op() == Op::TypeUntypedPointerKHR,
        at - 1,
        (rules::LOGICAL_POINTER, vuid),
        format_args!("offsetting a `{}` pointer needs the `{capability}` capability", base.class),
    )
}

pub fn check_raw(site: &Site) -> Check {
    use {RawAccessChainOperands as Robustness, StorageClass as Class};
    let result = Pointer::new(site.result()?.require(Pattern::declared_by(Op::TypePointer))?)?;
    result.require_class(
        &[Class::StorageBuffer, Class::PhysicalStorageBuffer, Class::Uniform],
        None,
    )?;
    let is_aggregate = result
        .pointee()
        .is_some_and(|it| matches!(it.op(), Op::TypeArray | Op::TypeMatrix | Op::TypeStruct));
    result.operand.require_that(!is_aggregate, "a pointer to no array, matrix or struct")?;
    site.defined_by(1, Op::Constant)?;
    let stride = site.value(1)?.require(INT)?;
    site.value(2)?.require(INT.bits(32))?;
    site.value(3)?.require(INT.bits(32))?;

    let mask: Robustness = site.arg(4);
    let per_element = mask.contains(Robustness::RobustnessPerElementNV);
    let ensure = |holds, message| site.ensure(holds, 4, rules::OPERAND_VALUE, message);
    ensure(
        !per_element || stride.known_integer() != Some(0),
        "robustness per element needs a stride other than 0",
    )?;
    ensure(
        mask.0 == 0 || result.class != Class::PhysicalStorageBuffer,
        "`PhysicalStorageBuffer` has no bounds to be robust against",
    )?;
    ensure(
        !(per_element && mask.contains(Robustness::RobustnessPerComponentNV)),
        "robustness is either per component or per element",
    )
}
