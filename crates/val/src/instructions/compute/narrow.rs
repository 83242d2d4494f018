//! The floats that are only for storage, conversion and matrix products.

use spirula_grammar::{Class, Op};

use crate::check::{Check, Site, Traits};
use crate::rules;

const NARROW: Traits = Traits::BFLOAT16.union(Traits::FLOAT8).union(Traits::MICROSCALING);

#[inline]
pub fn check(site: &Site) -> Check {
    if site.cx.types.traits.intersects(NARROW) { check_types(site) } else { Ok(()) }
}

/// The narrow floats that an operation does not take.
fn refused_by(site: &Site) -> Traits {
    match site.op {
        Op::Dot => NARROW.difference(Traits::BFLOAT16),
        Op::Select | Op::CooperativeMatrixMulAddKHR | Op::CooperativeMatrixMulAddNV => {
            Traits::empty()
        }
        Op::CooperativeMatrixReduceNV | Op::CooperativeMatrixPerElementOpNV => Traits::empty(),
        Op::ExtInst
            if site.inst.ext_set().is_some_and(|set| !set.is_non_semantic())
                && site.function.is_some() =>
        {
            NARROW
        }
        op => match op.class() {
            Class::Arithmetic | Class::RelationalAndLogical | Class::Derivative => NARROW,
            Class::Atomic | Class::Group | Class::NonUniform => NARROW,
            _ => Traits::empty(),
        },
    }
}

fn check_types(site: &Site) -> Check {
    let (cx, refused) = (site.cx, refused_by(site));
    if refused.is_empty() {
        return Ok(());
    }
    let arguments = site.inst.ids().map(|(_, id)| cx.type_of(id));
    for ty in site.inst.result_type().map(|id| cx.as_type(id)).into_iter().chain(arguments) {
        if let Some(ty) = ty?.filter(|ty| ty.holds(refused)) {
            let message =
                format!("{} cannot compute with {ty}; convert to a wider float first", site.name());
            return site.error(rules::NARROW_TYPE, message).defined_here(ty.id()).fail();
        }
    }
    Ok(())
}
