//! What every instruction must get right, whatever it does: its encoding, its place in the module,
//! its ids, and what the module must declare to use it.

mod availability;
mod body;
mod framing;
mod ids;
mod restricted;
mod scope;
mod sections;

pub use framing::check_framing;
pub use ids::only_describes;
pub use scope::Scope;
pub use sections::check_layout;
use spirula_grammar::OperandKind;
use spirula_spirv::Id;

use crate::check::{Check, Site};
use crate::facts::Hints;

/// Checks an instruction's opcode and each of its operands. It gives the hints of its result and of
/// its operands together.
#[inline(always)]
pub fn check_operands(site: &Site, scope: &mut Scope) -> Check<Hints> {
    scope.available.check_opcode(site)?;
    let mut hints = ids::check_result(site)?;
    for (word, (value, kind)) in (site.inst.first_argument()..).zip(site.inst.kinded_args()) {
        match kind {
            OperandKind::IdRef | OperandKind::IdScope | OperandKind::IdMemorySemantics => {
                hints |= ids::check_use(site, scope, word, Id(value))?;
            }
            OperandKind::LiteralInteger
            | OperandKind::LiteralString
            | OperandKind::LiteralContextDependentNumber
            | OperandKind::LiteralExtInstInteger => {}
            _ => scope.available.check_value(site, word, kind, value)?,
        }
    }
    Ok(hints)
}
