//! Decorations that cannot stand together on one id or member.

use spirula_grammar::{Decoration, Op};

use super::came_through_group;
use crate::facts::Applied;
use crate::module::{Marks, Survey};
use crate::rules;

fn opposite(kind: Decoration) -> Option<Decoration> {
    Some(match kind {
        Decoration::Block => Decoration::BufferBlock,
        Decoration::BufferBlock => Decoration::Block,
        Decoration::RowMajor => Decoration::ColMajor,
        Decoration::ColMajor => Decoration::RowMajor,
        Decoration::Restrict => Decoration::Aliased,
        Decoration::Aliased => Decoration::Restrict,
        Decoration::RestrictPointer => Decoration::AliasedPointer,
        Decoration::AliasedPointer => Decoration::RestrictPointer,
        Decoration::Offset => Decoration::OffsetIdEXT,
        Decoration::OffsetIdEXT => Decoration::Offset,
        Decoration::FPFastMathMode => Decoration::NoContraction,
        Decoration::NoContraction => Decoration::FPFastMathMode,
        _ => return None,
    })
}

/// Checks the decorations of one id or member, up to the first conflict.
pub fn check(survey: &Survey, on_one: &[Applied]) {
    let mut seen = Marks::default();
    for (index, applied) in on_one.iter().enumerate() {
        let (kind, own) = (applied.kind, Marks::one(applied.kind));
        let suspect =
            own.is_empty() || seen.any(own) || opposite(kind).is_some_and(|it| seen.has(it));
        seen |= own;
        if !suspect || may_repeat(survey, applied) {
            continue;
        }
        let clashes = |other: &&Applied| other.kind == kind || Some(other.kind) == opposite(kind);
        if let Some(earlier) = on_one[..index].iter().find(clashes) {
            return report(survey, earlier, applied);
        }
    }
}

fn may_repeat(survey: &Survey, applied: &Applied) -> bool {
    matches!(applied.kind, Decoration::FuncParamAttr | Decoration::UserSemantic)
        || matches!(
            survey.cx.module.inst(applied.inst).op(),
            Op::DecorateId | Op::DecorateString | Op::MemberDecorateString
        )
}

#[cold]
fn report(survey: &Survey, earlier: &Applied, later: &Applied) {
    let cx = survey.cx;
    cx.visit(later.inst, || {
        cx.sound(earlier.inst)?;
        let (name, first, second) = (survey.target_name(later), earlier.kind, later.kind);
        let message = if first == second {
            format!("{name} has `{first}` twice")
        } else {
            format!("{name} cannot have both `{first}` and `{second}`")
        };
        cx.error(rules::DECORATION_CONFLICT, later.inst, message)
            .related(earlier.inst, "this is the first")
            .related(later.target, "both decorate this")
            .fail_or_warn(!came_through_group(cx, later))
    });
}
