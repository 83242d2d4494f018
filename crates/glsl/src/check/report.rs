//! Reporting errors and warnings, and testing gates.

use spirula_base::{Rule, Severity};
use spirula_glsl_pp::Position;

use super::Checker;
use crate::language::{Access, Extension, Gate};
use crate::{Audience, MAX_ERRORS, MAX_WARNINGS, Message, rules};

impl Checker<'_> {
    /// Reports an error. `token` is what glslang's frame quotes, and `text` must stand without it.
    #[cold]
    pub fn error(
        &mut self,
        rule: &'static Rule,
        position: Position,
        token: &str,
        text: impl Into<String>,
    ) -> &mut Message {
        self.report(Message::new(Severity::Error, rule, position, token, text))
    }

    /// Reports a warning.
    #[cold]
    pub fn warning(
        &mut self,
        rule: &'static Rule,
        position: Position,
        token: &str,
        text: impl Into<String>,
    ) -> &mut Message {
        self.report(Message::new(Severity::Warning, rule, position, token, text))
    }

    /// Reports an error that relaxed rules make a warning.
    #[cold]
    pub fn relaxable_error(
        &mut self,
        rule: &'static Rule,
        position: Position,
        token: &str,
        text: impl Into<String>,
    ) -> &mut Message {
        let relaxed = self.options.relaxed_errors;
        let severity = if relaxed { Severity::Warning } else { Severity::Error };
        self.report(Message::new(severity, rule, position, token, text))
    }

    /// Reports an error in an expression that will go on with a stand-in.
    #[cold]
    pub fn poison(
        &mut self,
        rule: &'static Rule,
        position: Position,
        token: &str,
        text: impl Into<String>,
    ) -> &mut Message {
        let index = self.unit.messages.len();
        self.error(rule, position, token, text);
        self.poisoned = true;
        &mut self.unit.messages[index]
    }

    /// Adds a message. Native commands hide it if it follows from an error, or repeats one.
    pub fn report(&mut self, mut message: Message) -> &mut Message {
        let repeats = self.unit.messages.last().is_some_and(|last| {
            (last.position, last.severity) == (message.position, message.severity)
                && last.text == message.text
        });
        if repeats || self.poisoned && self.errors > 0 {
            message.audience = Audience::Glslang;
        }
        if !message.is_error() && self.unit.messages.len() - self.errors as usize >= MAX_WARNINGS {
            return self.dropped_warning.insert(message);
        }
        self.errors += u32::from(message.is_error());
        self.unit.messages.push_mut(message)
    }

    /// Runs checks of what SPIR-V or Vulkan demands beyond GLSL. Their errors wait for the linker,
    /// because a function that nothing calls does no harm.
    #[inline]
    pub fn check_for_target(&mut self, check: impl FnOnce(&mut Self)) {
        let has_room = self.unit.target_faults.len() < MAX_ERRORS as usize;
        if self.dialect.is_spirv() && self.errors == 0 && has_room {
            let first = self.unit.messages.len();
            check(self);
            if std::mem::take(&mut self.errors) > 0 {
                let faults = self.unit.messages.drain(first..).map(|it| (self.function, it));
                self.unit.target_faults.extend(faults);
            }
        }
    }

    /// Whether `gate` is open at this point. It reports nothing.
    pub fn allows(&self, gate: &Gate) -> bool {
        gate.access(self.dialect, &self.unit.extensions).is_allowed()
    }

    /// Reports unless `gate` is open, and says whether it is.
    ///
    /// `feature` is the singular subject of a sentence, such as "an array of arrays".
    #[inline]
    pub fn require(&mut self, position: Position, gate: &Gate, feature: &str) -> bool {
        match gate.access(self.dialect, &self.unit.extensions) {
            Access::Open => true,
            access => self.refuse(position, access, feature, &gate.requirement(self.dialect)),
        }
    }

    /// Reports unless one of `extensions` is on or there are none, and says whether that is so.
    #[inline]
    pub fn require_extension(
        &mut self,
        position: Position,
        extensions: &'static [Extension],
        feature: &str,
    ) -> bool {
        match self.unit.extensions.access(extensions) {
            Access::Open => true,
            access => self.refuse(position, access, feature, &needs_one_of(extensions)),
        }
    }

    #[cold]
    fn refuse(&mut self, position: Position, access: Access, feature: &str, why: &str) -> bool {
        let token = feature.replace('`', "");
        match access {
            Access::Warn(extension) => {
                let text = format!("{feature} uses `{}`", extension.name());
                self.warning(rules::EXTENSION, position, &token, text);
                true
            }
            Access::NeedsExtension(_) => {
                let text = format!("{feature} {why}");
                !self.relaxable_error(rules::UNAVAILABLE, position, &token, text).is_error()
            }
            Access::Open | Access::Absent => {
                self.error(rules::UNAVAILABLE, position, &token, format!("{feature} {why}"));
                false
            }
        }
    }
}

fn needs_one_of(extensions: &[Extension]) -> String {
    let names: Vec<_> = extensions.iter().map(|it| format!("`{}`", it.name())).collect();
    format!("needs {}", names.join(" or "))
}
