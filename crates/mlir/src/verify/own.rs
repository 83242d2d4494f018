//! Instructions in our own spelling. The validator judges their meaning after export.

use spirula_grammar::Op;

use super::Subject;
use crate::dialect::{Opcode, Role};
use crate::findings::{Checked, require};
use crate::ir::{Attribute, key};

impl Subject<'_> {
    /// Whether the module may leave out what MLIR demands beyond SPIR-V.
    pub(super) fn is_in_own_spelling(&self) -> bool {
        self.around
            .module
            .is_some_and(|module| self.ir.attribute(module, key::OWN_VERSION).is_some())
    }
}

pub fn instruction(subject: &Subject) -> Checked {
    let (ir, operation) = (subject.ir, subject.operation);
    let Some(Opcode::Core(op)) = Opcode::of(ir.operation_name(operation)) else { return Ok(()) };
    let is_global = subject.parent_role() == Some(Role::Module);
    let has_result = !ir.results(operation).is_empty();
    let has_type = op.info().is_some_and(|info| info.has_result_type);
    if is_global {
        require!(
            subject.operands.is_empty() && !has_result,
            OWN_SPELLING,
            "directly in a module, it takes and gives symbols instead of values"
        );
    } else {
        super::function::enclosing(subject)?;
        require!(has_type || !has_result, OWN_SPELLING, "`{op}` has no result");
    }
    if op == Op::Label {
        require!(
            subject.word::<u32>(key::OWN_LABEL).is_some(),
            OWN_SPELLING,
            "it needs a number as `label`"
        );
    }
    let Some(layout) = subject.attribute(key::OWN_OPERANDS) else { return Ok(()) };
    require!(
        matches!(ir[layout], Attribute::Array(_)),
        OWN_SPELLING,
        "`operands` must be an array"
    );
    let mut places = 0;
    for &item in ir.items(layout) {
        match ir[item] {
            Attribute::Unit => places += 1,
            Attribute::Symbol(_) => _ = subject.resolve(item, "a symbol", |_| true)?,
            Attribute::OwnConstant { value, ty } => super::constant::value_fits(ir, value, ty)?,
            _ => {}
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
