//! An instruction under check.

use std::fmt::Display;

use spirula_base::Rule;
use spirula_grammar::{Capability, Op};
use spirula_spirv::{Id, Inst};

use super::{Cause, Check, Context, Draft, Models, Operand, Reported, words};
use crate::facts::{Entity, EntryPoint, FunctionId, Role};
use crate::rules;

/// An instruction under check. It matches its grammar, and all its ids are defined.
///
/// Arguments count in words, from 0, after the result type and the result.
#[derive(Clone, Copy)]
pub struct Site<'c> {
    pub cx: &'c Context<'c>,
    pub inst: Inst<'c>,
    /// The operation. Within an `OpSpecConstantOp`, it is the inner one.
    pub op: Op,
    pub function: Option<FunctionId>,
    args: &'c [u32],
    /// The instruction's arguments that come before this site's argument 0.
    skipped: usize,
}

/// Why something is refused: a rule, or a rule and a VUID.
#[derive(Clone, Copy)]
pub struct Ground(&'static Rule, Option<&'static str>);

impl From<&'static Rule> for Ground {
    fn from(rule: &'static Rule) -> Self {
        Self(rule, None)
    }
}

impl From<(&'static Rule, &'static str)> for Ground {
    fn from((rule, vuid): (&'static Rule, &'static str)) -> Self {
        Self(rule, Some(vuid))
    }
}

impl<'c> Site<'c> {
    #[inline]
    pub fn new(cx: &'c Context<'c>, inst: Inst<'c>, function: Option<FunctionId>) -> Self {
        Self { cx, inst, op: inst.op(), function, args: inst.args(), skipped: 0 }
    }

    /// The same instruction with its arguments counted from a later one, as an extended
    /// instruction counts them.
    #[inline]
    pub fn skipping(&self, arguments: usize) -> Self {
        Self {
            args: self.args.get(arguments..).unwrap_or_default(),
            skipped: self.skipped + arguments,
            ..*self
        }
    }

    #[inline]
    pub fn args(&self) -> &'c [u32] {
        self.args
    }

    /// A required argument, as an id, an enumerant or a number.
    #[inline]
    pub fn arg<T: From<u32>>(&self, index: usize) -> T {
        self.args.get(index).copied().unwrap_or(0).into()
    }

    #[inline]
    pub fn try_arg<T: From<u32>>(&self, index: usize) -> Option<T> {
        self.args.get(index).map(|&word| word.into())
    }

    #[inline]
    pub fn id(&self, index: usize) -> Id {
        self.arg(index)
    }

    /// The position of an argument among the instruction's words.
    #[inline]
    pub fn word(&self, index: usize) -> usize {
        self.inst.first_argument() + self.skipped + index
    }

    /// The instruction that defines an argument.
    #[inline]
    pub fn definition(&self, index: usize) -> Check<Inst<'c>> {
        self.cx.definition(self.id(index))
    }

    /// The instruction that defines an argument, which must be an `op`.
    #[inline(always)]
    pub fn defined_by(&self, index: usize, op: Op) -> Check<Inst<'c>> {
        let definition = self.definition(index)?;
        if definition.op() != op {
            return Err(self.not_defined_by(index, op));
        }
        Ok(definition)
    }

    #[cold]
    fn not_defined_by(&self, index: usize, op: Op) -> Reported {
        self.wrong_kind(self.word(index), format_args!("the result of an `{op}`")).emit()
    }

    /// The result type.
    #[inline]
    pub fn result(&self) -> Check<Operand<'c>> {
        match self.cx.entities[self.inst.index()].ty {
            Some(ty) => {
                let ty = self.cx.ty(ty);
                Ok(Operand::new(ty, ty.position(), self.inst.index(), 1))
            }
            None => Err(self.not_a("a type", 1)),
        }
    }

    /// An argument that must be a value.
    #[inline(always)]
    pub fn value(&self, index: usize) -> Check<Operand<'c>> {
        self.typed(index, "a value", |role| !matches!(role, Role::Type | Role::Poisoned(_)))
    }

    /// An optional argument that must be a value.
    #[inline]
    pub fn optional_value(&self, index: usize) -> Check<Option<Operand<'c>>> {
        (index < self.args().len()).then(|| self.value(index)).transpose()
    }

    /// The arguments from `first` on, which must all be values.
    #[inline(always)]
    pub fn values(&self, first: usize) -> impl Iterator<Item = Check<Operand<'c>>> {
        (first..self.args().len()).map(
            #[inline(always)]
            |index| self.value(index),
        )
    }

    /// An argument that must be a type.
    #[inline]
    pub fn type_argument(&self, index: usize) -> Check<Operand<'c>> {
        self.typed(index, "a type", |role| role == Role::Type)
    }

    #[inline(always)]
    fn typed(&self, index: usize, noun: &str, suits: impl Fn(Role) -> bool) -> Check<Operand<'c>> {
        if let Some(definition) = self.cx.module.position_of(self.id(index))
            && let Entity { ty: Some(ty), role, .. } = &self.cx.entities[definition]
            && suits(role.get())
        {
            return Ok(Operand::new(
                self.cx.ty(*ty),
                definition,
                self.inst.index(),
                self.word(index),
            ));
        }
        Err(self.not_a(noun, self.word(index)))
    }

    #[cold]
    #[inline(never)]
    fn not_a(&self, kind: &str, word: usize) -> Reported {
        let id = Id(self.inst.words().get(word).copied().unwrap_or(0));
        self.cx.position(id).err().unwrap_or_else(|| self.wrong_kind(word, kind).emit())
    }

    /// Demands one of these capabilities. `what` is the subject of the message.
    #[inline]
    pub fn require_capability(&self, any_of: &[Capability], what: impl Display) -> Check {
        if self.cx.features.capabilities.contains_any(any_of) {
            return Ok(());
        }
        Err(self.missing_capability(0, any_of, what))
    }

    /// Reports that the operand at a word needs one of these capabilities, unless that is known.
    #[cold]
    pub fn missing_capability(
        &self,
        word: usize,
        any_of: &[Capability],
        what: impl Display,
    ) -> Reported {
        self.cx.once(Cause::MissingCapability(any_of[0]), || {
            let message = format!("{what} needs the {} capability", words::alternatives(any_of));
            self.error(rules::MISSING_CAPABILITY, message).at_word(word).emit()
        })
    }

    /// The execution models of the entry points that reach this instruction.
    #[inline]
    pub fn models(&self) -> Models {
        self.function.map_or(Models::NONE, |function| self.cx.functions[function].models)
    }

    /// Demands that only these execution models reach this instruction. `what` is the subject of
    /// the message, such as `site.name()`.
    #[inline]
    pub fn require_models(
        &self,
        allowed: Models,
        what: impl Display,
        vuid: Option<&'static str>,
    ) -> Check {
        let Some(model) = self.models().without(allowed).first() else { return Ok(()) };
        let message =
            format!("{what} needs the {allowed} execution model, but `{model}` reaches it");
        let draft = self.error(rules::EXECUTION_MODEL, message).vuid(vuid);
        self.reached_by(draft, |entry| entry.model == model).fail()
    }

    /// Adds the enclosing function, and an entry point that reaches it, to a finding.
    #[cold]
    pub fn reached_by(&self, draft: Draft<'c>, wanted: impl Fn(&EntryPoint) -> bool) -> Draft<'c> {
        let Some(function) = self.function else { return draft };
        let draft = draft.related(self.cx.functions[function].start, "in this function");
        match self.cx.entry_point_reaching(function, wanted) {
            Some(entry) => draft.related(entry.inst, "which this entry point reaches"),
            None => draft,
        }
    }

    /// The operation's name in backticks; for an extended instruction, its name within its set.
    #[inline]
    pub fn name(&self) -> impl Display + use<'c> {
        let inst = self.inst;
        std::fmt::from_fn(move |f| match inst.inner_grammar() {
            Some(inner) => write!(f, "`{}`", inner.name()),
            None => write!(f, "`{}`", inst.op()),
        })
    }

    /// Begins a finding at this instruction.
    #[cold]
    pub fn error(&self, rule: &'static Rule, message: impl Into<String>) -> Draft<'c> {
        self.cx.error(rule, self.inst.index(), message)
    }

    /// Begins a finding at one argument of this instruction.
    #[cold]
    pub fn error_at(
        &self,
        index: usize,
        rule: &'static Rule,
        message: impl Into<String>,
    ) -> Draft<'c> {
        self.error(rule, message).at_word(self.word(index))
    }

    /// Applies a check that spirv-val lacks, so that it can only warn.
    pub fn advise(&self, check: impl FnOnce() -> Check) -> Check {
        self.cx.advise(check)
    }

    /// Reports `message` at an argument unless a condition holds.
    #[inline]
    pub fn ensure(
        &self,
        holds: bool,
        index: usize,
        ground: impl Into<Ground>,
        message: impl Display,
    ) -> Check {
        if holds { Ok(()) } else { Err(self.refuse(index, ground.into(), &message)) }
    }

    #[cold]
    fn refuse(&self, index: usize, Ground(rule, vuid): Ground, message: &dyn Display) -> Reported {
        let draft = self.error_at(index, rule, message.to_string()).vuid(vuid);
        match self.inst.ids().find(|&(at, _)| at == self.skipped + index) {
            Some((_, id)) => draft.defined_here(id).emit(),
            None => draft.emit(),
        }
    }

    /// Begins the finding that the id at a word names the wrong kind of thing.
    #[cold]
    pub fn wrong_kind(&self, word: usize, expected: impl Display) -> Draft<'c> {
        let id = Id(self.inst.words().get(word).copied().unwrap_or(0));
        let grammar =
            self.cx.module.definition(id).and_then(|it| it.inner_grammar().or(it.op().info()));
        let found = grammar.map_or("", |info| info.name());
        let (subject, name) = (super::operand::subject(&self.inst, word), self.cx.name(id));
        let message =
            format!("expected {subject} to be {expected}, but {name} is the result of `{found}`");
        self.error(rules::OPERAND_KIND, message).at_word(word).defined_here(id)
    }
}
