//! The names and decorations of ids and of members.

use foldhash::HashMap;
use spirula_spirv::grammar::{BuiltIn, Decoration, Op};
use spirula_spirv::{Id, Inst, Module};

use crate::budget::Budget;

/// An id, or a member of a structure.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Target(pub Id, pub Option<u32>);

impl From<Id> for Target {
    fn from(id: Id) -> Self {
        Self(id, None)
    }
}

/// The decorations that reflection shows or needs.
const KEPT: [Decoration; 13] = [
    Decoration::ArrayStride,
    Decoration::Binding,
    Decoration::BufferBlock,
    Decoration::BuiltIn,
    Decoration::Component,
    Decoration::DescriptorSet,
    Decoration::Location,
    Decoration::MatrixStride,
    Decoration::NonReadable,
    Decoration::NonWritable,
    Decoration::Offset,
    Decoration::RowMajor,
    Decoration::SpecId,
];

pub struct Annotations<'b> {
    budget: &'b Budget,
    names: HashMap<Target, String>,
    /// The first parameter of each decoration, or 0.
    decorations: HashMap<(Target, Decoration), u32>,
}

impl<'b> Annotations<'b> {
    pub fn new(module: &Module, budget: &'b Budget) -> Self {
        let mut annotations =
            Self { budget, names: HashMap::default(), decorations: HashMap::default() };
        crate::globals(module).for_each(|inst| annotations.add(inst));
        annotations
    }

    fn add(&mut self, inst: Inst) {
        let (whole, member) = (Target(inst.id(0), None), Target(inst.id(0), inst.try_arg(1)));
        match inst.op() {
            Op::Name => drop(self.names.insert(whole, inst.string(1).into_owned())),
            Op::MemberName => drop(self.names.insert(member, inst.string(2).into_owned())),
            Op::Decorate => self.decorate(whole, inst.arg(1), inst.arg(2)),
            Op::MemberDecorate => self.decorate(member, inst.arg(2), inst.arg(3)),
            Op::GroupDecorate => {
                inst.args_from(1).iter().for_each(|&id| self.copy(whole, Id(id).into()));
            }
            Op::GroupMemberDecorate => {
                for &[id, member] in inst.args_from(1).as_chunks().0 {
                    self.copy(whole, Target(Id(id), Some(member)));
                }
            }
            _ => {}
        }
    }

    fn decorate(&mut self, target: Target, decoration: Decoration, value: u32) {
        if KEPT.contains(&decoration) {
            self.decorations.insert((target, decoration), value);
        }
    }

    fn copy(&mut self, group: Target, target: Target) {
        for decoration in KEPT {
            if let Some(value) = self.get(group, decoration)
                && self.budget.take(2 * size_of::<(Target, Decoration, u32)>())
            {
                self.decorate(target, decoration, value);
            }
        }
    }

    pub fn name(&self, target: impl Into<Target>) -> String {
        let name = self.names.get(&target.into());
        name.filter(|name| self.budget.take(name.len())).cloned().unwrap_or_default()
    }

    pub fn get(&self, target: impl Into<Target>, decoration: Decoration) -> Option<u32> {
        self.decorations.get(&(target.into(), decoration)).copied()
    }

    pub fn has(&self, target: impl Into<Target>, decoration: Decoration) -> bool {
        self.get(target, decoration).is_some()
    }

    pub fn built_in(&self, target: impl Into<Target>) -> Option<BuiltIn> {
        self.get(target, Decoration::BuiltIn).map(BuiltIn)
    }
}
