//! A module under validation: its facts, the options, and the findings so far.

use std::cell::{OnceCell, RefCell};
use std::ops::Deref;

use foldhash::{HashMap, HashSet};
use spirula_base::{IndexVec, Rule};
use spirula_grammar::{Capability, Class, Decoration, Extension, Op, Version};
use spirula_spirv::print::Names;
use spirula_spirv::{Id, Inst, InstId, Module, TargetEnv};

use super::{Check, Draft, Meter, Reported, Type};
use crate::facts::{
    Applied, EntryPoint, Facts, FunctionId, Hints, MissingModes, Origins, Role, TypeId, Users,
};
use crate::report::Findings;
use crate::{Options, rules};

pub struct Context<'c> {
    pub module: &'c Module<'c>,
    pub options: &'c Options,
    pub findings: Findings,
    pub meter: Meter,
    facts: &'c Facts,
    pub origins: Origins,
    missing_modes: OnceCell<MissingModes>,
    users: OnceCell<Users>,
    names: OnceCell<Names>,
    causes: RefCell<HashMap<Cause, Reported>>,
}

/// One mistake that can show at many instructions, and is worth one error.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cause {
    Undefined(Id),
    /// An id is used where its definition is out of reach.
    Misplaced(Id),
    MissingCapability(Capability),
    MissingExtension(Extension),
    OldVersion,
    SmallBound,
    TooManySteps,
}

impl Deref for Context<'_> {
    type Target = Facts;

    #[inline]
    fn deref(&self) -> &Facts {
        self.facts
    }
}

/// The environment and the declared features.
impl<'c> Context<'c> {
    pub fn new(
        module: &'c Module<'c>,
        options: &'c Options,
        facts: &'c Facts,
        names: Option<Names>,
    ) -> Self {
        Self {
            module,
            options,
            findings: Findings::default(),
            meter: Meter::new(module.words().len()),
            facts,
            origins: Origins::default(),
            missing_modes: OnceCell::new(),
            users: OnceCell::new(),
            names: names.map_or_else(OnceCell::new, OnceCell::from),
            causes: RefCell::default(),
        }
    }

    #[inline]
    pub fn env(&self) -> TargetEnv {
        self.options.target_env
    }

    #[inline]
    pub fn is_vulkan(&self) -> bool {
        self.env().is_vulkan()
    }

    #[inline]
    pub fn version(&self) -> Version {
        self.features.version
    }

    /// Whether the module declares or implies a capability.
    #[inline]
    pub fn has(&self, capability: Capability) -> bool {
        self.features.capabilities.contains(capability)
    }

    #[inline]
    pub fn has_extension(&self, extension: Extension) -> bool {
        self.features.extensions.contains(extension)
    }
}

/// The end of a run.
impl Context<'_> {
    /// `Err` once there have been too many errors, or too many steps, to go on.
    #[inline]
    pub fn has_room(&self) -> Check {
        if self.meter.is_spent() { Err(self.out_of_steps()) } else { self.findings.has_room() }
    }

    /// Counts steps, and asks whether the run may go on.
    #[inline]
    pub fn spend(&self, steps: usize) -> Check {
        self.meter.count(steps);
        self.has_room()
    }

    #[cold]
    fn out_of_steps(&self) -> Reported {
        self.once(Cause::TooManySteps, || {
            let limit = self.meter.limit;
            let message =
                format!("checking this module takes more than the limit of {limit} steps");
            self.module_error(rules::LIMIT, message).emit()
        })
    }
}

/// Poison.
impl Context<'_> {
    /// Applies a check to an instruction unless it is poisoned, and poisons it if the check fails.
    #[inline(always)]
    pub fn visit(&self, inst: InstId, check: impl FnOnce() -> Check) {
        if self.sound(inst).is_ok()
            && let Err(reported) = self.has_room().and_then(|()| check())
        {
            self.poison(inst, reported);
        }
    }

    /// Silences what depends on an instruction, unless the failure was only a warning.
    pub fn poison(&self, inst: InstId, reported: Reported) {
        if !self.findings.is_advising() {
            self.entities[inst].role.set(Role::Poisoned(reported));
        }
    }

    /// Applies a check that spirv-val lacks, so that it can only warn. The result is `Err` only if
    /// the run must end.
    pub fn advise(&self, check: impl FnOnce() -> Check) -> Check {
        self.findings.advise(check);
        self.has_room()
    }

    /// Reports, unless this cause has been reported.
    #[cold]
    pub fn once(&self, cause: Cause, report: impl FnOnce() -> Reported) -> Reported {
        let known = self.causes.borrow().get(&cause).copied();
        let reported = known.unwrap_or_else(report);
        if !self.findings.is_advising() {
            self.causes.borrow_mut().insert(cause, reported);
        }
        reported
    }

    /// `Err` if an instruction is poisoned.
    #[inline]
    pub fn sound(&self, inst: InstId) -> Check {
        match self.entities[inst].role.get() {
            Role::Poisoned(reported) => Err(reported),
            _ => Ok(()),
        }
    }
}

/// Definitions, their types and their decorations.
impl<'c> Context<'c> {
    /// The position of the sound instruction that defines an id.
    #[inline]
    pub fn position(&'c self, id: Id) -> Check<InstId> {
        let inst = self.module.position_of(id).ok_or_else(|| self.undefined(id, None))?;
        self.sound(inst).map(|()| inst)
    }

    /// The sound instruction that defines an id.
    #[inline]
    pub fn definition(&'c self, id: Id) -> Check<Inst<'c>> {
        Ok(self.module.inst(self.position(id)?))
    }

    /// Reports an id as undefined, once. `at` is an instruction that uses it, and the word.
    #[cold]
    pub fn undefined(&'c self, id: Id, at: Option<(InstId, usize)>) -> Reported {
        if let (None, Err(reported)) = (at, self.findings.so_far()) {
            return reported;
        }
        self.once(Cause::Undefined(id), || {
            let message = format!("{} is never defined", self.name(id));
            let draft = Draft::new(self, rules::UNDEFINED_ID, at.map(|(inst, _)| inst), message);
            draft.at_word(at.map_or(0, |(_, word)| word)).emit()
        })
    }

    #[inline]
    pub fn ty(&'c self, ty: TypeId) -> Type<'c> {
        Type::new(self, &self.types[ty])
    }

    /// The type of the value that an id names, or `None` if it names no value.
    pub fn type_of(&'c self, id: Id) -> Check<Option<Type<'c>>> {
        let entity = &self.entities[self.position(id)?];
        Ok(entity.ty.filter(|_| entity.role.get() != Role::Type).map(|ty| self.ty(ty)))
    }

    /// The type that an id names, or `None` if it names no type.
    pub fn as_type(&'c self, id: Id) -> Check<Option<Type<'c>>> {
        let entity = &self.entities[self.position(id)?];
        Ok(entity.ty.filter(|_| entity.role.get() == Role::Type).map(|ty| self.ty(ty)))
    }

    /// The type that a variable holds. An untyped one need not say.
    #[inline]
    pub fn held_by(&'c self, variable: Inst) -> Option<Type<'c>> {
        match variable.op() {
            Op::Variable => self.ty(self.entities[variable.index()].ty?).pointee(),
            Op::UntypedVariableKHR => self.as_type(variable.try_arg(1)?).ok()?,
            _ => None,
        }
    }

    /// Whether an id is a constant or a specialization constant.
    pub fn is_constant(&self, id: Id) -> bool {
        self.module.definition(id).is_some_and(|inst| inst.class() == Class::ConstantCreation)
    }

    /// The bits of an integer scalar constant that no specialization can change.
    pub fn known_integer(&self, id: Id) -> Option<u64> {
        self.meter.count(1);
        let inst = self.module.definition(id)?;
        known_integer(&inst, self.types[self.entities[inst.index()].ty?].op)
    }

    /// The decorations of a definition itself, without those of its members.
    #[inline]
    pub fn decorations_of(&self, target: InstId) -> &[Applied] {
        let is_decorated = self.entities[target].hints.contains(Hints::DECORATED);
        let own = if is_decorated { self.decorations.on_member(target, None) } else { &[] };
        self.meter.count(own.len());
        own
    }

    /// The decorations of a definition, then those of its members.
    pub fn decorations_within(&self, target: InstId) -> &[Applied] {
        let all = self.decorations.on(target);
        self.meter.count(all.len());
        all
    }

    /// The first decoration of this kind on a member, or with `None` on the definition itself.
    pub fn decoration_on(
        &self,
        target: InstId,
        member: Option<u32>,
        kind: Decoration,
    ) -> Option<&Applied> {
        let own = self.decorations.on_member(target, member);
        self.meter.count(own.len());
        own.iter().find(|it| it.kind == kind)
    }

    /// The first decoration of this kind on a definition itself.
    #[inline]
    pub fn decoration(&self, target: InstId, kind: Decoration) -> Option<&Applied> {
        self.decorations_of(target).iter().find(|applied| applied.kind == kind)
    }

    /// What a pointer is derived from by access chains and copies, such as a variable.
    #[inline]
    pub fn origin(&self, pointer: Inst<'c>) -> Inst<'c> {
        self.origins.of(self.module, pointer)
    }

    /// The instructions that have a definition as an argument, each with that argument's index.
    /// The first call walks the whole module, so keep it off the path of ordinary modules.
    pub fn users(&'c self, definition: InstId) -> impl Iterator<Item = (Inst<'c>, usize)> {
        let users = self.users.get_or_init(|| Users::of(self.module)).get(definition);
        self.meter.each(users).map(|&(inst, index)| (self.module.inst(inst), index.into()))
    }

    /// The instructions in functions that use a global definition, or a constant or type that is made
    /// from it. As with [`users`](Self::users), keep it off the path of ordinary modules.
    pub fn users_in_functions(&'c self, definition: InstId) -> Vec<(InstId, FunctionId)> {
        let (mut work, mut seen, mut found) = (vec![definition], HashSet::default(), Vec::new());
        while let Some(next) = work.pop() {
            for user in self.users(next).map(|(user, _)| user.index()).filter(|&it| seen.insert(it))
            {
                self.meter.count(Meter::ENTRY);
                match self.functions.holding(user) {
                    Some(function) => found.push((user, function)),
                    None => work.push(user),
                }
            }
        }
        found
    }
}

/// Entry points.
impl Context<'_> {
    /// The entry points, for a check that goes through them at each of many instructions.
    pub fn metered_entry_points(&self) -> impl Iterator<Item = &EntryPoint> + Clone {
        self.entry_points.iter().inspect(|entry| self.meter.count(1 + entry.modes.len()))
    }

    pub fn missing_modes(&self) -> &MissingModes {
        self.missing_modes.get_or_init(|| MissingModes::of(self))
    }

    /// The first entry point that `wanted` accepts and that reaches a function.
    pub fn entry_point_reaching(
        &self,
        function: FunctionId,
        wanted: impl Fn(&EntryPoint) -> bool,
    ) -> Option<&EntryPoint> {
        self.meter.count(self.functions.len() / 16);
        // A function once seen without meeting the goal need not be walked again.
        let mut seen: IndexVec<FunctionId, bool> = vec![false; self.functions.len()].into();
        self.metered_entry_points().filter(|entry| wanted(entry)).find(|entry| {
            let mut work = Vec::from_iter(entry.function);
            while let Some(next) = work.pop() {
                if !std::mem::replace(&mut seen[next], true) {
                    work.extend(
                        self.meter.each(self.functions.calls_of(next)).map(|&(_, callee)| callee),
                    );
                }
            }
            seen[function]
        })
    }
}

/// Findings.
impl<'c> Context<'c> {
    /// Begins a finding at an instruction.
    #[cold]
    pub fn error(
        &'c self,
        rule: &'static Rule,
        inst: InstId,
        message: impl Into<String>,
    ) -> Draft<'c> {
        Draft::new(self, rule, Some(inst), message.into())
    }

    /// Begins a finding that no instruction is to blame for.
    #[cold]
    pub fn module_error(&'c self, rule: &'static Rule, message: impl Into<String>) -> Draft<'c> {
        Draft::new(self, rule, None, message.into())
    }

    pub fn names(&self) -> &Names {
        self.names.get_or_init(|| Names::friendly(self.module))
    }

    /// An id as the disassembly spells it, in backticks.
    #[cold]
    pub fn name(&self, id: Id) -> String {
        let name = format!("`{}`", self.names().text(id));
        self.meter.count(name.len());
        name
    }

    /// The result of an instruction as the disassembly spells it, in backticks.
    #[cold]
    pub fn name_of(&self, inst: InstId) -> String {
        self.name(self.module.inst(inst).result().unwrap_or_default())
    }
}

/// The bits of a constant whose type is declared by `ty`, if it is an integer that cannot change.
#[inline]
pub(super) fn known_integer(constant: &Inst, ty: Op) -> Option<u64> {
    match (ty, constant.op(), constant.args()) {
        (Op::TypeInt, Op::Constant, &[low]) => Some(low.into()),
        (Op::TypeInt, Op::Constant, &[low, high]) => Some(u64::from(high) << 32 | u64::from(low)),
        (Op::TypeInt, Op::ConstantNull, _) => Some(0),
        _ => None,
    }
}
