//! What every instruction must get right, whatever it does: its encoding, its place in the module,
//! its ids, and what the module must declare to use it.

mod availability;
mod body;
mod framing;
mod ids;
mod restricted;
mod sections;

pub use framing::check_framing;
pub use ids::{Scope, only_describes};
pub use sections::check_layout;
use spirula_grammar::OperandKind;
use spirula_spirv::Id;

use crate::check::{Check, Site};

/// Checks an instruction's opcode and each of its operands, in one pass over its words.
#[inline]
pub fn check_operands(site: &Site, scope: &mut Scope) -> Check {
    availability::check_opcode(site)?;
    let (words, kinds) = (site.inst.words(), site.inst.kinds());
    for (word, (&value, &kind)) in words.iter().zip(kinds).enumerate().skip(1) {
        match kind {
            OperandKind::IdResultType => ids::check_result_type(site, Id(value))?,
            OperandKind::IdResult => ids::check_result(site, word, Id(value))?,
            OperandKind::IdRef | OperandKind::IdScope | OperandKind::IdMemorySemantics => {
                ids::check_use(site, scope, word, Id(value))?;
            }
            OperandKind::LiteralInteger | OperandKind::LiteralString => {}
            _ => availability::check_operand(site, word, kind, value)?,
        }
    }
    Ok(())
}
