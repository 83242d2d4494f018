//! The verifier. It walks the operations once, and reports the first fault of each.
//!
//! [`signature`] checks what a family's table row says. The family's own check runs only after
//! that, and may rely on it for its own operation, but not for any other.

pub mod arithmetic;
pub mod composite;
pub mod constant;
pub mod control;
mod discardable;
mod dominance;
pub mod function;
pub mod group;
pub mod image;
pub mod memory;
pub mod own;
mod signature;
pub mod symbol;

use foldhash::HashMap;

use self::dominance::Dominance;
use crate::dialect::Role;
use crate::findings::{Checked, Fault, Findings, fail};
use crate::ir::{AttributeId, BlockId, Ir, Name, OperationId, TypeId, ValueId};
use crate::rules;

/// The check of one family.
pub type Check = fn(&Subject) -> Checked;

/// The symbols of a module.
pub type Symbols = HashMap<Name, OperationId>;

/// What surrounds an operation.
#[derive(Clone, Copy, Default)]
pub struct Surroundings<'a> {
    pub parent: Option<OperationId>,
    pub is_in_entry_block: bool,
    /// The nearest function, unless a module is nearer.
    pub function: Option<OperationId>,
    /// The nearest module, and its symbols.
    pub module: Option<OperationId>,
    pub symbols: Option<&'a Symbols>,
}

/// The operation that is being checked.
pub struct Subject<'a> {
    pub ir: &'a Ir,
    pub operation: OperationId,
    pub operands: &'a [ValueId],
    pub around: Surroundings<'a>,
}

impl<'a> Subject<'a> {
    pub fn new(ir: &'a Ir, operation: OperationId, around: Surroundings<'a>) -> Self {
        Self { ir, operation, operands: ir.operands(operation), around }
    }

    /// Checks all that concerns this operation alone.
    #[inline]
    pub fn check(&self) -> Checked {
        signature::check(self)?;
        discardable::check(self)?;
        self.ir[self.operation].family.check.map_or(Ok(()), |check| check(self))
    }

    /// Whether a fault may be only what the parser's errors have left behind.
    #[cold]
    fn follows_from_earlier_error(&self, fault: &Fault) -> bool {
        let ir = self.ir;
        self.operands.iter().any(|&operand| ir[operand].block.is_none())
            || ir.is_incomplete(self.operation)
            || (fault.rule == rules::SYMBOL
                && self.around.module.is_some_and(|module| ir.is_incomplete(module)))
    }

    /// The type of an operand that the family requires.
    fn operand(&self, index: usize) -> TypeId {
        self.ir[self.operands[index]].ty
    }

    /// The type of the result, or `none` if there is none.
    fn result(&self) -> TypeId {
        self.ir.types_of(self.ir.results(self.operation)).next().unwrap_or(TypeId::NONE)
    }

    fn attribute(&self, key: Name) -> Option<AttributeId> {
        self.ir.attribute(self.operation, key)
    }

    fn word<T: From<u32>>(&self, key: Name) -> Option<T> {
        self.ir.word_attribute(self.operation, key).map(T::from)
    }

    fn show(&self, ty: TypeId) -> String {
        crate::print::show_type(self.ir, ty)
    }

    fn parent_role(&self) -> Option<Role> {
        Some(self.ir[self.around.parent?].role())
    }

    /// The operation that a symbol reference names, if `accepts` takes its role.
    fn resolve(
        &self,
        reference: AttributeId,
        what: &str,
        accepts: fn(Role) -> bool,
    ) -> Checked<OperationId> {
        let found = self.ir.name(reference).and_then(|name| self.around.symbols?.get(&name));
        let name = || crate::print::show_attribute(self.ir, reference);
        match found {
            Some(&found) if accepts(self.ir[found].role()) => Ok(found),
            Some(&found) => {
                let message = format!(
                    "`{}` must be {what}, but is a `{}`",
                    name(),
                    self.ir.operation_name(found)
                );
                Err(Fault::new(rules::SYMBOL, message)
                    .related(self.ir[found].span, "its definition"))
            }
            None => fail!(SYMBOL, "the nearest module has no symbol `{}`", name()),
        }
    }

    /// The same for a reference that the family requires.
    fn resolve_attribute(
        &self,
        key: Name,
        what: &str,
        accepts: fn(Role) -> bool,
    ) -> Checked<OperationId> {
        match self.attribute(key) {
            Some(reference) => self.resolve(reference, what, accepts),
            None => fail!(ATTRIBUTE, "the attribute `{}` is missing", self.ir.names.text(key)),
        }
    }

    /// Demands that `what` has the `expected` type.
    fn same_type(
        &self,
        rule: &'static spirula_base::Rule,
        what: &str,
        expected: TypeId,
        found: TypeId,
    ) -> Checked {
        if expected == found {
            return Ok(());
        }
        let (expected, found) = (self.show(expected), self.show(found));
        Err(Fault::new(rule, format!("{what} must be `{expected}`, found `{found}`")))
    }
}

/// Verifies an operation and all inside it.
pub fn verify(ir: &Ir, root: OperationId, findings: &mut Findings) {
    Verifier { ir, findings, dominance: Dominance::new(ir) }
        .operation(root, &Surroundings::default());
}

/// The symbols of a module. Of those with one name, the first counts.
pub fn symbols_of(ir: &Ir, module: OperationId) -> Symbols {
    let named = ir.body(module).iter().rev().filter_map(|&it| Some((ir.symbol_name(it)?, it)));
    named.collect()
}

struct Verifier<'a> {
    ir: &'a Ir,
    findings: &'a mut Findings,
    dominance: Dominance,
}

impl Verifier<'_> {
    #[inline]
    fn report(&mut self, operation: OperationId, outcome: Checked) {
        if let Err(fault) = outcome {
            self.add(operation, *fault);
        }
    }

    #[cold]
    fn add(&mut self, operation: OperationId, mut fault: Fault) {
        fault.message = format!("`{}`: {}", self.ir.operation_name(operation), fault.message);
        self.findings.add(self.ir[operation].span, fault);
    }

    #[inline(always)]
    fn operation(&mut self, operation: OperationId, around: &Surroundings) {
        let ir = self.ir;
        let subject = Subject::new(ir, operation, *around);
        if let Err(fault) = subject.check()
            && !subject.follows_from_earlier_error(&fault)
        {
            self.add(operation, *fault);
        }
        self.report(operation, self.dominance.check_operands(ir, operation, subject.operands));
        if ir[operation].region.is_some() {
            self.region(operation, *around);
        }
        self.dominance.define(ir.results(operation));
    }

    fn region(&mut self, parent: OperationId, outer: Surroundings) {
        let ir = self.ir;
        let role = ir[parent].role();
        let symbols = role.is_module().then(|| symbols_of(ir, parent));
        let mut around = Surroundings { parent: Some(parent), ..outer };
        if let Some(symbols) = &symbols {
            (around.module, around.symbols, around.function) = (Some(parent), Some(symbols), None);
            for (operation, fault) in symbol::duplicates(ir, parent, symbols) {
                self.report(operation, Err(fault));
            }
        } else if role.is_function() {
            around.function = Some(parent);
        }
        self.dominance.enter_region(ir, parent);
        for (index, &block) in ir.blocks_of(parent).iter().enumerate() {
            around.is_in_entry_block = index == 0;
            self.block(block, parent, around);
        }
        self.dominance.leave_region();
    }

    fn block(&mut self, block: BlockId, parent: OperationId, around: Surroundings) {
        let ir = self.ir;
        self.dominance.enter_block(ir, block);
        let is_whole = !ir.is_incomplete(parent);
        let needs_terminator = is_whole && !ir[parent].role().is_module();
        let operations = &ir[block].operations;
        if operations.is_empty() && needs_terminator {
            self.report(parent, Err(Fault::new(rules::BLOCK, "one of its blocks is empty")));
        }
        for (index, &operation) in operations.iter().enumerate() {
            let is_last = index + 1 == operations.len();
            let problem = match (ir[operation].role().is_terminator(), is_last) {
                (true, false) if is_whole => {
                    Some("a terminator must be the last operation of its block")
                }
                (false, true) if needs_terminator => {
                    Some("the block ends here, without a terminator")
                }
                _ => None,
            };
            self.report(operation, problem.map_or(Ok(()), |it| Err(Fault::new(rules::BLOCK, it))));
            if is_last && is_whole {
                self.report(operation, control::edges(ir, operation));
            }
            self.operation(operation, &around);
        }
    }
}
