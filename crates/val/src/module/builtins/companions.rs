//! The built-ins that an entry point lists, beside each other and beside their other decorations.

use smallvec::SmallVec;
use spirula_grammar::{BuiltIn, Capability, Decoration, StorageClass};

use super::builtins_of;
use crate::check::{Check, Models, Type};
use crate::facts::Applied;
use crate::module::interface::Stage;
use crate::module::{Marks, Variable};
use crate::rules;

const PLACES: Marks = Marks::of(&[Decoration::Location, Decoration::Component]);

/// In every environment, a struct of built-ins in an interface is a `Block`.
pub fn check_blocks(stage: &Stage) {
    for variable in stage.listed.iter().filter(|it| it.is_input_or_output()) {
        let Some(data) = variable.data else { continue };
        let on = stage.survey.on(data);
        if on.members.has(Decoration::BuiltIn) && !on.own.has(Decoration::Block) {
            stage.cx.visit(data.position(), || {
                let message = format!("{data} has built-in members, so it must be a `Block`");
                (stage.error(rules::BLOCK_STRUCTURE, data.position(), message))
                    .vuid("VUID-StandaloneSpirv-Location-04919")
                    .related(variable.inst, "this is the variable")
                    .fail()
            });
        }
    }
}

pub fn check(stage: &Stage) {
    // There are too few kinds of built-in for a search of these to matter.
    let mut seen: SmallVec<[(&Applied, &Variable); 16]> = SmallVec::new();
    for &variable in stage.listed.iter().filter(|it| it.is_input_or_output()) {
        stage.cx.visit(variable.inst, || {
            for (applied, _) in builtins_of(stage.survey, variable) {
                stage.cx.has_room()?;
                check_no_location(stage, variable, applied)?;
                match seen
                    .iter()
                    .find(|it| it.0.value == applied.value && it.1.class == variable.class)
                {
                    Some(&first) => report_repeat(stage, first, (applied, variable))?,
                    None => seen.push((applied, variable)),
                }
            }
            Ok(())
        });
    }
    if stage.survey.marks.has(Decoration::ViewportRelativeNV) {
        check_viewport_relative(stage);
    }
    check_viewports(stage);
}

/// Before SPIR-V 1.4, only a built-in is wrong to list twice.
pub fn check_listed_twice(stage: &Stage, variable: &Variable, data: Type) -> Check {
    let on_member = || stage.survey.on(data).members.get(Decoration::BuiltIn);
    let builtin = variable.decorations.get(Decoration::BuiltIn).or_else(on_member);
    builtin.map_or(Ok(()), |it| report_repeat(stage, (it, variable), (it, variable)))
}

fn check_no_location(stage: &Stage, variable: &Variable, builtin: &Applied) -> Check {
    let on_member = || {
        let members = stage.survey.on(variable.data?.without_arrays()).members;
        let place = members.first_of(PLACES)?;
        stage.cx.meter.count(members.list.len());
        builtin.member.and(Some(place))
    };
    let Some(place) = variable.decorations.first_of(PLACES).or_else(on_member) else {
        return Ok(());
    };
    let message = format!(
        "a built-in cannot have a `{}`, but {} has one",
        place.kind,
        stage.survey.target_name(place)
    );
    let is_whole = builtin.member.is_none() || variable.data.is_some_and(|data| !data.is_array());
    (stage.error(rules::LOCATION, place.inst, message))
        .vuid("VUID-StandaloneSpirv-Location-04915")
        .related(variable.inst, "this is the variable")
        .fail_or_warn(place.member.is_none() && is_whole)
}

#[cold]
fn report_repeat(
    stage: &Stage,
    first: (&Applied, &Variable),
    second: (&Applied, &Variable),
) -> Check {
    let (which, class) = (BuiltIn(second.0.value), second.1.class);
    // spirv-val does not look into arrays of blocks, but for `CullPrimitiveEXT`.
    let is_hidden = |(applied, variable): (&Applied, &Variable)| {
        applied.member.is_some() && variable.data.is_some_and(|data| data.is_array())
    };
    let is_hidden = is_hidden(first) || is_hidden(second);
    let is_culling = which == BuiltIn::CullPrimitiveEXT && first.0.inst != second.0.inst;
    let vuid = match class {
        _ if is_hidden && is_culling => "VUID-CullPrimitiveEXT-CullPrimitiveEXT-10591",
        StorageClass::Input => "VUID-StandaloneSpirv-OpEntryPoint-09658",
        _ => "VUID-StandaloneSpirv-OpEntryPoint-09659",
    };
    let message = format!("the entry point has the built-in `{which}` twice as an `{class}`");
    (stage.error(rules::BUILTIN_DECLARATION, second.0.inst, message).vuid(vuid))
        .related(first.0.inst, "this is the first")
        .related(second.1.inst, "this is the variable")
        .fail_or_warn(!is_hidden || is_culling)
}

/// A variable of its own that the stage uses as this built-in.
fn used_as<'s, 'c>(stage: &Stage<'s, 'c>, builtin: BuiltIn) -> Option<&'s Variable<'c>> {
    let mut variables = stage.used.iter().map(|it| it.0);
    variables.find(|it| it.decorations.value(Decoration::BuiltIn) == Some(builtin.0))
}

fn check_viewports(stage: &Stage) {
    if !stage.cx.has(Capability::ShaderViewportMaskNV) {
        return;
    }
    let (Some(mask), Some(index)) =
        (used_as(stage, BuiltIn::ViewportMaskNV), used_as(stage, BuiltIn::ViewportIndex))
    else {
        return;
    };
    let message = "a shader cannot use both `ViewportMaskNV` and `ViewportIndex`";
    (stage.error(rules::BUILTIN_DECLARATION, mask.inst, message))
        .vuid("VUID-StandaloneSpirv-ViewportMaskNV-04674")
        .related(index.inst, "this is the other")
        .warn();
}

fn check_viewport_relative(stage: &Stage) {
    const STAGES: Models = Models::VERTEX.or(Models::TESS_EVALUATION).or(Models::GEOMETRY);
    let has_viewport =
        stage.used.iter().flat_map(|it| builtins_of(stage.survey, it.0)).any(|(it, _)| {
            matches!(BuiltIn(it.value), BuiltIn::ViewportIndex | BuiltIn::ViewportMaskNV)
        });
    for (variable, _) in &stage.used {
        let Some(relative) = variable.decorations.get(Decoration::ViewportRelativeNV) else {
            continue;
        };
        let is_layer = variable.decorations.value(Decoration::BuiltIn) == Some(BuiltIn::Layer.0);
        let (problem, vuid) = if !is_layer || !STAGES.contains(stage.entry.model) {
            (
                "is for the `Layer` of a vertex, tessellation evaluation or geometry shader",
                "VUID-StandaloneSpirv-ViewportRelativeNV-04672",
            )
        } else if !has_viewport {
            (
                "needs the shader to use `ViewportIndex` or `ViewportMaskNV`",
                "VUID-StandaloneSpirv-ViewportRelativeNV-04673",
            )
        } else {
            continue;
        };
        let message = format!("`ViewportRelativeNV` {problem}");
        stage.error(rules::BUILTIN_DECLARATION, relative.inst, message).vuid(vuid).warn();
    }
}
