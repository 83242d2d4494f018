//! What every instruction must get right, whatever it does: its encoding, its place in the module,
//! its ids, and what the module must declare to use it.

mod availability;
mod body;
mod framing;
mod ids;
mod restricted;
mod sections;

pub use availability::Available;
pub use framing::check_framing;
pub use ids::{Scope, only_describes};
pub use sections::check_layout;
use spirula_grammar::OperandKind;
use spirula_spirv::Id;

use crate::check::{Check, Site};

/// Checks an instruction's opcode and each of its operands.
#[inline(always)]
pub fn check_operands(site: &Site, scope: &mut Scope) -> Check {
    let inst = &site.inst;
    availability::check_opcode(site)?;
    ids::check_result(site)?;
    let first = inst.first_argument();
    for (index, &id) in inst.leading_ids().iter().enumerate() {
        ids::check_use(site, scope, first + index, Id(id))?;
    }
    if inst.has_other_operands() {
        return check_other_operands(site, scope, first + inst.leading_ids().len());
    }
    Ok(())
}

#[inline(never)]
fn check_other_operands(site: &Site, scope: &mut Scope, from: usize) -> Check {
    let (words, kinds) = (site.inst.words(), site.inst.kinds());
    for word in from..words.len() {
        match kinds[word] {
            OperandKind::IdRef | OperandKind::IdScope | OperandKind::IdMemorySemantics => {
                ids::check_use(site, scope, word, Id(words[word]))?;
            }
            OperandKind::LiteralInteger | OperandKind::LiteralString => {}
            kind => scope.available.check(site, word, kind, words[word])?,
        }
    }
    Ok(())
}
