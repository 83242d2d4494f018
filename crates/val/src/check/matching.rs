//! Types that differ in their ids, but match part by part.

use foldhash::HashSet;
use spirula_grammar::{Decoration, Op};

use super::{Check, Meter, Type};

impl Type<'_> {
    /// Whether the types are equal, or are arrays or structs whose parts match in this way.
    pub fn logically_matches(self, other: Self) -> Check<bool> {
        self.matches_by(other, |a, b| match a.op() {
            Op::TypeArray => a.inst().id(1) == b.inst().id(1),
            op => op == Op::TypeStruct,
        })
    }

    /// Whether the types are equal, or are structs with such members at the same offsets.
    pub fn has_layout_of(self, other: Self) -> Check<bool> {
        let offset = |ty: Self, member| {
            ty.cx()
                .decoration_on(ty.position(), Some(member), Decoration::Offset)
                .map(|it| it.value)
        };
        self.matches_by(other, |a, b| {
            let agree =
                |member| offset(a, member).zip(offset(b, member)).is_none_or(|(a, b)| a == b);
            a.op() == Op::TypeStruct && (0..a.members().len() as u32).all(agree)
        })
    }

    /// `fit` is asked about each pair of different parts that have the same opcode and count.
    fn matches_by(self, other: Self, fit: impl Fn(Self, Self) -> bool) -> Check<bool> {
        // Types can share parts, so without `seen` the walk could take exponential time.
        let (mut work, mut seen) = (vec![(self, other)], HashSet::default());
        while let Some((a, b)) = work.pop() {
            if a == b || !seen.insert((a.id(), b.id())) {
                continue;
            }
            self.cx().spend(Meter::ENTRY * (1 + a.members().len()))?;
            if a.op() != b.op() || a.count() != b.count() || !fit(a, b) {
                return Ok(false);
            }
            work.extend(a.members().zip(b.members()).chain(a.element().zip(b.element())));
        }
        Ok(true)
    }
}
