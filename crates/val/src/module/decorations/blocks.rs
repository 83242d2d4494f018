//! How blocks and structs of built-ins may be put together.

use spirula_grammar::{Capability, Decoration, Op};

use crate::check::{Check, Type};
use crate::module::{Marks, Survey};
use crate::rules;

pub fn check(survey: &Survey) {
    let cx = survey.cx;
    for ty in survey.decorated_types() {
        cx.visit(ty.position(), || match ty.op() {
            Op::TypeStruct => {
                check_nested_blocks(survey, ty).and_then(|()| check_builtins(survey, ty))
            }
            _ => check_array(survey, ty),
        });
    }
}

fn check_nested_blocks<'c>(survey: &Survey<'c>, ty: Type<'c>) -> Check {
    if !survey.is_block(ty) || !survey.on(ty).nested.any(Marks::BLOCKS) {
        return Ok(());
    }
    let mut path = survey.path_to(ty, Marks::BLOCKS).skip(1);
    let inner = path.find(|&part| survey.is_block(part)).unwrap_or(ty);
    let message = format!("the block {ty} holds the block {inner}, but blocks cannot nest");
    survey.cx.error(rules::BLOCK_STRUCTURE, ty.position(), message).defined_here(inner.id()).fail()
}

fn check_builtins<'c>(survey: &Survey<'c>, ty: Type<'c>) -> Check {
    let (cx, decorations) = (survey.cx, survey.on(ty));
    let error = |message: String| cx.error(rules::BLOCK_STRUCTURE, ty.position(), message);
    if let Some(builtin) = decorations.members.get(Decoration::BuiltIn)
        && let Some((index, ..)) = survey.members(ty).find(|(.., on)| !on.has(Decoration::BuiltIn))
    {
        cx.sound(builtin.inst)?;
        return error(format!("{ty} has built-in members, so member {index} must be one too"))
            .related(builtin.inst, "this makes a member a built-in")
            .fail();
    }
    let has_builtins = |member: &Type| survey.on(*member).members.has(Decoration::BuiltIn);
    if decorations.nested.has(Decoration::BuiltIn)
        && let Some(inner) = ty.members().find(has_builtins)
    {
        let message = format!("{inner} has built-in members, so it cannot be a member of {ty}");
        return error(message).defined_here(inner.id()).fail();
    }
    Ok(())
}

fn check_array(survey: &Survey, ty: Type) -> Check {
    let block = ty.element().filter(|&element| ty.is_array() && survey.is_block(element));
    let Some((block, stride)) = block.zip(survey.on(ty).own.first_of(Marks::ARRAY_STRIDES)) else {
        return Ok(());
    };
    let message =
        format!("{ty} is an array of the block {block}, so it cannot have `{}`", stride.kind);
    (survey.cx.error(rules::BLOCK_STRUCTURE, stride.inst, message))
        .defined_here(ty.id())
        .fail_or_warn(survey.cx.has(Capability::Shader))
}
