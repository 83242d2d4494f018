//! Regular typing rules as constant tables, and their one interpreter.

use super::{ANY, Check, Operand, POINTER, Pattern, Same, Site};

/// Another operand of the same instruction.
#[derive(Debug, Clone, Copy)]
pub enum Slot {
    Result,
    Argument(u8),
}

/// What one operand must be: a pattern, and perhaps a likeness to another operand.
#[derive(Debug, Clone, Copy)]
pub struct Spec {
    pattern: Pattern,
    same: Same,
    model: Slot,
    form: Form,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Form {
    Value,
    Constant,
    /// The pattern and the likeness hold for what it points to.
    Pointer,
    Unchecked,
}

impl Spec {
    /// A literal, or an id that other code checks.
    pub const UNCHECKED: Self = Self { form: Form::Unchecked, ..ANY.spec() };
    /// A value of the result type.
    pub const RESULT: Self = ANY.like(Slot::Result, Same::TYPE);

    /// A value of the same type as this argument.
    pub const fn same_as(argument: u8) -> Self {
        ANY.like(Slot::Argument(argument), Same::TYPE)
    }

    /// Only a constant or a specialization constant.
    pub const fn constant(self) -> Self {
        Self { form: Form::Constant, ..self }
    }

    /// A pointer to such a value. An untyped pointer points to anything.
    pub const fn pointer(self) -> Self {
        Self { form: Form::Pointer, ..self }
    }
}

impl Pattern {
    /// A value that matches this pattern.
    pub const fn spec(self) -> Spec {
        self.like(Slot::Result, Same::empty())
    }

    /// A value that matches this pattern, and is like another operand.
    pub const fn like(self, model: Slot, same: Same) -> Spec {
        Spec { pattern: self, same, model, form: Form::Value }
    }
}

/// The types of an instruction's result and of its first arguments. Absent ones are optional.
#[derive(Debug, Clone, Copy)]
pub struct Signature {
    result: Option<Pattern>,
    arguments: &'static [Spec],
}

impl Signature {
    pub const fn new(result: Pattern, arguments: &'static [Spec]) -> Self {
        Self { result: Some(result), arguments }
    }

    pub const fn without_result(arguments: &'static [Spec]) -> Self {
        Self { result: None, arguments }
    }

    pub fn check(&self, site: &Site) -> Check {
        let result = self.result.map(|pattern| site.result()?.require(pattern)).transpose()?;
        for (index, spec) in self.arguments.iter().enumerate().take(site.args().len()) {
            let operand = match spec.form {
                Form::Unchecked => continue,
                Form::Value => site.value(index)?,
                Form::Constant => site.value(index)?.require_constant()?,
                Form::Pointer => {
                    let mut pointer = site.value(index)?.require(POINTER)?;
                    let Some(pointee) = pointer.ty.pointee() else { continue };
                    pointer.ty = pointee;
                    pointer
                }
            };
            spec.check(site, operand, result)?;
        }
        Ok(())
    }
}

impl Spec {
    #[inline]
    fn check<'c>(
        &self,
        site: &Site<'c>,
        operand: Operand<'c>,
        result: Option<Operand<'c>>,
    ) -> Check {
        if self.form == Form::Pointer {
            operand.require_that(
                operand.ty.is(self.pattern),
                format_args!("a pointer to {}", self.pattern),
            )?;
        } else {
            operand.require(self.pattern)?;
        }
        let model = match self.model {
            _ if self.same.is_empty() => None,
            Slot::Result => result,
            Slot::Argument(index) => Some(site.value(index.into())?),
        };
        model.map_or(Ok(()), |model| operand.require_like(model, self.same).map(drop))
    }
}
