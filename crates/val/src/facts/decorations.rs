//! The decorations of each id and member, with groups expanded.

use spirula_grammar::{Decoration, Op, OperandKind};
use spirula_spirv::{Id, Inst, InstId, Module};

/// A decoration on an id, or on a member of a struct.
#[derive(Debug, Clone, Copy)]
pub struct Applied {
    /// The definition of the decorated id.
    pub target: InstId,
    pub member: Option<u32>,
    pub kind: Decoration,
    /// Its first parameter, or 0.
    pub value: u32,
    /// The instruction that spells it out. For one that came through a group, it decorates the group.
    pub inst: InstId,
}

#[derive(Default)]
pub struct Decorations {
    /// In order of target, then of member with the target's own first, then as in the module.
    all: Vec<Applied>,
    /// The instructions that apply groups.
    group_uses: Vec<InstId>,
    /// The instruction at which groups came to more than [`MAX_FROM_GROUPS`](Self::MAX_FROM_GROUPS).
    pub overflow: Option<InstId>,
}

impl Decorations {
    /// Groups multiply, so a small module could otherwise ask for gigabytes.
    pub const MAX_FROM_GROUPS: usize = 1 << 20;

    pub(super) fn clear(&mut self) {
        self.all.clear();
        self.group_uses.clear();
        self.overflow = None;
    }

    #[inline]
    pub(super) fn see(&mut self, module: &Module, inst: Inst) {
        match inst.op() {
            Op::GroupDecorate | Op::GroupMemberDecorate => self.group_uses.push(inst.index()),
            _ if let Some(applied) = direct(module, inst) => self.all.push(applied),
            _ => {}
        }
    }

    pub(super) fn finish(&mut self, module: &Module) {
        self.sort();
        let mut copies = Vec::new();
        for inst in self.group_uses.iter().map(|&index| module.inst(index)) {
            let group = module.definition(inst.id(0)).filter(|it| it.op() == Op::DecorationGroup);
            let decorations = group.map_or(&[][..], |group| self.on(group.index()));
            if copies.len() + decorations.len() * inst.ids().skip(1).count() > Self::MAX_FROM_GROUPS
            {
                self.overflow = Some(inst.index());
                break;
            }
            for (index, id) in inst.ids().skip(1) {
                let Some(target) = module.position_of(id) else { continue };
                let member = (inst.op() == Op::GroupMemberDecorate).then(|| inst.arg(index + 1));
                copies.extend(decorations.iter().map(|&it| Applied { target, member, ..it }));
            }
        }
        if !copies.is_empty() {
            self.all.append(&mut copies);
            self.sort();
        }
    }

    fn sort(&mut self) {
        self.all.sort_by_key(|it| {
            (it.target.index() as u64) << 33 | it.member.map_or(0, |member| u64::from(member) + 1)
        });
    }

    /// Every decoration, in order of target and member.
    pub fn all(&self) -> &[Applied] {
        &self.all
    }

    /// The decorations of a definition, then those of its members in order.
    pub fn on(&self, target: InstId) -> &[Applied] {
        let from = &self.all[self.all.partition_point(|applied| applied.target < target)..];
        &from[..from.partition_point(|applied| applied.target == target)]
    }

    /// The decorations of one member, or with `None` those of the definition itself.
    pub fn on_member(&self, target: InstId, member: Option<u32>) -> &[Applied] {
        let key = |applied: &Applied| (applied.target, applied.member);
        let from = &self.all[self.all.partition_point(|applied| key(applied) < (target, member))..];
        &from[..from.iter().take_while(|applied| key(applied) == (target, member)).count()]
    }
}

/// The string forms apply only the decorations that take a string.
#[inline]
fn direct(module: &Module, inst: Inst) -> Option<Applied> {
    let (target, member, kind, parameters) = match (inst.op(), inst.words()) {
        (Op::DecorateString | Op::MemberDecorateString, _)
            if !inst.kinds().contains(&OperandKind::LiteralString) =>
        {
            return None;
        }
        (Op::Decorate | Op::DecorateId | Op::DecorateString, &[_, target, kind, ref rest @ ..]) => {
            (target, None, kind, rest)
        }
        (
            Op::MemberDecorate | Op::MemberDecorateString | Op::MemberDecorateIdEXT,
            &[_, target, member, kind, ref rest @ ..],
        ) => (target, Some(member), kind, rest),
        _ => return None,
    };
    let (target, value) =
        (module.position_of(Id(target))?, parameters.first().copied().unwrap_or(0));
    Some(Applied { target, member, kind: Decoration(kind), value, inst: inst.index() })
}
