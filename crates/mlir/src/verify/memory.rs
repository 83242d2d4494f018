//! Loads, stores, access chains and memory semantics.

use spirula_grammar::{MemoryAccess, MemorySemantics, StorageClass};

use super::Subject;
use super::composite::part;
use crate::dialect::constraint::NUMBERS_OR_BOOLS;
use crate::findings::{Checked, fail, require};
use crate::ir::{Name, key};
use crate::rules;

fn alignment(subject: &Subject, access: Name, alignment: Name) -> Checked {
    let is_aligned =
        subject.word(access).is_some_and(|it: MemoryAccess| it.contains(MemoryAccess::Aligned));
    match (is_aligned, subject.attribute(alignment).is_some()) {
        (true, false) => fail!(MEMORY, "an `Aligned` access needs an alignment"),
        (false, true) => fail!(MEMORY, "only an `Aligned` access takes an alignment"),
        _ => Ok(()),
    }
}

pub fn access(subject: &Subject) -> Checked {
    alignment(subject, key::MEMORY_ACCESS, key::ALIGNMENT)
}

pub fn copy(subject: &Subject) -> Checked {
    if let [Some(target), Some(source)] =
        [0, 1].map(|index| subject.ir.pointee(subject.operand(index)))
    {
        subject.same_type(rules::MEMORY, "what the source points to", target, source)?;
    }
    access(subject)?;
    alignment(subject, key::SOURCE_MEMORY_ACCESS, key::SOURCE_ALIGNMENT)
}

pub fn access_chain(subject: &Subject) -> Checked {
    let ir = subject.ir;
    let Some(((mut ty, storage), (found, found_storage))) =
        ir.pointer(subject.operand(0)).zip(ir.pointer(subject.result()))
    else {
        return Ok(());
    };
    for &index in &subject.operands[ir[subject.operation].family.fewest_operands()..] {
        ty = part(ir, ty, ir.struct_body(ty).and_then(|_| ir.constant_integer(index)))?;
    }
    require!(
        storage == found_storage,
        MEMORY,
        "the result must point into `{storage}`, found `{found_storage}`"
    );
    subject.same_type(rules::MEMORY, "what the result points to", ty, found)
}

pub fn block_transfer(subject: &Subject) -> Checked {
    let ir = subject.ir;
    let value = if subject.operands.len() > 1 { subject.operand(1) } else { subject.result() };
    let component = if ir.vector_length(value).is_some() { ir.component(value) } else { value };
    let pointee = ir.pointee(subject.operand(0)).unwrap_or(component);
    subject.same_type(rules::MEMORY, "the value's components", pointee, component)
}

pub fn cooperative_transfer(subject: &Subject) -> Checked {
    let ir = subject.ir;
    let pointee = ir.pointee(subject.operand(0)).unwrap_or(subject.operand(0));
    require!(
        NUMBERS_OR_BOOLS.or_bf16().accepts(ir, pointee) || ir.vector_length(pointee).is_some(),
        MEMORY,
        "the pointer must point to a scalar or a vector, found `{}`",
        subject.show(pointee)
    );
    let forbidden = match ir.results(subject.operation) {
        [] => MemoryAccess::MakePointerVisible,
        _ => MemoryAccess::MakePointerAvailable,
    };
    let access: MemoryAccess = subject.word(key::MEMORY_OPERAND).unwrap_or_default();
    require!(!access.contains(forbidden), MEMORY, "it cannot have the access `{forbidden}`");
    alignment(subject, key::MEMORY_OPERAND, key::ALIGNMENT)
}

pub fn ordering(subject: &Subject) -> Checked {
    const ORDERS: MemorySemantics = MemorySemantics::Acquire
        .union(MemorySemantics::Release)
        .union(MemorySemantics::AcquireRelease)
        .union(MemorySemantics::SequentiallyConsistent);
    let semantics = subject.word(key::SEMANTICS).or(subject.word(key::MEMORY_SEMANTICS));
    let orders = ORDERS & semantics.unwrap_or_default();
    require!(
        orders.0.count_ones() <= 1,
        MEMORY,
        "memory semantics can have one order only, found `{orders}`"
    );
    Ok(())
}

pub fn task_payload(subject: &Subject) -> Checked {
    let payload = subject.operands.get(3).and_then(|&it| subject.ir.pointer(subject.ir[it].ty));
    match payload {
        Some((_, storage)) if storage != StorageClass::TaskPayloadWorkgroupEXT => {
            fail!(MEMORY, "the payload must be in `TaskPayloadWorkgroupEXT`, found `{storage}`")
        }
        _ => Ok(()),
    }
}
