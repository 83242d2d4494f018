//! The names of values and blocks. Both may be used before they are defined.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use spirula_base::Span;

use super::{Parsed, Parser};
use crate::findings::Fault;
use crate::ir::{BlockId, RegionId, TypeId, ValueId};
use crate::rules;

/// `%name`, or `%name#1` for the second of several results.
#[derive(Clone, Copy)]
pub struct ValueName<'a> {
    pub key: (&'a str, u32),
    pub span: Span,
}

struct Binding<T> {
    target: T,
    /// The definition, or the first use while there is none.
    span: Span,
    is_defined: bool,
}

#[derive(Default)]
pub struct Scopes<'a> {
    values: HashMap<(&'a str, u32), Binding<ValueId>>,
    /// The names that the open regions define, and those that they used before any definition.
    defined: Vec<(&'a str, u32)>,
    awaited: Vec<(&'a str, u32)>,
    regions: Vec<Scope<'a>>,
}

struct Scope<'a> {
    region: RegionId,
    blocks: HashMap<&'a str, Binding<BlockId>>,
    first_defined: usize,
    first_awaited: usize,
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
        for key in self.scopes.defined.drain(scope.first_defined..) {
            self.scopes.values.remove(&key);
        }
        let mut missing: Vec<_> = scope.blocks.iter().filter(|it| !it.1.is_defined).collect();
        missing.sort_by_key(|it| it.1.span.start);
        for (name, binding) in missing {
            let message = format!("this region has no block `{name}`");
            self.error(binding.span, rules::DEFINITION, message);
        }
        if is_isolated {
            for key in self.scopes.awaited.split_off(scope.first_awaited) {
                if let Some(binding) = self.scopes.values.remove(&key) {
                    let number = if key.1 == 0 { String::new() } else { format!("#{}", key.1) };
                    let message = format!("no value `{}{number}` is defined here", key.0);
                    self.error(binding.span, rules::DEFINITION, message);
                }
            }
        }
    }

    #[inline]
    pub fn value_name(&mut self) -> Parsed<ValueName<'a>> {
        let start = self.at;
        let name = self.marked_name(b'%', "a value such as `%0`")?;
        let mut number = 0;
        if self.peek() == b'#' && self.byte_at(self.at + 1).is_ascii_digit() {
            self.advance_to(self.at + 1);
            number = self.word_number("a result number")?;
        }
        Ok(ValueName { key: (name, number), span: self.span_from(start) })
    }

    /// The type that a name has so far.
    pub fn known_type(&self, name: ValueName<'a>) -> Option<TypeId> {
        Some(self.ir[self.scopes.values.get(&name.key)?.target].ty)
    }

    pub fn use_value(&mut self, name: ValueName<'a>, ty: TypeId) -> ValueId {
        let Some(binding) = self.scopes.values.get(&name.key) else {
            let target = self.ir.new_value(ty);
            let binding = Binding { target, span: name.span, is_defined: false };
            self.scopes.values.insert(name.key, binding);
            self.scopes.awaited.push(name.key);
            return target;
        };
        let known = self.ir[binding.target].ty;
        if known == ty {
            return binding.target;
        }
        let (name_text, known, wanted) = (name.key.0, self.show(known), self.show(ty));
        let message = format!("`{name_text}` has the type `{known}`, but is used as `{wanted}`");
        let fault = Fault::new(rules::OPERAND_TYPE, message);
        self.findings.add(name.span, *fault.related(binding.span, "it gets its type here"));
        self.ir.new_value(ty)
    }

    pub fn define_value(&mut self, name: ValueName<'a>, ty: TypeId) -> ValueId {
        let ValueName { key, span } = name;
        let binding = match self.scopes.values.entry(key) {
            Entry::Vacant(entry) => {
                self.scopes.defined.push(key);
                let target = self.ir.new_value(ty);
                return entry.insert(Binding { target, span, is_defined: true }).target;
            }
            Entry::Occupied(entry) => entry.into_mut(),
        };
        let earlier = std::mem::replace(&mut binding.span, span);
        let awaited = binding.target;
        let was_defined = std::mem::replace(&mut binding.is_defined, true);
        if !was_defined {
            self.scopes.defined.push(key);
            if self.ir[awaited].ty == ty {
                return awaited;
            }
        }
        let value = self.ir.new_value(ty);
        binding.target = value;
        let fault = if was_defined {
            Fault::new(rules::DEFINITION, format!("`{}` is defined twice", key.0))
                .related(earlier, "the first definition")
        } else {
            let (defined, used) = (self.show(ty), self.show(self.ir[awaited].ty));
            let message =
                format!("`{}` gets the type `{defined}`, but was used as `{used}`", key.0);
            Fault::new(rules::OPERAND_TYPE, message).related(earlier, "the use")
        };
        self.findings.add(span, *fault);
        value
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
