//! Findings: what checks report, before it is dressed as diagnostics.

mod render;
mod source;
pub mod words;

use std::cell::{Cell, RefCell};

pub use render::{not_a_module, render};
use spirula_base::{Rule, Severity};
use spirula_spirv::{Id, InstId};

use crate::check::{Context, Meter};

/// How many errors, and how many warnings, one module gets at most.
const MAX_FINDINGS: usize = 100;

/// Proof that an error has been reported.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Reported(());

/// The outcome of a check. `Err` means that the module is invalid and that the user has been told
/// why, here or at something that this check depends on.
pub type Check<T = ()> = Result<T, Reported>;

#[derive(Debug)]
struct Finding {
    severity: Severity,
    rule: &'static Rule,
    message: String,
    vuid: Option<&'static str>,
    inst: Option<InstId>,
    /// The word of `inst` to mark.
    word: Option<usize>,
    related: Vec<(InstId, String)>,
}

/// The findings of a run.
#[derive(Debug, Default)]
pub struct Findings {
    list: RefCell<Vec<Finding>>,
    errors: Cell<usize>,
    warnings: Cell<usize>,
    advising: Cell<bool>,
}

impl Findings {
    /// How many errors and warnings there are.
    pub fn count(&self) -> usize {
        self.errors.get() + self.warnings.get()
    }

    /// `Err` once there is an error.
    #[inline]
    pub fn so_far(&self) -> Check {
        if self.errors.get() == 0 { Ok(()) } else { Err(Reported(())) }
    }

    /// `Err` once there are too many errors to go on.
    #[inline]
    pub fn has_room(&self) -> Check {
        if self.errors.get() <= MAX_FINDINGS { Ok(()) } else { Err(Reported(())) }
    }

    /// Applies a check whose errors are warnings, unless no more of those would be shown.
    pub fn advise(&self, check: impl FnOnce() -> Check) {
        if self.warnings.get() >= MAX_FINDINGS {
            return;
        }
        let before = self.advising.replace(true);
        _ = check();
        self.advising.set(before);
    }

    /// Whether errors are being turned into warnings.
    pub fn is_advising(&self) -> bool {
        self.advising.get()
    }

    fn add(&self, mut finding: Finding) {
        if self.is_advising() {
            finding.severity = Severity::Warning;
        }
        // Entry points that share a variable each come across what is wrong with it.
        let is_same = |it: &Finding| it.inst == finding.inst && it.message == finding.message;
        if finding.severity == Severity::Warning && self.list.borrow().iter().any(is_same) {
            return;
        }
        let count = if finding.severity == Severity::Error { &self.errors } else { &self.warnings };
        count.set(count.get() + 1);
        if count.get() <= MAX_FINDINGS {
            self.list.borrow_mut().push(finding);
        }
    }
}

/// A finding in the making. End it with [`fail`](Self::fail), [`emit`](Self::emit) or
/// [`warn`](Self::warn).
#[must_use]
pub struct Draft<'c> {
    cx: &'c Context<'c>,
    finding: Box<Finding>,
}

impl<'c> Draft<'c> {
    #[cold]
    pub fn new(
        cx: &'c Context<'c>,
        rule: &'static Rule,
        inst: Option<InstId>,
        message: String,
    ) -> Self {
        cx.meter.count(Meter::FINDING + message.len());
        let (severity, related) = (Severity::Error, Vec::new());
        let finding = Finding { severity, rule, message, vuid: None, inst, word: None, related };
        Self { cx, finding: Box::new(finding) }
    }

    /// Marks the operand at this word of the instruction, where the opcode's is 0.
    pub fn at_word(mut self, word: usize) -> Self {
        self.finding.word = Some(word);
        self
    }

    /// Marks this argument of the instruction.
    pub fn at_arg(self, index: usize) -> Self {
        let first = self.finding.inst.map_or(0, |inst| self.cx.module.inst(inst).first_argument());
        self.at_word(first + index)
    }

    /// Files it under another rule.
    pub fn rule(mut self, rule: &'static Rule) -> Self {
        self.finding.rule = rule;
        self
    }

    /// Names the Vulkan requirement in full, `VUID-...`. Other environments ignore it.
    pub fn vuid(mut self, vuid: impl Into<Option<&'static str>>) -> Self {
        self.finding.vuid = vuid.into().filter(|_| self.cx.is_vulkan());
        self
    }

    /// Adds a place that explains it.
    pub fn related(mut self, inst: InstId, message: impl Into<String>) -> Self {
        let known = |other: &(InstId, String)| other.0 == inst;
        if Some(inst) != self.finding.inst && !self.finding.related.iter().any(known) {
            self.finding.related.push((inst, message.into()));
        }
        self
    }

    /// Adds the definition of `id` as a place that explains it.
    pub fn defined_here(self, id: Id) -> Self {
        let Some(inst) = self.cx.module.position_of(id) else { return self };
        let message = format!("{} is defined here", self.cx.name(id));
        self.related(inst, message)
    }

    /// Reports it as an error.
    pub fn emit(self) -> Reported {
        self.cx.findings.add(*self.finding);
        Reported(())
    }

    /// Reports it as an error, and gives up on the check.
    pub fn fail<T>(self) -> Check<T> {
        Err(self.emit())
    }

    /// An error where spirv-val refuses it too, and otherwise a warning.
    pub fn fail_or_warn(self, reference_refuses: bool) -> Check {
        if reference_refuses {
            return self.fail();
        }
        self.warn();
        Ok(())
    }

    /// Reports it as a warning: for what a specification forbids, but spirv-val accepts.
    pub fn warn(mut self) {
        self.finding.severity = Severity::Warning;
        self.cx.findings.add(*self.finding);
    }
}
