//! The names of values and blocks. Both may be used before they are defined.

use foldhash::HashMap;
use spirula_base::{IndexVec, Span, index_type};

use super::{Parsed, Parser};
use crate::findings::Fault;
use crate::ir::{BlockId, RegionId, TypeId, ValueId};
use crate::rules;

index_type! {
    /// A distinct name of a value. It stands for one value at a time.
    struct Variable;
}

/// `%name`, or `%name#1` for the second of several results.
#[derive(Clone, Copy)]
pub struct ValueName {
    variable: Variable,
    span: Span,
}

#[derive(Clone, Copy)]
struct Binding<T> {
    target: T,
    /// The definition, or the first use while there is none.
    span: Span,
    is_defined: bool,
}

#[derive(Default)]
pub struct Scopes<'a> {
    values: IndexVec<Variable, Option<Binding<ValueId>>>,
    /// The variables whose names are small numbers, which need no hashing.
    by_number: Vec<Option<Variable>>,
    by_name: HashMap<&'a [u8], Variable>,
    /// The results after the first, by the variable of the first.
    by_result: HashMap<(Variable, u32), Variable>,
    /// The names that the open regions define, and those that they used before any definition.
    defined: Vec<Variable>,
    awaited: Vec<Variable>,
    regions: Vec<Scope<'a>>,
}

struct Scope<'a> {
    region: RegionId,
    blocks: HashMap<&'a str, Binding<BlockId>>,
    first_defined: usize,
    first_awaited: usize,
}

impl Scopes<'_> {
    /// The name of another result of the operation whose first result is `first`.
    pub fn result(&mut self, first: ValueName, number: u32) -> ValueName {
        if number == 0 {
            return first;
        }
        let known = self.by_result.entry((first.variable, number));
        ValueName { variable: *known.or_insert_with(|| self.values.push(None)), ..first }
    }
}

impl<'a> Parser<'a> {
    pub fn open_scope(&mut self, region: RegionId) {
        let scopes = &mut self.scopes;
        scopes.regions.push(Scope {
            region,
            blocks: HashMap::default(),
            first_defined: scopes.defined.len(),
            first_awaited: scopes.awaited.len(),
        });
    }

    /// Forgets a region's names. Nothing outside an isolated one can define what it still lacks.
    pub fn close_scope(&mut self, is_isolated: bool) {
        let Some(scope) = self.scopes.regions.pop() else { return };
        for variable in self.scopes.defined.drain(scope.first_defined..) {
            self.scopes.values[variable] = None;
        }
        let blocks = scope.blocks.into_values().filter(|binding| !binding.is_defined);
        let mut missing: Vec<_> = blocks.map(|binding| binding.span).collect();
        missing.sort_by_key(|span| span.start);
        for span in missing {
            self.undefined(span, |name| format!("this region has no block `{name}`"));
        }
        if is_isolated {
            for variable in self.scopes.awaited.split_off(scope.first_awaited) {
                if let Some(binding) = self.scopes.values[variable].take() {
                    self.undefined(binding.span, |name| {
                        format!("no value `{name}` is defined here")
                    });
                }
            }
        }
    }

    /// Reports a use, unless its definition may be in text that an error has made us skip.
    #[cold]
    fn undefined(&mut self, span: Span, message: fn(&str) -> String) {
        let name = &self.text[span.range()];
        if !self.is_lost(name) {
            self.error(span, rules::DEFINITION, message(name));
        }
    }

    #[inline]
    pub fn value_name(&mut self) -> Parsed<ValueName> {
        let start = self.at;
        let variable = match self.numbered_value() {
            Some(variable) => variable,
            None => self.named_value()?,
        };
        let name = ValueName { variable, span: Span::new(start, self.previous_end) };
        if self.peek() == b'#' { self.result_name(name) } else { Ok(name) }
    }

    /// Reads a name such as `%12`, if its number is in proportion to the text.
    #[inline(always)]
    fn numbered_value(&mut self) -> Option<Variable> {
        let [b'%', digits @ ..] = self.rest().first_chunk::<10>()? else { return None };
        let (mut number, mut length) = (0, 0);
        while digits.get(length)?.is_ascii_digit() {
            number = number * 10 + usize::from(digits[length] - b'0');
            length += 1;
        }
        if length == 0 || (length > 1 && digits[0] == b'0') {
            return None;
        }
        let variable = self.variable_of_number(number)?;
        self.advance_to(self.at + 1 + length);
        Some(variable)
    }

    #[inline(always)]
    fn variable_of_number(&mut self, number: usize) -> Option<Variable> {
        let Scopes { by_number, values, .. } = &mut self.scopes;
        if number >= by_number.len() {
            (number <= self.text.len() - self.start).then_some(())?;
            by_number.resize(number + 1, None);
        }
        Some(*by_number[number].get_or_insert_with(|| values.push(None)))
    }

    fn named_value(&mut self) -> Parsed<Variable> {
        let name = self.marked_name(b'%', "a value such as `%0`")?;
        // The last few bytes of the text are too few for `numbered_value`.
        if matches!(name.as_bytes(), [_, b'1'..=b'9', ..] | [_, b'0'])
            && let Some(variable) =
                name[1..].parse().ok().and_then(|it| self.variable_of_number(it))
        {
            return Ok(variable);
        }
        let Scopes { by_name, values, .. } = &mut self.scopes;
        Ok(*by_name.entry(name.as_bytes()).or_insert_with(|| values.push(None)))
    }

    /// Reads the `#1` after a name.
    #[cold]
    fn result_name(&mut self, first: ValueName) -> Parsed<ValueName> {
        if !self.byte_at(self.at + 1).is_ascii_digit() {
            return Ok(first);
        }
        self.advance_to(self.at + 1);
        let number = self.word_number("a result number")?;
        let span = self.span_from(first.span.start as usize);
        Ok(ValueName { span, ..self.scopes.result(first, number) })
    }

    /// The type that a name has so far.
    #[inline]
    pub fn known_type(&self, name: ValueName) -> Option<TypeId> {
        Some(self.ir[self.scopes.values[name.variable]?.target].ty)
    }

    #[inline]
    pub fn use_value(&mut self, name: ValueName, ty: TypeId) -> ValueId {
        match self.scopes.values[name.variable] {
            Some(binding) if self.ir[binding.target].ty == ty => binding.target,
            binding => self.use_unfit_value(name, ty, binding),
        }
    }

    /// A use that comes before the definition, or that has another type.
    #[cold]
    fn use_unfit_value(
        &mut self,
        ValueName { variable, span }: ValueName,
        ty: TypeId,
        binding: Option<Binding<ValueId>>,
    ) -> ValueId {
        let target = self.ir.new_value(ty);
        if let Some(binding) = binding {
            let (name, known) = (&self.text[span.range()], self.show(self.ir[binding.target].ty));
            let message =
                format!("`{name}` has the type `{known}`, but is used as `{}`", self.show(ty));
            let fault = Fault::new(rules::OPERAND_TYPE, message);
            self.findings.add(span, *fault.related(binding.span, "it gets its type here"));
        } else {
            self.scopes.values[variable] = Some(Binding { target, span, is_defined: false });
            self.scopes.awaited.push(variable);
        }
        target
    }

    #[inline]
    pub fn define_value(&mut self, name: ValueName, ty: TypeId) -> ValueId {
        let earlier = self.scopes.values[name.variable];
        let target = match earlier {
            None => self.ir.new_value(ty),
            Some(earlier) => self.define_known_value(name, ty, earlier),
        };
        if earlier.is_none_or(|earlier| !earlier.is_defined) {
            self.scopes.defined.push(name.variable);
        }
        self.scopes.values[name.variable] =
            Some(Binding { target, span: name.span, is_defined: true });
        target
    }

    /// A definition that comes after a use, or after another definition.
    #[cold]
    fn define_known_value(
        &mut self,
        name: ValueName,
        ty: TypeId,
        earlier: Binding<ValueId>,
    ) -> ValueId {
        let (text, earlier_type) = (&self.text[name.span.range()], self.ir[earlier.target].ty);
        let fault = if earlier.is_defined {
            Fault::new(rules::DEFINITION, format!("`{text}` is defined twice"))
                .related(earlier.span, "the first definition")
        } else if earlier_type == ty {
            return earlier.target;
        } else {
            let (defined, used) = (self.show(ty), self.show(earlier_type));
            let message = format!("`{text}` gets the type `{defined}`, but was used as `{used}`");
            Fault::new(rules::OPERAND_TYPE, message).related(earlier.span, "the use")
        };
        self.findings.add(name.span, *fault);
        self.ir.new_value(ty)
    }

    /// Reads `^name`. A definition also puts the block at the end of its region.
    pub fn block_name(&mut self, defines: bool) -> Parsed<BlockId> {
        let start = self.at;
        let name = self.marked_name(b'^', "a block such as `^bb1`")?;
        let span = self.span_from(start);
        let Some(scope) = self.scopes.regions.last_mut() else {
            return Err(self.expected("a region"));
        };
        let region = scope.region;
        let binding = scope.blocks.entry(name).or_insert_with(|| Binding {
            target: self.ir.new_block(region),
            span,
            is_defined: false,
        });
        if !defines {
            return Ok(binding.target);
        }
        if binding.is_defined {
            let fault = Fault::new(rules::DEFINITION, format!("`{name}` is defined twice"));
            self.findings.add(span, *fault.related(binding.span, "the first definition"));
            return Ok(self.ir.append_block(region));
        }
        (binding.is_defined, binding.span) = (true, span);
        self.ir[region].blocks.push(binding.target);
        Ok(binding.target)
    }
}
