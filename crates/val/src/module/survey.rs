//! The variables and types of a module, each with its decorations at hand.

use std::cell::Cell;
use std::ops::{BitOr, BitOrAssign};

use spirula_base::IndexVec;
use spirula_grammar::{Decoration, Op, StorageClass};
use spirula_spirv::{Id, InstId};

use crate::check::{Context, Type};
use crate::facts::{Applied, TypeId};

/// A set of decorations. It can hold the core ones, and the later ones that rules ask about.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Marks(u64);

impl Marks {
    pub const BLOCKS: Self = Self::of(&[Decoration::Block, Decoration::BufferBlock]);
    pub const ARRAY_STRIDES: Self =
        Self::of(&[Decoration::ArrayStride, Decoration::ArrayStrideIdEXT]);

    /// The set of one decoration, or the empty set if it has no bit.
    #[inline]
    pub const fn one(kind: Decoration) -> Self {
        Self(match kind {
            Decoration(core @ 0..48) => 1 << core,
            Decoration::ArrayStrideIdEXT => 1 << 48,
            Decoration::OffsetIdEXT => 1 << 49,
            Decoration::PerPrimitiveEXT => 1 << 50,
            Decoration::PerVertexKHR => 1 << 51,
            Decoration::PerViewNV => 1 << 52,
            Decoration::ViewportRelativeNV => 1 << 53,
            Decoration::RestrictPointer => 1 << 54,
            Decoration::AliasedPointer => 1 << 55,
            Decoration::ExplicitInterpAMD => 1 << 56,
            _ => 0,
        })
    }

    pub const fn of(kinds: &[Decoration]) -> Self {
        match kinds {
            [] => Self(0),
            [first, rest @ ..] => Self(Self::one(*first).0 | Self::of(rest).0),
        }
    }

    #[inline]
    pub fn has(self, kind: Decoration) -> bool {
        self.any(Self::one(kind))
    }

    #[inline]
    pub fn any(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    pub fn within(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl BitOr for Marks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Marks {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// The decorations of one id, or of one member.
#[derive(Debug, Clone, Copy, Default)]
pub struct Decorated<'c> {
    pub list: &'c [Applied],
    pub marks: Marks,
}

impl<'c> Decorated<'c> {
    #[inline]
    pub fn new(list: &'c [Applied]) -> Self {
        let marks = list.iter().fold(Marks::default(), |marks, it| marks | Marks::one(it.kind));
        Self { list, marks }
    }

    #[inline]
    pub fn has(&self, kind: Decoration) -> bool {
        self.marks.has(kind)
    }

    /// The first decoration that is one of these.
    #[inline]
    pub fn first_of(&self, kinds: Marks) -> Option<&'c Applied> {
        self.marks.any(kinds).then(|| self.list.iter().find(|it| kinds.has(it.kind)))?
    }

    #[inline]
    pub fn get(&self, kind: Decoration) -> Option<&'c Applied> {
        self.first_of(Marks::one(kind))
    }

    #[inline]
    pub fn value(&self, kind: Decoration) -> Option<u32> {
        self.get(kind).map(|applied| applied.value)
    }
}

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

/// An `OpVariable` or an `OpUntypedVariableKHR`.
pub struct Variable<'c> {
    pub inst: InstId,
    pub class: StorageClass,
    pub pointer: Type<'c>,
    /// What it holds. An untyped variable need not say.
    pub data: Option<Type<'c>>,
    pub decorations: Decorated<'c>,
    /// The last entry point that listed it, counted from 1.
    pub listed_by: Cell<usize>,
    /// The last entry point that used it, counted from 1.
    pub used_by: Cell<usize>,
}

impl<'c> Variable<'c> {
    /// The variable that a sound instruction declares, if it declares one.
    pub fn at(cx: &'c Context<'c>, position: InstId) -> Option<Self> {
        Self::with(cx, position, Decorated::new(cx.decorations_of(position)))
    }

    #[inline]
    fn with(cx: &'c Context<'c>, position: InstId, decorations: Decorated<'c>) -> Option<Self> {
        cx.sound(position).ok()?;
        let (inst, pointer) = (cx.module.inst(position), cx.ty(cx.entities[position].ty?));
        let data = match inst.op() {
            Op::Variable => pointer.pointee(),
            Op::UntypedVariableKHR => inst.try_arg::<Id>(1).and_then(|id| cx.as_type(id).ok()?),
            _ => return None,
        };
        Some(Self {
            inst: position,
            class: inst.arg(0),
            pointer,
            data,
            decorations,
            listed_by: Cell::new(0),
            used_by: Cell::new(0),
        })
    }

    #[inline]
    pub fn has(&self, kind: Decoration) -> bool {
        self.decorations.has(kind)
    }

    pub fn is_untyped(&self) -> bool {
        self.pointer.op() == Op::TypeUntypedPointerKHR
    }

    pub fn is_input_or_output(&self) -> bool {
        matches!(self.class, StorageClass::Input | StorageClass::Output)
    }

    pub fn initializer(&self) -> Option<Id> {
        self.pointer.cx().module.inst(self.inst).try_arg(1 + usize::from(self.is_untyped()))
    }

    #[cold]
    pub fn name(&self) -> String {
        self.pointer.cx().name_of(self.inst)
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
            (index, member, Decorated::new(own))
        })
    }

    /// The types from `ty` inward, for as long as they have or hold one of these decorations.
    pub fn path_to(&self, ty: Type<'c>, marks: Marks) -> impl Iterator<Item = Type<'c>> {
        let leads_there = move |&part: &Type<'c>| self.on(part).anywhere().any(marks);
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

/// A type without its outermost level of array, if it has one.
pub fn one_of(ty: Type) -> Type {
    ty.element().filter(|_| ty.is_array()).unwrap_or(ty)
}
