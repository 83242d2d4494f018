//! The extended instruction sets.

mod debug_info;
mod glsl;
mod graph_debug_info;
mod import;
mod opencl;
mod reflection;

pub use debug_info::check_source_positions;
pub use import::check_import;
use spirula_grammar::{ExtInstSet, Op};
use spirula_spirv::Inst;

use crate::check::words::alternatives;
use crate::check::{Check, Pattern, Site};
use crate::rules;

const VOID: Pattern = Pattern::declared_by(Op::TypeVoid);

pub fn check(site: &Site) -> Check {
    let set = site.inst.ext_set();
    if site.op == Op::ExtInstWithForwardRefsKHR {
        check_forward_references(site)?;
    }
    let (number, operands) = (site.arg::<u32>(1), site.skipping(2));
    match set {
        Some(ExtInstSet::GlslStd450) => glsl::check(&operands, number.into()),
        Some(ExtInstSet::OpenClStd) => opencl::check(&operands, number.into()),
        Some(ExtInstSet::OpenClDebugInfo | ExtInstSet::ShaderDebugInfo) => {
            debug_info::check(&operands, number.into())
        }
        Some(ExtInstSet::ClspvReflection) => reflection::check(&operands, number.into()),
        Some(ExtInstSet::GraphDebugInfo) => graph_debug_info::check(&operands, number.into()),
        _ => Ok(()),
    }
}

fn check_forward_references(site: &Site) -> Check {
    if !site.inst.has_non_semantic_set() {
        return site
            .error_at(
                0,
                rules::FORWARD_REFERENCE,
                "only a non-semantic instruction may refer forward",
            )
            .fail();
    }
    if !site.inst.ids().any(|(_, id)| site.cx.module.position_of(id) >= Some(site.inst.index())) {
        return site
            .error(
                rules::FORWARD_REFERENCE,
                "no operand refers forward, so this must be an `OpExtInst`",
            )
            .fail();
    }
    Ok(())
}

/// The number of `definition` within its set, if it is an instruction of the same set as the site.
fn sibling<T: From<u32>>(site: &Site, definition: &Inst) -> Option<T> {
    let is_extended = matches!(definition.op(), Op::ExtInst | Op::ExtInstWithForwardRefsKHR);
    (is_extended && definition.ext_set() == site.inst.ext_set()).then(|| definition.arg(1))
}

/// Demands that an operand be the result of one of these instructions of the site's own set.
fn require_sibling<T>(site: &Site, index: usize, allowed: &[T]) -> Check
where
    T: From<u32> + PartialEq + std::fmt::Display,
{
    if sibling(site, &site.definition(index)?).is_some_and(|found| allowed.contains(&found)) {
        return Ok(());
    }
    site.wrong_kind(site.word(index), format_args!("a {}", alternatives(allowed))).fail()
}

/// Demands an `OpConstant` of a 32-bit unsigned integer, and returns its value.
fn require_number(site: &Site, index: usize) -> Check<u32> {
    let definition = site.defined_by(index, Op::Constant)?;
    site.value(index)?.require(crate::check::UINT.bits(32))?;
    Ok(definition.arg(0))
}
