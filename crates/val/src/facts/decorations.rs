//! The decorations of each id and member, with groups expanded.

use spirula_base::IndexVec;
use spirula_grammar::{Decoration, Op, OperandKind};
use spirula_spirv::{Id, Inst, InstId, Module};

use super::{Entity, Hints};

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

pub struct Decorations {
    /// In order of target, then of member with the target's own first, then as in the module.
    all: Vec<Applied>,
    /// The instruction at which groups came to more than [`MAX_FROM_GROUPS`](Self::MAX_FROM_GROUPS).
    pub overflow: Option<InstId>,
}

impl Decorations {
    /// Groups multiply, so a small module could otherwise ask for gigabytes.
    pub const MAX_FROM_GROUPS: usize = 1 << 22;

    pub(super) fn collect(
        module: &Module,
        annotations: &[InstId],
        entities: &mut IndexVec<InstId, Entity>,
    ) -> Self {
        let insts = annotations.iter().map(|&index| module.inst(index));
        let mut all = Vec::with_capacity(annotations.len());
        all.extend(insts.clone().filter_map(|inst| direct(module, &inst)));
        let mut this = Self { all, overflow: None };
        this.sort();

        let mut copies = Vec::new();
        for inst in
            insts.filter(|inst| matches!(inst.op(), Op::GroupDecorate | Op::GroupMemberDecorate))
        {
            let group = module.definition(inst.id(0)).filter(|it| it.op() == Op::DecorationGroup);
            let decorations = group.map_or(&[][..], |group| this.on(group.index()));
            if copies.len() + decorations.len() * inst.args().len() > Self::MAX_FROM_GROUPS {
                this.overflow = Some(inst.index());
                break;
            }
            for (index, id) in inst.ids().skip(1) {
                let Some(target) = module.position_of(id) else { continue };
                let member = (inst.op() == Op::GroupMemberDecorate).then(|| inst.arg(index + 1));
                copies.extend(decorations.iter().map(|&it| Applied { target, member, ..it }));
            }
        }
        if !copies.is_empty() {
            this.all.append(&mut copies);
            this.sort();
        }
        this.all.iter().for_each(|applied| entities[applied.target].hints |= Hints::DECORATED);
        this
    }

    fn sort(&mut self) {
        self.all.sort_by_key(|applied| (applied.target, applied.member));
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
        &from[..from.partition_point(|applied| key(applied) == (target, member))]
    }
}

/// The string forms apply only the decorations that take a string.
fn direct(module: &Module, inst: &Inst) -> Option<Applied> {
    let member = match inst.op() {
        Op::Decorate | Op::DecorateId | Op::DecorateString => None,
        Op::MemberDecorate | Op::MemberDecorateString | Op::MemberDecorateIdEXT => {
            Some(inst.arg(1))
        }
        _ => return None,
    };
    let at = 1 + usize::from(member.is_some());
    let is_string_form = matches!(inst.op(), Op::DecorateString | Op::MemberDecorateString);
    if is_string_form && !inst.kinds().contains(&OperandKind::LiteralString) {
        return None;
    }
    let target = module.position_of(inst.arg::<Id>(0))?;
    Some(Applied {
        target,
        member,
        kind: inst.arg(at),
        value: inst.arg(at + 1),
        inst: inst.index(),
    })
}
