//! OpenCL.DebugInfo.100 and NonSemantic.Shader.DebugInfo.

mod operands;
mod positions;

use operands::Expect;
pub use positions::check_source_positions;
use spirula_grammar::{Class, ExtInstSet, Op, OpenClDebugBaseTypeAttributeEncoding as Encoding};
use spirula_grammar::{OpenClDebugCompositeType as Tag, ShaderDebugInfo as D};
use spirula_spirv::Inst;

use super::import::require_set_version;
use super::{VOID, require_number, require_sibling, sibling};
use crate::check::{Check, INT, Site, UINT};
use crate::rules;

const SCOPES: &[D] =
    &[D::DebugCompilationUnit, D::DebugFunction, D::DebugLexicalBlock, D::DebugTypeComposite];

fn is_shader_set(site: &Site) -> bool {
    site.inst.ext_set() == Some(ExtInstSet::ShaderDebugInfo)
}

pub fn check(site: &Site, instruction: D) -> Check {
    site.result()?.require(VOID)?;
    if let (D::DebugTypeVectorIdEXT | D::DebugTypeCooperativeMatrixKHR, true) =
        (instruction, is_shader_set(site))
    {
        require_set_version(site, 101, site.name())?;
    }
    let (first, repeated) = operands::of(instruction, site.inst.ext_set());
    for (index, &expect) in
        first.iter().chain(repeated.iter().cycle()).enumerate().take(site.args().len())
    {
        check_operand(site, index, expect)?;
    }
    match instruction {
        D::DebugTypeEnum
            if site.cx.meter.each(site.definition(6)?.args()).all(|&word| word == 0) =>
        {
            site.error_at(6, rules::OPERAND_VALUE, "an enumeration's size must be at least 1")
                .fail()
        }
        D::DebugTypeInheritance if !is_shader_set(site) => (0..2).try_for_each(|index| {
            if site.definition(index)?.arg::<Tag>(3) == Tag::Union {
                return site
                    .error_at(index, rules::OPERAND_KIND, "a union takes no part in inheritance")
                    .fail();
            }
            Ok(())
        }),
        D::DebugFunctionDefinition if is_shader_set(site) => check_definition(site),
        D::DebugLine if is_shader_set(site) => positions::check_range(site),
        _ => Ok(()),
    }
}

fn check_operand(site: &Site, index: usize, expect: Expect) -> Check {
    let require = |expected: &str, accepts: fn(&Site, &Inst) -> bool| {
        if accepts(site, &site.definition(index)?) {
            Ok(())
        } else {
            site.wrong_kind(site.word(index), expected).fail()
        }
    };
    match expect {
        Expect::Any => Ok(()),
        Expect::Text => site.defined_by(index, Op::String).map(drop),
        Expect::Constant => site.defined_by(index, Op::Constant).map(drop),
        Expect::Function => site.defined_by(index, Op::Function).map(drop),
        Expect::Number => number(site, index).map(drop),
        Expect::SpecNumber => {
            site.value(index)?.require_constant()?.require(UINT.bits(32)).map(drop)
        }
        Expect::Components => match number(site, index)? {
            1..=4 => Ok(()),
            count => site
                .error_at(
                    index,
                    rules::OPERAND_VALUE,
                    format!("expected a count from 1 to 4, found {count}"),
                )
                .fail(),
        },
        Expect::Length => {
            require("a positive integer constant or an unsigned debug variable", is_length)
        }
        Expect::Index => require("an integer or a debug variable", is_index),
        Expect::Type => require("a debug type", is_type),
        Expect::TypeOrParameter => require("a debug type", is_type_or_parameter),
        Expect::ReturnType => require("a debug type or `OpTypeVoid`", |site, it| {
            it.op() == Op::TypeVoid || is_type_or_parameter(site, it)
        }),
        Expect::Scope => require_sibling(site, index, SCOPES),
        Expect::Local => require("a variable or a parameter", |_, it| {
            matches!(it.op(), Op::Variable | Op::FunctionParameter)
        }),
        Expect::Global => require("a variable or a constant", |_, it| {
            matches!(it.op(), Op::Variable | Op::UntypedVariableKHR)
                || it.op().class() == Class::ConstantCreation
        }),
        Expect::OneOf(allowed) => require_sibling(site, index, allowed),
        Expect::OrNone(_) if sibling(site, &site.definition(index)?) == Some(D::DebugInfoNone) => {
            Ok(())
        }
        Expect::OrNone(&expect) => check_operand(site, index, expect),
    }
}

fn number(site: &Site, index: usize) -> Check<u32> {
    if is_shader_set(site) { require_number(site, index) } else { Ok(site.arg(index)) }
}

fn is_type(site: &Site, definition: &Inst) -> bool {
    sibling(site, definition).is_some_and(|it: D| {
        (D::DebugTypeBasic..=D::DebugTypeTemplate).contains(&it)
            || matches!(
                it,
                D::DebugTypeMatrix | D::DebugTypeVectorIdEXT | D::DebugTypeCooperativeMatrixKHR
            )
    })
}

fn is_type_or_parameter(site: &Site, definition: &Inst) -> bool {
    is_type(site, definition)
        || matches!(
            sibling(site, definition),
            Some(D::DebugTypeTemplateParameter | D::DebugTypeTemplateTemplateParameter)
        )
}

/// The encoding and the size of a debug variable of a basic type.
fn variable_encoding(site: &Site, definition: &Inst) -> Option<(Encoding, u64)> {
    let cx = site.cx;
    sibling(site, definition)
        .filter(|it| matches!(*it, D::DebugLocalVariable | D::DebugGlobalVariable))?;
    let ty = cx
        .module
        .definition(definition.id(3))
        .filter(|ty| sibling(site, ty) == Some(D::DebugTypeBasic))?;
    let encoding = if is_shader_set(site) { cx.known_integer(ty.id(4))? as u32 } else { ty.arg(4) };
    Some((Encoding(encoding), cx.known_integer(ty.id(3))?))
}

fn is_length(site: &Site, definition: &Inst) -> bool {
    let (cx, id) = (site.cx, definition.result().unwrap_or_default());
    if let Some(basic) = variable_encoding(site, definition) {
        return matches!(basic, (Encoding::Unsigned, 32 | 64));
    }
    // The shader set writes 0 for a runtime array.
    let is_constant =
        if is_shader_set(site) { cx.is_constant(id) } else { cx.known_integer(id) > Some(0) };
    is_constant && matches!(cx.type_of(id), Ok(Some(ty)) if ty.is(INT.bits(32 | 64)))
}

fn is_index(site: &Site, definition: &Inst) -> bool {
    variable_encoding(site, definition)
        .is_some_and(|(encoding, _)| matches!(encoding, Encoding::Signed | Encoding::Unsigned))
        || matches!(site.cx.type_of(definition.result().unwrap_or_default()), Ok(Some(ty)) if ty.is(INT))
}

fn check_definition(site: &Site) -> Check {
    let (cx, function) = (site.cx, site.definition(1)?.index());
    if site.function.map(|own| cx.functions[own].start) != Some(function) {
        return site
            .error_at(
                1,
                rules::OPERAND_KIND,
                "a `DebugFunctionDefinition` names the function that holds it",
            )
            .fail();
    }
    let second_block = site.function.and_then(|own| cx.functions[own].second_block);
    if second_block.is_some_and(|label| label < site.inst.index()) {
        return site
            .error(
                rules::FUNCTION_LAYOUT,
                "a `DebugFunctionDefinition` must be in the function's first block",
            )
            .fail();
    }
    Ok(())
}
