//! The core debug instructions.

use spirula_grammar::Op;

use crate::check::words::counted;
use crate::check::{Check, Site};
use crate::rules;

pub fn check(site: &Site) -> Check {
    match site.op {
        Op::Line => site.defined_by(0, Op::String).map(drop),
        Op::MemberName => {
            site.defined_by(0, Op::TypeStruct)?;
            let (owner, member) = (site.type_argument(0)?.ty, site.arg(1));
            if owner.member(member).is_none() {
                let members = counted(owner.members().len(), "member");
                let message =
                    format!("{owner} has {members}, so there is no member {member} to name");
                return site
                    .error_at(1, rules::INDEX_OUT_OF_RANGE, message)
                    .defined_here(owner.id())
                    .fail();
            }
            Ok(())
        }
        _ => Ok(()),
    }
}
