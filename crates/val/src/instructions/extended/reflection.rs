//! NonSemantic.ClspvReflection. Its operands' names say what they are.

use spirula_grammar::{ClspvReflection as Reflection, ExecutionModel, Op};

use super::import::require_set_version;
use super::{VOID, require_number, require_sibling};
use crate::check::{Check, Site};
use crate::facts::EntryPoint;
use crate::rules;

/// The first instruction that each version added.
const ADDED: [(Reflection, u32); 6] = [
    (Reflection::WorkgroupVariableSize, 7),
    (Reflection::NormalizedSamplerMaskPushConstant, 6),
    (Reflection::ConstantDataPointerPushConstant, 5),
    (Reflection::ArgumentStorageTexelBuffer, 4),
    (Reflection::ArgumentPointerPushConstant, 3),
    (Reflection::SpecConstantSubgroupMaxSize, 2),
];

pub fn check(site: &Site, instruction: Reflection) -> Check {
    site.result()?.require(VOID)?;
    let Some(grammar) = site.inst.inner_grammar() else { return Ok(()) };
    if let Some(&(_, version)) = ADDED.iter().find(|(first, _)| instruction >= *first) {
        require_set_version(site, version, site.name())?;
    }
    let operands = grammar.operands();
    let repeated =
        operands.last().filter(|_| instruction == Reflection::PrintfInfo).into_iter().cycle();
    for (index, operand) in operands.iter().chain(repeated).enumerate().take(site.args().len()) {
        match operand.name() {
            "Kernel" if instruction == Reflection::Kernel => check_kernel(site)?,
            "Kernel" | "Decl" => require_from_same_import(site, index, Reflection::Kernel)?,
            "ArgInfo" => require_from_same_import(site, index, Reflection::ArgumentInfo)?,
            "Name" | "Type Name" | "Attributes" | "Data" | "FormatString" => {
                _ = site.defined_by(index, Op::String)?
            }
            "Variable" => {}
            _ => _ = require_number(site, index)?,
        }
    }
    Ok(())
}

fn require_from_same_import(site: &Site, index: usize, expected: Reflection) -> Check {
    require_sibling(site, index, &[expected])?;
    if site.definition(index)?.id(0) != site.inst.id(0) {
        return site
            .value(index)?
            .error(rules::OPERAND_KIND, format!("the `{expected}` is from another import"))
            .fail();
    }
    Ok(())
}

fn check_kernel(site: &Site) -> Check {
    let cx = site.cx;
    site.defined_by(0, Op::Function)?;
    let name = site.defined_by(1, Op::String)?.string(0);
    let mut entry_points =
        cx.metered_entry_points().filter(|entry| entry.id == site.id(0)).peekable();
    if entry_points.peek().is_none()
        || entry_points.clone().any(|entry| entry.model != ExecutionModel::GLCompute)
    {
        return site
            .value(0)?
            .error(rules::OPERAND_KIND, "a kernel must be a `GLCompute` entry point")
            .fail();
    }
    let is_named = |entry: &EntryPoint| {
        let own = cx.module.inst(entry.inst).string(entry.name);
        cx.meter.count(own.len());
        own == name
    };
    if !entry_points.any(is_named) {
        return site
            .error_at(
                1,
                rules::OPERAND_VALUE,
                format!("the kernel has no entry point named {name:?}"),
            )
            .fail();
    }
    if site.args().len() > 2 {
        require_set_version(site, 5, "`Kernel` with more than a name")?;
    }
    Ok(())
}
