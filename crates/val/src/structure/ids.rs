//! Ids: each is defined, is the right kind of thing, and is in reach where it is used.

use std::ops::Range;

use spirula_grammar::{Class, ExtInstSet, Op, OpenClDebugInfo};
use spirula_spirv::{Id, Inst, InstId};

use super::{Available, restricted};
use crate::check::{Cause, Check, Reported, Site};
use crate::facts::{Entity, Function, GlobalUses, Role};
use crate::flow::Flow;
use crate::rules;

/// Where the instruction under check stands.
pub struct Scope<'s> {
    /// Its function, if it is in one, and that function's control flow.
    pub function: Option<(&'s Function, &'s Flow)>,
    pub uses: &'s mut GlobalUses,
    pub available: &'s mut Available,
    /// The definitions from the first function up to its block. The others are in reach.
    pub distant: Range<InstId>,
}

#[inline(always)]
pub fn check_result(site: &Site) -> Check {
    let (cx, inst) = (site.cx, &site.inst);
    let Some(result) = inst.result() else { return Ok(()) };
    if result.0 >= cx.module.header().bound {
        return Err(beyond_bound(site, result));
    }
    let Some(id) = inst.result_type() else { return Ok(()) };
    let is_type =
        |entity: &Entity| entity.role.get() == Role::Type && entity.op != Op::TypeFunction;
    match cx.module.position_of(id) {
        Some(definition) if definition < inst.index() && is_type(&cx.entities[definition]) => {
            Ok(())
        }
        _ => wrong_result_type(site, id),
    }
}

#[cold]
fn beyond_bound(site: &Site, id: Id) -> Reported {
    site.cx.once(Cause::SmallBound, || {
        let message = format!(
            "id {} is not below the header's bound of {}",
            id.0,
            site.cx.module.header().bound
        );
        site.error(rules::HEADER, message).at_word(site.inst.first_argument() - 1).emit()
    })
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

fn position(site: &Site, word: usize, id: Id) -> Check<InstId> {
    site.cx
        .module
        .position_of(id)
        .ok_or_else(|| site.cx.undefined(id, Some((site.inst.index(), word))))
}

#[inline(always)]
pub fn check_use(site: &Site, scope: &mut Scope, word: usize, id: Id) -> Check {
    match site.cx.module.position_of(id) {
        Some(definition) if is_routine_use(site, scope, definition) => Ok(()),
        _ => check_use_in_full(site, scope, word, id),
    }
}

/// The few kinds of use that make up most of a module, and that need no more checking here.
#[inline(always)]
fn is_routine_use(site: &Site, scope: &mut Scope, definition: InstId) -> bool {
    let (entity, is_earlier) = (&site.cx.entities[definition], definition < site.inst.index());
    match entity.role.get() {
        Role::Value if is_earlier => !scope.distant.contains(&definition),
        Role::Global if is_earlier && scope.function.is_some() => {
            scope.uses.record(definition, site.inst.index());
            scope.distant.start > definition
        }
        Role::Poisoned(_) => false,
        Role::Type if is_earlier => {
            site.inst.class() == Class::TypeDeclaration && entity.op != Op::TypeFunction
        }
        // Each branch checks its own labels.
        Role::Other if site.inst.class() == Class::ControlFlow => true,
        _ => matches!(site.op, Op::Decorate | Op::MemberDecorate | Op::MemberName),
    }
}

#[inline(never)]
fn check_use_in_full(site: &Site, scope: &mut Scope, word: usize, id: Id) -> Check {
    let (definition, user) = (position(site, word, id)?, site.inst.index());
    let role = site.cx.entities[definition].role.get();
    if role != Role::Value || definition >= user {
        check_unusual_use(site, scope, word, definition, role)?;
    }
    match scope.function {
        _ if role == Role::Function || definition < scope.distant.start => Ok(()),
        Some((function, flow)) if function.holds(definition) => {
            flow.check_dominance(site, word, definition)
        }
        Some(_) => check_use_from_outside(site, word, definition),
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
        Role::Other if !takes_labels(&site.inst) && !takes_types(&site.inst) => {
            site.wrong_kind(word, "a value").fail()
        }
        Role::Value | Role::Global | Role::Other | Role::Poisoned(_) => Ok(()),
        _ => restricted::check(site, scope, word, cx.module.inst(definition), role),
    }
}

fn check_use_from_outside(site: &Site, word: usize, definition: InstId) -> Check {
    let cx = site.cx;
    let Some(owner) = cx.function_of(definition).map(|function| cx.functions[function].start)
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
        (set, _) if set.is_none_or(ExtInstSet::is_non_semantic) => {
            site.op == Op::ExtInstWithForwardRefsKHR
        }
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
        Op::ExtInst | Op::ExtInstWithForwardRefsKHR => inst
            .ext_set()
            .is_none_or(|set| set.is_non_semantic() || super::sections::is_debug_info(set)),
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
    ) || inst.kinds().contains(&spirula_grammar::OperandKind::MemoryAccess)
}
