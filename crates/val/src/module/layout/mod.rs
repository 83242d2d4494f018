//! Explicit layouts: which types need one, which must not have one, and the rules of alignment.

mod alignment;
mod extent;
mod fault;
mod forbidden;
mod row_major;

use alignment::{Layouts, Rules};
use spirula_grammar::{Capability, Decoration, Op, StorageClass};
use spirula_spirv::{Id, Inst};

use super::resources::is_heap;
use crate::check::{Check, Context, Type};
use crate::facts::Role;
use crate::module::{Survey, Variable};

pub fn check(survey: &Survey) {
    let cx = survey.cx;
    let mut layouts = Layouts::new(survey);
    for variable in &survey.variables {
        cx.visit(variable.inst, || check_variable(&mut layouts, variable));
    }
    if cx.has(Capability::PhysicalStorageBufferAddresses) {
        check_physical_pointers(&mut layouts);
    }
    if !cx.is_vulkan() {
        return;
    }
    if cx.has(Capability::UntypedPointersKHR) {
        check_untyped_accesses(&mut layouts);
    }
    if cx.has(Capability::PhysicalStorageBufferAddresses) {
        row_major::check(survey);
    }
    forbidden::check(survey);
}

fn check_variable<'c>(layouts: &mut Layouts<'_, 'c>, variable: &Variable<'c>) -> Check {
    let (survey, class) = (layouts.survey, variable.class);
    let cx = survey.cx;
    let block = match class {
        StorageClass::Uniform | StorageClass::StorageBuffer | StorageClass::PushConstant => {
            variable.data.map(Type::without_outer_array)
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

fn check_untyped_accesses(layouts: &mut Layouts) {
    let (survey, cx) = (layouts.survey, layouts.survey.cx);
    let is_in_heap = |pointer: Id| {
        let Some(origin) = cx.module.definition(pointer).map(|it| cx.origin(it)) else {
            return false;
        };
        origin.op() == Op::BufferPointerEXT || survey.variable(origin.index()).is_some_and(is_heap)
    };
    let insts = cx.module.insts().filter(|inst| !inst.is_damaged());
    let (in_heaps, others): (Vec<_>, Vec<_>) = insts
        .filter_map(|inst| Some((inst, untyped_access(cx, inst)?)))
        .partition(|it| is_in_heap(it.1.0));
    for (inst, (_, class, ty)) in others {
        _ = check_pointee(layouts, ty, class, inst);
    }
    // spirv-val checks nothing that is reached through a descriptor heap.
    for (inst, (_, class, ty)) in in_heaps {
        _ = cx.advise(|| check_pointee(layouts, ty, class, inst));
    }
}

/// The pointer of an untyped access, its storage class, and the type as which the access sees it.
fn untyped_access<'c>(cx: &'c Context<'c>, inst: Inst) -> Option<(Id, StorageClass, Type<'c>)> {
    let type_of = |id| cx.type_of(id).ok()?;
    let (pointer, ty) = match inst.op() {
        Op::UntypedAccessChainKHR
        | Op::UntypedInBoundsAccessChainKHR
        | Op::UntypedPtrAccessChainKHR
        | Op::UntypedInBoundsPtrAccessChainKHR
        | Op::UntypedArrayLengthKHR => (inst.id(1), cx.as_type(inst.id(0)).ok()??),
        Op::Load | Op::Store if type_of(inst.id(0))?.pointee().is_some() => return None,
        Op::Load => (inst.id(0), cx.as_type(inst.result_type()?).ok()??),
        Op::Store => (inst.id(0), type_of(inst.id(1))?),
        _ => return None,
    };
    Some((pointer, type_of(pointer)?.storage_class()?, ty))
}

fn check_pointee<'c>(
    layouts: &mut Layouts<'_, 'c>,
    ty: Type<'c>,
    class: StorageClass,
    user: Inst,
) -> Check {
    let survey = layouts.survey;
    let ty = Some(ty.without_outer_array()).filter(|&block| survey.is_block(block)).unwrap_or(ty);
    layouts.check(ty, Rules::of(survey, class, ty), user.index())
}
