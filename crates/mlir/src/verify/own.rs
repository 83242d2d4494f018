//! Instructions in our own spelling. The validator judges their meaning after export.
//!
//! Stored text must keep its meaning, so what `docs/dialect.md` does not define is refused.

use spirula_grammar::{ExtInstSet, Op};

use super::Subject;
use crate::dialect::{Opcode, Role, is_type};
use crate::findings::{Checked, fail, require};
use crate::ir::{Attribute, AttributeId, Ir, OperationId, key};
use crate::print::show_attribute;

impl Subject<'_> {
    /// Whether the module may leave out what MLIR demands beyond SPIR-V.
    pub(super) fn is_in_own_spelling(&self) -> bool {
        self.around
            .module
            .is_some_and(|module| self.ir.attribute(module, key::OWN_VERSION).is_some())
    }
}

/// Whether an instruction follows from the text's structure, and so is no operation.
fn is_structure(op: Op) -> bool {
    is_type(op)
        || matches!(
            op,
            Op::Capability
                | Op::Extension
                | Op::ExtInstImport
                | Op::MemoryModel
                | Op::String
                | Op::Function
                | Op::FunctionParameter
                | Op::FunctionEnd
                | Op::GraphARM
                | Op::GraphEndARM
                | Op::Phi
                | Op::Branch
                | Op::BranchConditional
                | Op::Switch
        )
}

pub fn instruction(subject: &Subject) -> Checked {
    let (ir, operation) = (subject.ir, subject.operation);
    let Some(Opcode::Core(op)) = Opcode::of(ir.operation_name(operation)) else { return Ok(()) };
    require!(!is_structure(op), OWN_SPELLING, "`{op}` is never written as an operation");
    placement(subject, op)?;
    attributes(subject, op)?;
    subject.attribute(key::OWN_OPERANDS).map_or(Ok(()), |layout| operands(subject, layout))
}

fn placement(subject: &Subject, op: Op) -> Checked {
    let has_result = !subject.ir.results(subject.operation).is_empty();
    if subject.parent_role() == Some(Role::Module) {
        require!(
            subject.operands.is_empty() && !has_result,
            OWN_SPELLING,
            "directly in a module, it takes and gives symbols instead of values"
        );
        require!(op != Op::Label, PLACEMENT, "it belongs in a function");
        let is_symbol = subject.ir.symbol_name(subject.operation).is_some();
        require!(
            is_symbol == op.info().is_some_and(|info| info.has_result),
            OWN_SPELLING,
            "it has a `sym_name` exactly if `{op}` has a result"
        );
    } else {
        super::function::enclosing(subject)?;
        let has_type = op.info().is_some_and(|info| info.has_result_type);
        require!(has_type || !has_result, OWN_SPELLING, "`{op}` has no result");
    }
    Ok(())
}

fn attributes(subject: &Subject, op: Op) -> Checked {
    let (ir, operation) = (subject.ir, subject.operation);
    let is_extended = matches!(op, Op::ExtInst | Op::ExtInstWithForwardRefsKHR);
    for (key, is_due, what) in [
        (key::OWN_LABEL, op == Op::Label, "a number"),
        (key::OWN_SET, is_extended, "a string"),
        (key::OWN_INSTRUCTION, is_extended || op == Op::SpecConstantOp, "a known name or a number"),
    ] {
        let (name, value) = (ir.names.text(key), subject.attribute(key));
        require!(is_due || value.is_none(), OWN_SPELLING, "`{op}` takes no `{name}`");
        let is_sound = || match key {
            key::OWN_LABEL => value.and_then(|it| literal_word(ir, it)).is_some(),
            key::OWN_SET => value.is_some_and(|it| matches!(ir[it], Attribute::String(_))),
            _ => inner_opcode(ir, operation).is_some(),
        };
        require!(!is_due || is_sound(), OWN_SPELLING, "it needs {what} as `{name}`");
    }
    Ok(())
}

/// The number for the `instruction` of an extended instruction or of an `OpSpecConstantOp`.
pub fn inner_opcode(ir: &Ir, operation: OperationId) -> Option<u32> {
    let instruction = ir.attribute(operation, key::OWN_INSTRUCTION)?;
    let Attribute::String(name) = ir[instruction] else { return literal_word(ir, instruction) };
    let name = ir.names.text(name);
    let opcode = match ir.attribute(operation, key::OWN_SET) {
        Some(set) => ExtInstSet::from_name(ir.text(set)?)?.instruction_named(name)?.opcode,
        None => Op::from_name(name)?.0,
    };
    Some(opcode.into())
}

/// An enumerant, or an integer that fits in a word with or without a sign.
pub fn literal_word(ir: &Ir, item: AttributeId) -> Option<u32> {
    let words = i64::from(i32::MIN)..=i64::from(u32::MAX);
    ir.word(item).filter(|_| ir.integer(item).is_none_or(|number| words.contains(&number)))
}

fn operands(subject: &Subject, layout: AttributeId) -> Checked {
    let ir = subject.ir;
    let Attribute::Array(items) = &ir[layout] else {
        fail!(OWN_SPELLING, "`operands` must be an array");
    };
    let mut places = 0;
    for &item in items {
        match ir[item] {
            Attribute::Unit => places += 1,
            Attribute::Symbol(_) => _ = subject.resolve(item, "a symbol", |_| true)?,
            Attribute::OwnConstant { value, ty } => super::constant::value_fits(ir, value, ty)?,
            Attribute::String(_)
            | Attribute::Type(_)
            | Attribute::OwnString(_)
            | Attribute::OwnLabel(_) => {}
            _ => require!(
                literal_word(ir, item).is_some(),
                OWN_SPELLING,
                "`{}` is no operand of an instruction",
                show_attribute(ir, item)
            ),
        }
    }
    let values = subject.operands.len();
    require!(
        places == values,
        OWN_SPELLING,
        "`operands` has {places} times `unit`, but there are {values} values"
    );
    Ok(())
}
