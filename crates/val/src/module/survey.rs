//! The variables and types of a module, each with its decorations at hand.

use spirula_base::IndexVec;
use spirula_grammar::Op;
use spirula_spirv::InstId;

use super::{Decorated, Marks, Variable};
use crate::check::{Context, Meter, Type};
use crate::facts::{Applied, TypeId};

/// The decorations of a type.
#[derive(Debug, Clone, Copy, Default)]
pub struct TypeDecorations<'c> {
    pub own: Decorated<'c>,
    /// Those of all its members together, in order of member.
    pub members: Decorated<'c>,
    /// Those of the types that it holds and of their members, at any depth but not behind a pointer.
    pub nested: Marks,
}

impl TypeDecorations<'_> {
    #[inline]
    pub fn anywhere(&self) -> Marks {
        self.own.marks | self.members.marks | self.nested
    }
}

pub struct Survey<'c> {
    pub cx: &'c Context<'c>,
    /// The global variables that were sound before these checks, in order.
    pub variables: Vec<Variable<'c>>,
    types: IndexVec<TypeId, TypeDecorations<'c>>,
    /// All decorations of the module, to skip checks that it cannot fail.
    pub marks: Marks,
}

impl<'c> Survey<'c> {
    pub fn of(cx: &'c Context<'c>) -> Self {
        let mut variables = Vec::with_capacity(cx.globals.len());
        let mut types = IndexVec::from(vec![TypeDecorations::default(); cx.types.count()]);
        let mut globals = cx.globals.iter().copied().peekable();
        let mut marks = Marks::default();
        // Decorations and variables are both in order of position.
        for all in cx.decorations.all().chunk_by(|a, b| a.target == b.target) {
            let target = all[0].target;
            let (own, members) =
                all.split_at(all.iter().take_while(|it| it.member.is_none()).count());
            let (own, members) = (Decorated::new(own), Decorated::new(members));
            marks |= own.marks | members.marks;
            if let Some(ty) = cx.entities[target].ty.filter(|&ty| cx.types[ty].inst == target) {
                (types[ty].own, types[ty].members) = (own, members);
            }
            while let Some(global) = globals.next_if(|&global| global <= target) {
                variables.extend(Variable::with(
                    cx,
                    global,
                    if global == target { own } else { Decorated::default() },
                ));
            }
        }
        variables
            .extend(globals.filter_map(|global| Variable::with(cx, global, Decorated::default())));
        let mut this = Self { cx, variables, types, marks };
        this.find_nested();
        this
    }

    fn find_nested(&mut self) {
        for ty in self.types().filter(|ty| ty.op() == Op::TypeStruct || ty.is_array()) {
            let held = |marks, part: Type| marks | self.on(part).anywhere();
            self.types[ty.index()].nested =
                ty.members().chain(ty.element()).fold(Marks::default(), held);
        }
    }

    /// The global variable that an instruction declares.
    #[inline]
    pub fn variable(&self, inst: InstId) -> Option<&Variable<'c>> {
        let index = self.variables.binary_search_by_key(&inst, |variable| variable.inst).ok()?;
        Some(&self.variables[index])
    }

    #[inline]
    pub fn on(&self, ty: Type) -> &TypeDecorations<'c> {
        &self.types[ty.index()]
    }

    /// Whether a type is a `Block` or a `BufferBlock`.
    #[inline]
    pub fn is_block(&self, ty: Type) -> bool {
        self.on(ty).own.marks.any(Marks::BLOCKS)
    }

    /// A struct's members, each with its index and its decorations.
    pub fn members(
        &self,
        ty: Type<'c>,
    ) -> impl Iterator<Item = (u32, Type<'c>, Decorated<'c>)> + use<'c> {
        let mut rest = self.on(ty).members.list;
        (0..).zip(ty.members()).map(move |(index, member)| {
            let own;
            (own, rest) =
                rest.split_at(rest.iter().take_while(|it| it.member == Some(index)).count());
            ty.cx().meter.count(Meter::ENTRY + own.len());
            (index, member, Decorated::new(own))
        })
    }

    /// The types from `ty` inward, for as long as they have or hold one of these decorations.
    pub fn path_to(&self, ty: Type<'c>, marks: Marks) -> impl Iterator<Item = Type<'c>> {
        let leads_there = move |&part: &Type<'c>| {
            self.cx.meter.count(1);
            self.on(part).anywhere().any(marks)
        };
        let step = move |outer: &Type<'c>| outer.members().chain(outer.element()).find(leads_there);
        std::iter::successors(Some(ty).filter(leads_there), step)
    }

    pub fn types(&self) -> impl Iterator<Item = Type<'c>> + use<'c> {
        let cx = self.cx;
        cx.types.all().map(move |id| cx.ty(id))
    }

    /// The types that have or hold a decoration.
    pub fn decorated_types(&self) -> impl Iterator<Item = Type<'c>> {
        self.types
            .enumerate()
            .filter(|(_, on)| !on.anywhere().is_empty())
            .map(|(id, _)| self.cx.ty(id))
    }

    /// What a decoration is on, as in "`%x`" or "member 1 of `%x`".
    #[cold]
    pub fn target_name(&self, applied: &Applied) -> String {
        let name = self.cx.name_of(applied.target);
        applied.member.map_or(name.clone(), |member| format!("member {member} of {name}"))
    }
}
