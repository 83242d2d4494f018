//! The annotation instructions by themselves: their form, and their operands.

use foldhash::HashSet;
use spirula_grammar::{Decoration, FPFastMathMode, Op, OperandKind};

use crate::check::{Check, INT, Site, Traits, Type, words};
use crate::instructions::is_descriptor;
use crate::rules;

pub fn check_annotation(site: &Site) -> Check {
    match site.op {
        Op::Decorate => check_decorate(site),
        Op::DecorateId => check_decorate_id(site),
        Op::MemberDecorate => check_member(site, 0),
        Op::MemberDecorateIdEXT => check_member_decorate_id(site),
        Op::GroupDecorate | Op::GroupMemberDecorate => check_group(site),
        Op::DecorateString | Op::MemberDecorateString => site.advise(|| check_takes_string(site)),
        _ => Ok(()),
    }
}

fn takes_ids(site: &Site) -> bool {
    site.inst.ids().nth(1).is_some()
}

fn check_takes_string(site: &Site) -> Check {
    let at = 1 + usize::from(site.op == Op::MemberDecorateString);
    let (kind, name) = (site.arg::<Decoration>(at), site.name());
    site.ensure(
        site.inst.kinds().contains(&OperandKind::LiteralString),
        at,
        rules::DECORATION_OPERAND,
        format_args!("`{kind}` takes no string, so {name} cannot apply it"),
    )
}

fn check_decorate(site: &Site) -> Check {
    let kind: Decoration = site.arg(1);
    let error = |message: String| site.error_at(1, rules::DECORATION_OPERAND, message);
    match kind {
        Decoration::GLSLShared | Decoration::GLSLPacked if site.cx.is_vulkan() => {
            error(format!("Vulkan has no `{kind}` layout"))
                .vuid("VUID-StandaloneSpirv-GLSLShared-04669")
                .fail()
        }
        Decoration::FPFastMathMode => check_fast_math_flags(site, 2, site.arg(2)),
        // The core decorations with a literal are most of what modules have.
        Decoration(0..=26 | 28..=45) => Ok(()),
        // Its extension has it in an `OpDecorate`, although it takes an id.
        Decoration::ConditionalINTEL => Ok(()),
        _ if takes_ids(site) => {
            error(format!("`{kind}` takes an id, so it needs `OpDecorateId`")).fail()
        }
        _ => Ok(()),
    }
}

/// Checks fast-math flags that come from the argument at `index`.
pub fn check_fast_math_flags(site: &Site, index: usize, flags: FPFastMathMode) -> Check {
    let needed = FPFastMathMode::AllowContract.union(FPFastMathMode::AllowReassoc);
    if flags.contains(FPFastMathMode::AllowTransform) && !flags.contains(needed) {
        let message = "`AllowTransform` needs `AllowContract` and `AllowReassoc` beside it";
        return site.error_at(index, rules::OPERAND_VALUE, message).fail();
    }
    Ok(())
}

fn check_decorate_id(site: &Site) -> Check {
    let (kind, target) = (site.arg::<Decoration>(1), site.definition(0)?);
    if target.op() == Op::DecorationGroup {
        let message = "`OpDecorateId` cannot decorate a group";
        return site.error_at(0, rules::DECORATION_TARGET, message).fail();
    }
    if !takes_ids(site) || kind == Decoration::ConditionalINTEL {
        let message = format!("`{kind}` needs `OpDecorate`, not `OpDecorateId`");
        return site.error_at(1, rules::DECORATION_OPERAND, message).fail();
    }
    check_parameters_come_first(site)?;
    if kind != Decoration::ArrayStrideIdEXT {
        return Ok(());
    }
    if site.value(2)?.require(INT.bits(32))?.known_integer() == Some(0) {
        return site.error_at(2, rules::DECORATION_OPERAND, "an array's stride cannot be 0").fail();
    }
    let array = site.cx.as_type(site.id(0))?.filter(|ty| ty.is_array());
    if !array.is_some_and(holds_descriptor) {
        let message = "`ArrayStrideIdEXT` is only for array types that hold descriptors";
        return site.error_at(0, rules::DECORATION_TARGET, message).defined_here(site.id(0)).fail();
    }
    Ok(())
}

fn check_member_decorate_id(site: &Site) -> Check {
    check_member(site, 0)?;
    let kind: Decoration = site.arg(2);
    if kind != Decoration::OffsetIdEXT {
        let message = format!("`OpMemberDecorateIdEXT` is only for `OffsetIdEXT`, found `{kind}`");
        return site.error_at(2, rules::DECORATION_OPERAND, message).fail();
    }
    if !holds_descriptor(site.type_argument(0)?.ty) {
        let message = "`OffsetIdEXT` is only for the members of structs that hold descriptors";
        return site.error_at(0, rules::DECORATION_TARGET, message).defined_here(site.id(0)).fail();
    }
    site.value(3)?.require(INT.bits(32))?;
    check_parameters_come_first(site)
}

fn holds_descriptor(ty: Type) -> bool {
    match ty.without_arrays() {
        // Where there are heaps, descriptors are the only opaque types that a struct can hold.
        leaf if leaf.op() == Op::TypeStruct => leaf.holds(Traits::OPAQUE),
        leaf => is_descriptor(leaf),
    }
}

fn check_parameters_come_first(site: &Site) -> Check {
    let target = site.cx.position(site.id(0))?;
    for (index, id) in site.inst.ids().skip(1) {
        if site.cx.position(id)? >= target {
            let (name, target) = (site.cx.name(id), site.cx.name_of(target));
            let message = format!("{name} must be defined before {target}, which it decorates");
            return site
                .error_at(index, rules::DECORATION_OPERAND, message)
                .defined_here(id)
                .fail();
        }
    }
    Ok(())
}

/// Checks the struct at an argument, and the index of a member after it.
fn check_member(site: &Site, index: usize) -> Check {
    let count = site.defined_by(index, Op::TypeStruct)?.args().len();
    let member: u32 = site.arg(index + 1);
    if member as usize >= count {
        let (name, count) = (site.cx.name(site.id(index)), words::counted(count, "member"));
        let message = format!("{name} has {count}, so there is no member {member}");
        let draft = site.error_at(index + 1, rules::DECORATION_OPERAND, message);
        return draft.defined_here(site.id(index)).fail();
    }
    Ok(())
}

fn check_group(site: &Site) -> Check {
    site.defined_by(0, Op::DecorationGroup)?;
    let mut seen = HashSet::default();
    for (index, id) in site.inst.ids().skip(1) {
        if site.op == Op::GroupMemberDecorate {
            check_member(site, index)?;
        } else if site.definition(index)?.op() == Op::DecorationGroup {
            let message = format!("a group cannot decorate a group, such as {}", site.cx.name(id));
            return site.error_at(index, rules::DECORATION_TARGET, message).fail();
        } else if !seen.insert(id) {
            let message = format!("{} is listed twice", site.cx.name(id));
            return site.error_at(index, rules::DECORATION_TARGET, message).fail();
        }
    }
    Ok(())
}
