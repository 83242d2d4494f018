//! Explicit layouts: which types need one, which must not have one, and the rules of alignment.

mod alignment;
mod extent;
mod forbidden;
mod row_major;

use alignment::{Layouts, Rules};
use spirula_grammar::{Capability, Decoration, Op, StorageClass};
use spirula_spirv::Inst;

use super::survey::{Survey, Variable, one_of};
use crate::check::{Check, Context, Type};
use crate::facts::Role;

pub fn check(survey: &Survey) {
    let cx = survey.cx;
    let mut layouts = Layouts::new(survey);
    for variable in &survey.variables {
        cx.visit(variable.inst, || check_variable(&mut layouts, variable));
    }
    if cx.has(Capability::PhysicalStorageBufferAddresses) { check_physical_pointers(&mut layouts); }
if !cx.is_vulkan() { return; }
    if cx.has(Capability::UntypedPointersKHR) {
        for inst in cx.module.insts().filter(|inst| cx.sound(inst.index()).is_ok()) {
            if let Some((ty, class)) = untyped_access(cx, inst) {
                _ = check_pointee(&mut layouts, ty, class, inst);
            }
        }
    }
    if cx.has(Capability::PhysicalStorageBufferAddresses) { row_major::check(survey); }
forbidden::check(survey);
}

fn check_variable<'c>(layouts: &mut Layouts<'_, 'c>, variable: &Variable<'c>) -> Check {
    let (survey, class) = (layouts.survey, variable.class);
    let cx = survey.cx;
    let block = match class {
        StorageClass::Uniform | StorageClass::StorageBuffer | StorageClass::PushConstant => {
            variable.data.map(one_of)
        }
        StorageClass::Workgroup if cx.has(Capability::WorkgroupMemoryExplicitLayoutKHR) => {
            variable.data
        }
        _ => None,
    };
    let is_laid_out = |&block: &Type| {
        let own = survey.on(block).own;
        block.op() == Op::TypeStruct
            && (own.has(Decoration::Block)
                || class == StorageClass::Uniform && survey.is_block(block))
    };
    let Some(block) = block.filter(is_laid_out) else { return Ok(()) };
    layouts.require_complete(block, variable.inst)?;
    if cx.is_vulkan() {
        layouts.check(block, Rules::of(survey, class, block), variable.inst)?;
    }
    Ok(())
}

/// Checks what the pointers into physical storage point to. A type that no value has is exempt.
fn check_physical_pointers(layouts: &mut Layouts) {
    const CLASS: StorageClass = StorageClass::PhysicalStorageBuffer;
    let cx = layouts.survey.cx;
    let mut pending = vec![false; cx.types.count()];
    for ty in layouts.survey.types() {
        pending[ty.index().index()] = ty.storage_class() == Some(CLASS);
    }
    for (position, entity) in cx.entities.enumerate() {
        let Some(pointer) = entity.ty.filter(|ty| pending[ty.index()]) else { continue };
        if matches!(entity.role.get(), Role::Type | Role::Poisoned(_)) {
            continue;
        }
        pending[pointer.index()] = false;
        if let Some(pointee) = cx.ty(pointer).pointee() {
            _ = check_pointee(layouts, pointee, CLASS, cx.module.inst(position));
        }
    }
}

/// The type as which an instruction sees the memory behind an untyped pointer.
fn untyped_access<'c>(cx: &'c Context<'c>, inst: Inst) -> Option<(Type<'c>, StorageClass)> {
    let type_of = |id| cx.type_of(id).ok()?;
    let (ty, pointer) = match inst.op() {
        Op::UntypedAccessChainKHR
        | Op::UntypedInBoundsAccessChainKHR
        | Op::UntypedPtrAccessChainKHR
        | Op::UntypedInBoundsPtrAccessChainKHR
        | Op::UntypedArrayLengthKHR => (cx.as_type(inst.id(0)).ok()?, type_of(inst.id(1))?),
        Op::Load => (type_of(inst.result()?), type_of(inst.id(0))?),
        Op::Store => (type_of(inst.id(1)), type_of(inst.id(0))?),
        _ => return None,
    };
    let is_typed_access = matches!(inst.op(), Op::Load | Op::Store) && pointer.pointee().is_some();
    ty.zip(pointer.storage_class()).filter(|_| !is_typed_access)
}

fn check_pointee<'c>(
    layouts: &mut Layouts<'_, 'c>,
    ty: Type<'c>,
    class: StorageClass,
    user: Inst,
) -> Check {
    let survey = layouts.survey;
    let ty = Some(one_of(ty)).filter(|&block| survey.is_block(block)).unwrap_or(ty);
    layouts.check(ty, Rules::of(survey, class, ty), user.index())
}
