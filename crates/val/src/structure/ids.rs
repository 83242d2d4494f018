//! Ids: each is defined, is the right kind of thing, and is in reach where it is used.

use spirula_grammar::{Class, ExtInstSet, Op, OpenClDebugInfo, OperandKind};
use spirula_spirv::{Id, Inst, InstId};

use super::{Scope, restricted};
use crate::check::{Cause, Check, Reported, Site};
use crate::facts::{Entity, Hints, Role};
use crate::rules;

#[inline(always)]
pub fn check_result(site: &Site) -> Check<Hints> {
    let (cx, here) = (site.cx, site.inst.index());
    let Some(id) = site.inst.result_type() else { return Ok(Hints::empty()) };
    let is_type =
        |entity: &Entity| entity.role.get() == Role::Type && entity.op != Op::TypeFunction;
    match cx.module.position_of(id) {
        Some(definition) if definition < here && is_type(&cx.entities[definition]) => {}
        _ => wrong_result_type(site, id)?,
    }
    Ok(cx.entities[here].hints)
}

#[cold]
fn wrong_result_type(site: &Site, id: Id) -> Check {
    let definition = position(site, 1, id)?;
    site.cx.sound(definition)?;
    if definition >= site.inst.index() {
        return Err(used_too_early(site, 1, id));
    }
    Err(site.cx.once(Cause::Misplaced(id), || site.wrong_kind(1, "the type of a value").emit()))
}

#[inline]
fn position(site: &Site, word: usize, id: Id) -> Check<InstId> {
    site.cx
        .module
        .position_of(id)
        .ok_or_else(|| site.cx.undefined(id, Some((site.inst.index(), word))))
}

#[inline(always)]
pub fn check_use(site: &Site, scope: &mut Scope, word: usize, id: Id) -> Check<Hints> {
    let definition = position(site, word, id)?;
    let entity = &site.cx.entities[definition];
    if !is_common_use(site, scope, definition, entity) {
        check_use_in_full(site, scope, word, definition)?;
    }
    Ok(entity.hints)
}

/// The few kinds of use that make up most of a module, and that need no more checking here.
#[inline(always)]
fn is_common_use(site: &Site, scope: &mut Scope, definition: InstId, entity: &Entity) -> bool {
    let is_earlier = definition < site.inst.index();
    if entity.role.get() == Role::Value && is_earlier {
        // A phi uses its values in other blocks, even those from its own.
        return if site.op == Op::Phi {
            scope.is_everywhere(definition)
        } else {
            scope.is_at_hand(definition)
        };
    }
    match entity.role.get() {
        Role::Global if definition < scope.globals_end && scope.function.is_some() => {
            scope.uses.record(definition, site.inst.index());
            true
        }
        Role::Poisoned(_) => false,
        Role::Type if is_earlier => {
            site.inst.class() == Class::TypeDeclaration && entity.op != Op::TypeFunction
        }
        // Each branch checks its own labels, and the reader has checked an instruction's set.
        Role::Other if site.inst.class() == Class::ControlFlow => true,
        Role::Other if site.op == Op::ExtInst => is_earlier && definition < scope.globals_end,
        Role::Global if site.op == Op::EntryPoint => true,
        _ => matches!(site.op, Op::Decorate | Op::MemberDecorate | Op::MemberName),
    }
}

#[inline(never)]
fn check_use_in_full(site: &Site, scope: &mut Scope, word: usize, definition: InstId) -> Check {
    let role = site.cx.entities[definition].role.get();
    if role != Role::Value || definition >= site.inst.index() {
        check_unusual_use(site, scope, word, definition, role)?;
    }
    match scope.function {
        _ if role == Role::Function || definition < scope.globals_end => Ok(()),
        Some(function) if site.cx.functions[function].holds(definition) => {
            scope.flow.check_dominance(site, word, definition)
        }
        Some(_) => check_use_from_outside(site, scope, word, definition),
        // Names, decorations and debug info may mention anything.
        None => Ok(()),
    }
}

/// Anything but the use of an ordinary, earlier value.
fn check_unusual_use(
    site: &Site,
    scope: &mut Scope,
    word: usize,
    definition: InstId,
    role: Role,
) -> Check {
    let (cx, index) = (site.cx, word - site.inst.first_argument());
    let id = site.inst.id(index);
    cx.sound(definition)?;
    if definition >= site.inst.index() && !may_refer_forward(site, index, id) {
        return Err(used_too_early(site, word, id));
    }
    if role == Role::Global && scope.function.is_some() {
        scope.uses.record(definition, site.inst.index());
    }
    match role {
        Role::Type if !takes_types(&site.inst) => site.wrong_kind(word, "a value").fail(),
        Role::Other if is_alias_scope(site, definition) => Ok(()),
        Role::Other if !takes_labels(&site.inst) && !takes_types(&site.inst) => {
            site.wrong_kind(word, "a value").fail()
        }
        Role::Value | Role::Global | Role::Other | Role::Poisoned(_) => Ok(()),
        _ => restricted::check(site, scope, word, cx.module.inst(definition), role),
    }
}

fn check_use_from_outside(site: &Site, scope: &Scope, word: usize, definition: InstId) -> Check {
    let cx = site.cx;
    let Some(owner) = cx.functions.holding(definition).map(|function| cx.functions[function].start)
    else {
        return Ok(());
    };
    let id = Id(site.inst.words()[word]);
    Err(cx.once(Cause::Misplaced(id), || {
        let message = format!("{} belongs to another function, {}", cx.name(id), cx.name_of(owner));
        site.error(rules::DOMINANCE, message)
            .at_word(word)
            .defined_here(id)
            .related(owner, "in this function")
            .related(scope.block, "it is used in this block")
            .emit()
    }))
}

#[cold]
fn used_too_early(site: &Site, word: usize, id: Id) -> Reported {
    site.cx.once(Cause::Misplaced(id), || {
        let message = format!("{} is used before its definition", site.cx.name(id));
        site.error(rules::FORWARD_REFERENCE, message).at_word(word).defined_here(id).emit()
    })
}

fn may_refer_forward(site: &Site, index: usize, id: Id) -> bool {
    match site.op {
        Op::Name | Op::MemberName | Op::EntryPoint | Op::ConditionalEntryPointINTEL => true,
        Op::ExecutionMode | Op::ExecutionModeId => true,
        Op::Branch | Op::SelectionMerge | Op::LoopMerge | Op::Phi => true,
        Op::GroupDecorate | Op::GroupMemberDecorate | Op::BranchConditional | Op::Switch => {
            index > 0
        }
        Op::FunctionCall | Op::TypeForwardPointer | Op::GraphEntryPointARM => index == 0,
        Op::ConstantFunctionPointerINTEL | Op::TaskSequenceCreateALTERA => index == 0,
        Op::ConditionalCapabilityINTEL | Op::ConditionalExtensionINTEL => index == 0,
        Op::GetKernelWorkGroupSize | Op::GetKernelPreferredWorkGroupSizeMultiple => index == 0,
        Op::GetKernelMaxNumSubgroups => index == 0,
        Op::GetKernelNDrangeSubGroupCount | Op::GetKernelNDrangeMaxSubGroupSize => index == 1,
        Op::GetKernelLocalSizeForSubgroupCount | Op::CooperativeMatrixPerElementOpNV => index == 1,
        Op::CooperativeMatrixReduceNV => index == 2,
        Op::EnqueueKernel => index == 6,
        Op::CooperativeMatrixLoadTensorNV => index > 3,
        Op::ExtInst | Op::ExtInstWithForwardRefsKHR => {
            index > 1 && extended_may_refer_forward(site, index - 2)
        }
        op => match op.class() {
            Class::Annotation => true,
            Class::TypeDeclaration => site.cx.types.is_announced(id, site.inst.index()),
            _ => false,
        },
    }
}

fn extended_may_refer_forward(site: &Site, operand: usize) -> bool {
    match (site.inst.ext_set(), site.arg(1)) {
        _ if site.inst.has_non_semantic_set() => site.op == Op::ExtInstWithForwardRefsKHR,
        (Some(ExtInstSet::OpenClDebugInfo), OpenClDebugInfo::DebugFunction) => operand == 9,
        (Some(ExtInstSet::OpenClDebugInfo), OpenClDebugInfo::DebugTypeComposite) => operand >= 9,
        (Some(ExtInstSet::DebugInfo), OpenClDebugInfo::DebugFunction) => operand == 9,
        (Some(ExtInstSet::DebugInfo), OpenClDebugInfo::DebugTypeComposite) => operand >= 8,
        _ => false,
    }
}

/// Whether the instruction only says something about its operands, and computes nothing.
pub fn only_describes(inst: &Inst) -> bool {
    match inst.op() {
        Op::ExtInst | Op::ExtInstWithForwardRefsKHR => {
            inst.ext_set().is_none_or(|set| set.is_non_semantic() || set.is_debug_info())
        }
        _ => matches!(inst.class(), Class::Debug | Class::Annotation),
    }
}

/// Whether some argument may be a type. The instruction's own check says which.
fn takes_types(inst: &Inst) -> bool {
    let op =
        if inst.op() == Op::SpecConstantOp { Op(inst.arg::<u32>(0) as u16) } else { inst.op() };
    op.class() == Class::TypeDeclaration
        || only_describes(inst)
        || matches!(
            op,
            Op::Function
                | Op::ExecutionModeId
                | Op::CooperativeMatrixLengthKHR
                | Op::CooperativeMatrixLengthNV
                | Op::UntypedVariableKHR
                | Op::UntypedAccessChainKHR
                | Op::UntypedInBoundsAccessChainKHR
                | Op::UntypedPtrAccessChainKHR
                | Op::UntypedInBoundsPtrAccessChainKHR
                | Op::UntypedArrayLengthKHR
                | Op::UntypedImageTexelPointerEXT
                | Op::ConstantSizeOfEXT
                | Op::SizeOf
                | Op::AbortKHR
                | Op::AsmINTEL
        )
}

/// Whether some argument may be a label, a string, an import or another id without a type.
fn takes_labels(inst: &Inst) -> bool {
    matches!(
        inst.op(),
        Op::Branch
            | Op::BranchConditional
            | Op::Switch
            | Op::Phi
            | Op::SelectionMerge
            | Op::LoopMerge
            | Op::ExtInst
            | Op::ExtInstWithForwardRefsKHR
            | Op::EntryPoint
            | Op::ExecutionMode
            | Op::AliasDomainDeclINTEL
            | Op::AliasScopeDeclINTEL
            | Op::AliasScopeListDeclINTEL
            | Op::IsNodePayloadValidAMDX
    )
}

/// Whether a definition is what the aliasing masks of the site's memory operands take.
fn is_alias_scope(site: &Site, definition: InstId) -> bool {
    matches!(site.cx.entities[definition].op, Op::AliasScopeDeclINTEL | Op::AliasScopeListDeclINTEL)
        && site.inst.kinds().contains(&OperandKind::MemoryAccess)
}
