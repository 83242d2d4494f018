//! Physical pointers into row-major matrices. spirv-val lacks this rule, so it gives warnings.

use spirula_grammar::{Decoration, Op, StorageClass};
use spirula_spirv::{Id, Inst};

use crate::check::Context;
use crate::module::Survey;
use crate::rules;
use crate::structure::only_describes;

/// The components of a column lie apart, which the type of a pointer to it cannot say.
pub fn check(survey: &Survey) {
    let cx = survey.cx;
    if !survey.marks.has(Decoration::RowMajor) {
        return;
    }
    let chains =
        cx.module.insts().filter(|it| matches!(it.op(), Op::AccessChain | Op::InBoundsAccessChain));
    for chain in chains.filter(|chain| enters_row_major_matrix(cx, chain) == Some(true)) {
        let is_allowed = |(user, index): &(Inst, usize)| {
            matches!((user.op(), index), (Op::Load | Op::Store, 0)) || only_describes(user)
        };
        if let Some((user, index)) = cx.users(chain.index()).find(|it| !is_allowed(it)) {
            let name = cx.name_of(chain.index());
            let message = format!(
                "{name} points into a row-major matrix, so it can only be loaded from or stored to"
            );
            (cx.error(rules::RESTRICTED_USE, user.index(), message).at_arg(index))
                .vuid("VUID-StandaloneSpirv-PhysicalStorageBuffer64-04709")
                .related(chain.index(), "it is made here")
                .warn();
        }
    }
}

fn enters_row_major_matrix<'c>(cx: &'c Context<'c>, chain: &Inst) -> Option<bool> {
    cx.sound(chain.index()).and(cx.has_room()).ok()?;
    let base = cx.type_of(chain.id(0)).ok()??;
    let mut ty = base
        .pointee()
        .filter(|_| base.storage_class() == Some(StorageClass::PhysicalStorageBuffer))?;
    let mut is_row_major = false;
    for &index in chain.args_from(1) {
        ty = match ty.op() {
            Op::TypeMatrix => return Some(is_row_major),
            Op::TypeStruct => {
                let member = u32::try_from(cx.known_integer(Id(index))?).ok()?;
                is_row_major =
                    cx.decoration_on(ty.position(), Some(member), Decoration::RowMajor).is_some();
                ty.member(member)?
            }
            _ => ty.element()?,
        };
    }
    Some(false)
}
